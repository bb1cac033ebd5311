// Single calls, and the table of all that was compiled for this instruction set.
#include "cpu/simd/block.hpp"
#include "kernels/sampling/sampling.h"
#include "kernels/spectrum.h"

namespace welkin::core::WELKIN_ISA {
namespace {

void store3(welkin_vec3 v, float* out) {
  out[0] = v.x;
  out[1] = v.y;
  out[2] = v.z;
}

welkin_vec3 normal_or_zero(const float* normal) { return normal ? welkin_load3(normal) : welkin_zero3(); }

void one_radiance(SkyRef ref, const float* direction, int parts, float* rgb) {
  store3(welkin_radiance(ref.sky, ref.tables, welkin_load3(direction), parts), rgb);
}

void one_spectral(SkyRef ref, const float* direction, int parts, size_t count, const float* nm,
                  float* radiance) {
  welkin_spectrum spectrum{};
  welkin_spectrum_towards(ref.sky, ref.tables, welkin_load3(direction), parts, &spectrum);
  for (size_t i = 0; i < count; ++i) radiance[i] = welkin_spectrum_at(ref.sky, ref.tables, &spectrum, nm[i]);
}

float one_sample(SkyRef ref, float u1, float u2, const float* normal, int parts, float* direction,
                 float* rgb) {
  // The usual call has a branch to itself, in which the loops over discs and the tests of parts fold away.
  const welkin_light_sample drawn =
      parts == WELKIN_SUN_AND_SKY && ref.sky->disc_count == 1
          ? welkin_sample(ref.sky, ref.tables, u1, u2, normal_or_zero(normal), WELKIN_SUN_AND_SKY)
          : welkin_sample(ref.sky, ref.tables, u1, u2, normal_or_zero(normal), parts);
  store3(drawn.direction, direction);
  store3(drawn.radiance, rgb);
  return drawn.pdf;
}

float one_pdf(SkyRef ref, const float* direction, const float* normal, int parts) {
  return welkin_pdf(ref.sky, ref.tables, welkin_load3(direction), normal_or_zero(normal), parts);
}

}  // namespace

extern const Loops kLoops{radiance,    spectral,     sample,         pdf,          aerial,       kBuildStages,
                          draw_linear, draw_display, encode_display, one_radiance, one_spectral, one_sample,
                          one_pdf};

}  // namespace welkin::core::WELKIN_ISA
