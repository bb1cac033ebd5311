// The part of Preetham's model that other skies borrow.
#pragma once

#include "models/perez/perez_sky.hpp"

namespace welkin::core {

// Spectral normal irradiance.
Curve preetham_beam(double turbidity, const SunPlace& sun);

}  // namespace welkin::core
