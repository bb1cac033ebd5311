// Keeps an output from replacing an input.
#pragma once

#include <string>

#include "parameters/values.hpp"

namespace welkin::core {

// Throws if the path leads, by any link, to a file that the parameters came from or name.
void check_not_input(const welkin_params& params, const std::string& path);

// The same, but a preset may be saved over the preset that it was opened from. Also throws for the name of an
// image or a weather file.
void check_preset_destination(const welkin_params& params, const std::string& path);

}  // namespace welkin::core
