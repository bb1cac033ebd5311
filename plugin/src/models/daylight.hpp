// Skies that give only a shape and an illuminance: the all-weather and CIE models. This adds their colour.
#pragma once

#include "models/physical.hpp"

namespace welkin::core {

struct Daylight {
  PerezCoefficients shape;
  double blueness;  // 0 for an overcast sky, 1 for a clear one
  double diffuse_lux, direct_lux;
};

// Only the sky above the horizon, which needs no tables.
void set_daylight_sky(Built& built, const Daylight& daylight, const SunPlace& sun);
// The spectral normal irradiance of its sun.
Curve daylight_beam(const Daylight& daylight, const SunPlace& sun);

void build_daylight(Built& built, const Daylight& daylight, const SunPlace& sun, const Curve& albedo);

// How a sky's light on the ground typically follows the sun's elevation, from 1 overhead into the night.
double diffuse_share(double elevation);

}  // namespace welkin::core
