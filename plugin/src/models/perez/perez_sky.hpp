// What all skies of the Perez form share.
#pragma once

#include "daylight/daylight.hpp"
#include "sky/prepared.hpp"

namespace welkin::core {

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

}  // namespace welkin::core
