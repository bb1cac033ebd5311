// What all skies of the Perez form share.
#pragma once

#include "models/prepared.hpp"

namespace welkin::core {

using PerezCoefficients = std::array<double, 5>;

struct PerezSky {
  PerezCoefficients luminance, x, y;
  Vector3 zenith_xyY;
};

// Sets the sky above the horizon, and integrates it into built.skylight.
void set_perez_sky(Built& built, const PerezSky& perez, const SunPlace& sun);

// Adds the sun with this spectral normal irradiance, the ground that sun and sky light, and the sampler.
void finish_perez_sky(Built& built, const SunPlace& sun, const Curve& beam, const Curve& albedo);

// Model::after_turn for all of them.
void turn_perez_sky(Sky& sky, const welkin_params& params, const SunPlace& sun);

// Kasten 1966, for an elevation in radians.
double relative_air_mass(double elevation);

}  // namespace welkin::core
