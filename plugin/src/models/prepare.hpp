#pragma once

#include "models/prepared.hpp"

namespace welkin::core {

welkin_sky prepare(const welkin_params& params, const welkin_sky* previous, welkin_device& device);

}  // namespace welkin::core
