// The parts of Preetham's model that also colour other skies.
#pragma once

#include "models/physical.hpp"

namespace welkin::core {

// For a sun at 1 AU, at any elevation.
PerezSky preetham_sky(double turbidity, double elevation);
// Spectral normal irradiance.
Curve preetham_beam(double turbidity, const SunPlace& sun);

// Keeps this share of the change of colour across the sky.
void flatten_colour(PerezSky& sky, double kept);
// The light left with the sun this many degrees down, as a share of that at sunset.
double twilight_dimming(double depression);

}  // namespace welkin::core
