// The parts of Preetham's model that other skies borrow.
#pragma once

#include "models/physical.hpp"

namespace welkin::core {

// Spectral normal irradiance.
Curve preetham_beam(double turbidity, const SunPlace& sun);

// The light left with the sun this many degrees down, as a share of that at sunset.
double twilight_dimming(double depression);

}  // namespace welkin::core
