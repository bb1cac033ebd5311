// The edge of the C interface, where exceptions become statuses.
#pragma once

#include <string>

#include "welkin/error.hpp"

namespace welkin::core {

// Records the exception in flight as this thread's last error.
WELKIN_API welkin_status status_of_exception() noexcept;

// Keeps a text alive for a C caller, until this thread's next one.
WELKIN_API const char* lend(std::string text);

template <class Body>
welkin_status guarded(Body&& body) noexcept {
  try {
    body();
    return WELKIN_OK;
  } catch (...) {
    return status_of_exception();
  }
}

template <class T>
T* required(T* pointer, const char* name) {
  if (!pointer) throw Error(std::string(name) + " must not be null");
  return pointer;
}

inline int valid_parts(int parts) {
  if (parts < WELKIN_SUN || parts > WELKIN_SUN_AND_SKY) {
    throw Error("parts must be WELKIN_SUN, WELKIN_SKY or WELKIN_SUN_AND_SKY, not " + std::to_string(parts));
  }
  return parts;
}

}  // namespace welkin::core
