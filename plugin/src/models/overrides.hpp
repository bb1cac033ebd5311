// What a user types over a preset: flags, keywords or a host's properties.
#pragma once

#include "parameters/values.hpp"

namespace welkin::core {

// See welkin_params_set_all.
void override_params(welkin_params& params, const Settings& settings);

// Throws, naming the parameter as it was typed, if it has no effect on this sky.
void check_used(const welkin_params& params, std::string_view name);

// Puts the site and the light at the parameters' time in place of their weather file, which has been read.
void leave_weather(welkin_params& params);

}  // namespace welkin::core
