// The renderers' callbacks. Each hands a whole gang to one batch call, which tolerates the garbage in inactive
// lanes. No normal is passed on, because a surface may be lit from behind.
#include "common/DifferentialGeometry.ih"
#include "common/OSPCommon.ih"
#include "math/sampling.ih"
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
extern "C" uniform uint64* uniform welkin_bounced_lanes();
extern "C" void welkin_skylight_on(const void* uniform skylight, const uniform float* uniform normal, uniform float* uniform rgb);

static inline uniform float* uniform lanes(varying float& value) { return (uniform float* uniform)&value; }

static inline uniform Planes planes(varying vec3f& v) {
  uniform Planes result = {lanes(v.x), lanes(v.y), lanes(v.z)};
  return result;
}

// Two numbers in [0, 1) that differ from one point to the next.
static inline vec2f numbers_at(const vec3f& point) {
  uint32 bits = 0;
  const float parts[] = {point.x, point.y, point.z, 0};
  for (uniform int i = 0; i < 4; ++i) {
    bits = (bits ^ intbits(parts[i])) * 0x9E3779B1u;  // 2^32 over the golden ratio
    bits ^= bits >> 15;
  }
  return make_vec2f((int)(bits & 0xFFFF), (int)(bits >> 16)) * (1.f / 65536);
}

// SciVis takes one sample of a light, at (0, 0), as the whole of it. So the sun is its whole irradiance. The sky is a
// lamp in a direction drawn by the cosine, with the strength that gives the surface the sky's exact irradiance: open
// surfaces have no noise, and shadow rays add up to ambient occlusion.
static Light_SampleRes as_one_lamp(const WelkinLight* uniform self, const DifferentialGeometry& dg) {
  Light_SampleRes lamp;
  lamp.dist = inf;
  lamp.pdf = inf;
  if (self->parts == WELKIN_PART_SUN) {
    lamp.dir = self->world_from_light * self->state->sun_direction;
    lamp.weight = self->state->sun_irradiance * self->state->scale;
    return lamp;
  }
  const vec3f normal = self->light_from_world * dg.Ns;
  vec3f irradiance;
  foreach_active (lane) {
    const uniform float one[] = {extract(normal.x, lane), extract(normal.y, lane), extract(normal.z, lane)};
    uniform float rgb[3];
    welkin_skylight_on(self->state->skylight, one, rgb);
    irradiance = make_vec3f(rgb[0], rgb[1], rgb[2]);
  }
  vec2f numbers = numbers_at(dg.P);
  numbers.y = max(numbers.y, 0.01f);  // a grazing lamp would be so strong that it sparkled
  const vec3f local = cosineSampleHemisphere(numbers);
  lamp.dir = frame(dg.Ns) * local;
  lamp.weight = irradiance * self->state->scale / local.z;
  return lamp;
}

static Light_SampleRes sample(const Light* uniform super, const DifferentialGeometry& dg, const vec2f& s, const float,
                              const uniform FeatureFlagsHandler&) {
  const WelkinLight* uniform self = (const WelkinLight* uniform)super;
  if (all(s.x == 0 & s.y == 0)) return as_one_lamp(self, dg);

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

// A world copies `isVisible` when it is committed, so it cannot follow the light's `visible`. Instead the sky's is
// always off, and the renderer evaluates it only for rays that have bounced. The sun's is always on, and it is
// evaluated next: the rays that the sky has not just seen are the camera's, and get both parts or nothing.
static Light_EvalRes eval(const Light* uniform super, const DifferentialGeometry&, const vec3f& dir, const float,
                          const float maxDist, const float) {
  const WelkinLight* uniform self = (const WelkinLight* uniform)super;
  uniform uint64* uniform bounced = welkin_bounced_lanes();
  const uniform bool is_sun = self->parts == WELKIN_PART_SUN;
  const bool from_camera = is_sun & (((*bounced >> programIndex) & 1) == 0);
  *bounced = is_sun ? 0 : lanemask();

  Light_EvalRes result;
  result.radiance = make_vec3f(0);
  result.pdf = 0;
  if (maxDist < inf | (from_camera & !self->state->visible)) return result;

  vec3f direction = self->light_from_world * dir, rgb;
  uniform Planes directions = planes(direction), colours = planes(rgb);
  const int parts = from_camera ? WELKIN_PART_SUN | WELKIN_PART_SKY : self->parts;
  foreach_unique (part in parts) {
    welkin_batch_radiance(self->state->sky, NULL, programCount, part, &directions, &colours);
    result.radiance = rgb * self->state->scale;
  }
  if (!from_camera & reduce_max(result.radiance) > 0) {
    float pdf;
    welkin_batch_pdf(self->state->sky, NULL, programCount, self->parts, &directions, NULL, lanes(pdf));
    result.pdf = pdf;
  }
  return result;
}

export void* uniform welkin_sample_callback() { return sample; }
export void* uniform welkin_eval_callback() { return eval; }
