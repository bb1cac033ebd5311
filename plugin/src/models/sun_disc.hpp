// Builds the disc that kernels/sun.h reads.
#pragma once

#include <functional>

#include "models/prepared.hpp"
#include "numerics/angles.hpp"

namespace welkin::core {

inline constexpr double kSunDiameter = 0.533;  // degrees, from 1 AU

// Radians, for a diameter in degrees from 1 AU. Held to what floats resolve and the sampler allows for.
inline double disc_radius(double diameter, double distance) {
  return radians(std::clamp(diameter / distance, 0.09, 32.0)) / 2;
}

enum class Sunset {
  kGeometric,  // the light is that of the part above the horizon
  kAtCentre,   // for models of a point sun: all of the light until the centre sets, then fading
};

// `beam` gives the spectral normal irradiance of a point sun at an elevation, and is asked at `rows` heights
// up the true disc. The drawn disc, whatever its size, carries the light of the true one.
void add_sun(Built& built, const SunPlace& sun, int rows, Sunset sunset,
             const std::function<Curve(double)>& beam);
void add_no_sun(Built& built);

}  // namespace welkin::core
