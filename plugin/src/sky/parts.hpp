#pragma once

#include <string>

#include "welkin/error.hpp"

namespace welkin::core {

inline int valid_parts(int parts) {
  if (parts < WELKIN_SUN || parts > WELKIN_SUN_AND_SKY) {
    throw Error("parts must be WELKIN_SUN, WELKIN_SKY or WELKIN_SUN_AND_SKY, not " + std::to_string(parts));
  }
  return parts;
}

}  // namespace welkin::core
