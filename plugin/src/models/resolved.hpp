// The parameters that give a prepared sky back.
#pragma once

#include "sky/prepared.hpp"

namespace welkin::core {

// With the model's defaults written out, and the exposure fixed.
welkin_params resolved_params(const welkin_sky& sky);
// The same with a weather file replaced by what was read from it, for a file that travels alone.
welkin_params self_contained_params(const welkin_sky& sky);

}  // namespace welkin::core
