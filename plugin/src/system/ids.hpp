#pragma once

#include <cstdint>

namespace welkin::core {

// A number, never 0, that no other call in this process gives.
uint64_t fresh_id();

}  // namespace welkin::core
