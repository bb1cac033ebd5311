// What a user types over a preset: flags, keywords or a host's properties.
#pragma once

#include <optional>

#include "parameters/values.hpp"

namespace welkin::core {

// See welkin_params_set_all.
void override_params(welkin_params& params, const Settings& settings);

// Why the parameter, named as it was typed, has no effect on this sky; nothing if it has one.
std::optional<std::string> why_unused(const welkin_params& params, std::string_view name);

// Puts the site and the light at the parameters' time in place of their weather file, which has been read.
void leave_weather(welkin_params& params);

}  // namespace welkin::core
