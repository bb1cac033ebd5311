// Presets: parameter values as JSON.
#pragma once

#include <filesystem>

#include "parameters/values.hpp"
#include "system/embedded.hpp"

namespace welkin::core {

// Paths in the text are relative to `directory`; an empty one leaves them as they are. If the text names no
// model, all its keys are given as `idle_keys`, for the caller to strike out those that have an effect.
welkin_params parse_preset(std::string_view json, const std::filesystem::path& directory);
std::string preset_text(const welkin_params& params, const std::filesystem::path& directory);

// A file, or else a built-in name.
welkin_params load_preset(const std::string& name);

}  // namespace welkin::core
