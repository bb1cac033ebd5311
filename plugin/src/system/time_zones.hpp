#pragma once

#include <chrono>
#include <string_view>

namespace welkin::core {

// The system's zone of this name. Throws std::runtime_error if it has none.
const std::chrono::time_zone* time_zone_named(std::string_view name);

}  // namespace welkin::core
