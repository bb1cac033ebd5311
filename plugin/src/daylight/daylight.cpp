#include "daylight/daylight.hpp"

#include "daylight/twilight.hpp"
#include "numerics/angles.hpp"

namespace welkin::core {

double relative_air_mass(double elevation) {
  const double e = std::max(elevation, 0.0);
  return 1 / (std::sin(e) + 0.15 * std::pow(3.885 + degrees(e), -1.253));
}

double diffuse_share(double elevation) {
  constexpr double kAtSunset = 0.04;
  return elevation < 0 ? kAtSunset * twilight_dimming(-degrees(elevation))
                       : std::lerp(kAtSunset, 1, std::pow(std::sin(elevation), 0.8));
}

}  // namespace welkin::core
