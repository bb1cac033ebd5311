// Daylight as the analytic models state it.
#pragma once

#include <array>

namespace welkin::core {

using PerezCoefficients = std::array<double, 5>;

struct Daylight {
  PerezCoefficients shape;
  double blueness;  // 0 for an overcast sky, 1 for a clear one
  double diffuse_lux, direct_lux;
};

// Kasten 1966, for an elevation in radians.
double relative_air_mass(double elevation);

// How a sky's light on the ground typically follows the sun's elevation, from 1 overhead into the night.
double diffuse_share(double elevation);

}  // namespace welkin::core
