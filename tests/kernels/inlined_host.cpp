#include "kernels/inlined_host.hpp"

struct Sky {
  const void* welkin;
};

#define WELKIN_TYPE_PREFIX Welkin
#include "kernels/welkin_light.h"

namespace host {
namespace {

const WelkinSky* theirs(Sky ours) { return static_cast<const WelkinSky*>(ours.welkin); }
welkin::Vec3 array_of(welkin_vec3 v) { return {v.x, v.y, v.z}; }

}  // namespace

welkin::Vec3 radiance(const void* sky, const float* tables, const welkin::Vec3& direction) {
  return array_of(welkin_radiance(theirs({sky}), tables, welkin_load3(direction.data()), WELKIN_SUN_AND_SKY));
}

float spectral(const void* sky, const float* tables, const welkin::Vec3& direction, float nm) {
  welkin_spectrum spectrum{};
  welkin_spectrum_towards(theirs({sky}), tables, welkin_load3(direction.data()), WELKIN_SUN_AND_SKY,
                          &spectrum);
  return welkin_spectrum_at(theirs({sky}), tables, &spectrum, nm);
}

welkin::Sample sample(const void* sky, const float* tables, float u1, float u2, const welkin::Vec3& normal) {
  const welkin_light_sample drawn =
      welkin_sample(theirs({sky}), tables, u1, u2, welkin_load3(normal.data()), WELKIN_SUN_AND_SKY);
  return {array_of(drawn.direction), array_of(drawn.radiance), drawn.pdf};
}

}  // namespace host
