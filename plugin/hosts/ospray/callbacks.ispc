// The path tracer's callbacks. Each hands a whole gang to one batch call, which tolerates the garbage in inactive
// lanes. No normal is passed on, because a surface may be lit from behind.
#include "common/DifferentialGeometry.ih"
#include "common/OSPCommon.ih"
#include "rkcommon/math/LinearSpace.ih"
#include "shared.h"

struct Planes {
  uniform float* uniform x;
  uniform float* uniform y;
  uniform float* uniform z;
};

extern "C" uniform int welkin_batch_radiance(const void* uniform sky, void* uniform device, uniform size_t count, uniform int parts,
    uniform Planes* uniform directions, uniform Planes* uniform rgb);
extern "C" uniform int welkin_batch_pdf(const void* uniform sky, void* uniform device, uniform size_t count, uniform int parts,
    uniform Planes* uniform directions, uniform Planes* uniform normals, uniform float* uniform pdfs);
extern "C" uniform int welkin_batch_sample(const void* uniform sky, void* uniform device, uniform size_t count, uniform int parts,
    uniform float* uniform u1, uniform float* uniform u2, uniform Planes* uniform normals, uniform Planes* uniform directions,
    uniform float* uniform pdfs, uniform Planes* uniform rgb);

static inline uniform float* uniform lanes(varying float& value) { return (uniform float* uniform)&value; }

static inline uniform Planes planes(varying vec3f& v) {
  uniform Planes result = {lanes(v.x), lanes(v.y), lanes(v.z)};
  return result;
}

static Light_SampleRes sample(const Light* uniform super, const DifferentialGeometry&, const vec2f& s, const float,
                              const uniform FeatureFlagsHandler&) {
  const WelkinLight* uniform self = (const WelkinLight* uniform)super;
  vec2f numbers = s;
  vec3f direction, rgb;
  float pdf;
  uniform Planes directions = planes(direction), colours = planes(rgb);
  welkin_batch_sample(self->state->sky, NULL, programCount, self->parts, lanes(numbers.x), lanes(numbers.y), NULL,
                      &directions, lanes(pdf), &colours);
  Light_SampleRes result;
  result.dir = self->world_from_light * direction;
  result.dist = inf;
  result.pdf = pdf;
  result.weight = rgb * self->state->scale * (pdf > 0 ? 1 / pdf : 0);
  return result;
}

static Light_EvalRes eval(const Light* uniform super, const DifferentialGeometry&, const vec3f& dir, const float,
                          const float maxDist, const float) {
  const WelkinLight* uniform self = (const WelkinLight* uniform)super;
  Light_EvalRes result;
  result.radiance = make_vec3f(0);
  result.pdf = 0;
  if (maxDist < inf) return result;

  vec3f direction = self->light_from_world * dir, rgb;
  uniform Planes directions = planes(direction), colours = planes(rgb);
  welkin_batch_radiance(self->state->sky, NULL, programCount, self->parts, &directions, &colours);
  if (reduce_max(rgb) > 0) {
    float pdf;
    welkin_batch_pdf(self->state->sky, NULL, programCount, self->parts, &directions, NULL, lanes(pdf));
    result.radiance = rgb * self->state->scale;
    result.pdf = pdf;
  }
  return result;
}

export void* uniform welkin_sample_callback() { return sample; }
export void* uniform welkin_eval_callback() { return eval; }
