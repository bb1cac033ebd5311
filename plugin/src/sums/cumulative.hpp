#pragma once

#include "sky/prepared.hpp"
#include "welkin/weather.h"

namespace welkin::core {

// The RGB texels of welkin_cumulative_map. The width is a multiple of 4, so that a row ends at the horizon.
RawFloats cumulative_sky(const welkin_params& params, const welkin_period* period, int width, int parts);

}  // namespace welkin::core
