// Builds the discs that kernels/disc/disc.h reads.
#pragma once

#include <functional>

#include "numerics/angles.hpp"
#include "sky/prepared.hpp"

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

// Angles are in radians, in the sky's own frame.
struct DiscPlace {
  double elevation, azimuth;
  double true_radius, drawn_radius;
};

// The spectral normal irradiance of a point source at an elevation.
using Beam = std::function<Curve(double elevation)>;

// Adds a disc after those that the sky has, and returns its spectral normal irradiance. `beam` is asked at
// `rows` heights up the true disc. The drawn disc, whatever its size, carries the light of the true one.
Curve add_disc(Built& built, const DiscPlace& place, int rows, Sunset sunset, const Curve& limb_darkening,
               const Beam& beam);

// A model adds one of these first.
void add_sun(Built& built, const SunPlace& sun, int rows, Sunset sunset, const Beam& beam);
void add_no_sun(Built& built);

}  // namespace welkin::core
