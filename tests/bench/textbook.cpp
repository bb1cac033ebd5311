#include "bench/textbook.hpp"

#include <algorithm>
#include <cmath>

#include "shared_types/sky_types.h"

namespace welkin::bench {
namespace {

float perez(const float* k, float cos_theta, float gamma) {
  return (1 + k[0] * std::exp(k[1] / cos_theta)) *
         (1 + k[2] * std::exp(k[3] * gamma) + k[4] * std::cos(gamma) * std::cos(gamma));
}

}  // namespace

void textbook_preetham(const Light& light, size_t count, const welkin_in3& directions,
                       const welkin_out3& rgb) {
  const PhysicalSkyLight& sky =
      static_cast<const Sky*>(welkin_sky_data(light.handle(), nullptr))->light.physical;
  for (size_t i = 0; i < count; ++i) {
    const float cos_gamma = directions.x[i] * sky.sun_direction[0] + directions.y[i] * sky.sun_direction[1] +
                            directions.z[i] * sky.sun_direction[2];
    const float gamma = std::acos(std::clamp(cos_gamma, -1.0F, 1.0F)),
                cos_theta = std::max(directions.z[i], 0.001F);
    const float x = sky.zenith_x * perez(sky.perez_x, cos_theta, gamma),
                y = sky.zenith_y * perez(sky.perez_y, cos_theta, gamma);
    const float Y = sky.zenith_Y * perez(sky.perez_Y, cos_theta, gamma), X = x / y * Y,
                Z = (1 - x - y) / y * Y;
    rgb.x[i] = 3.24097F * X - 1.53738F * Y - 0.49861F * Z;
    rgb.y[i] = -0.96924F * X + 1.87597F * Y + 0.04156F * Z;
    rgb.z[i] = 0.05563F * X - 0.20398F * Y + 1.05697F * Z;
  }
}

}  // namespace welkin::bench
