#pragma once

#include "sky/prepared.hpp"
#include "welkin/almanac.h"

namespace welkin::core {

welkin_sky prepare(const welkin_params& params, const welkin_sky* previous, welkin_device& device);

SunPlace sun_place(const welkin_sun_position& position, const welkin_params& params);

// Turns a sky from its own frame, so that its +Y lies at `bearing`, clockwise from the host's north.
void orient(Sky& sky, const Matrix3& frame, double bearing);

}  // namespace welkin::core
