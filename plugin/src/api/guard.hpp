// The edge of the C interface, where exceptions become statuses.
#pragma once

#include <string>

#include "welkin/error.hpp"

namespace welkin::core {

// Makes the message this thread's last error, and returns the status.
welkin_status record_error(welkin_status status, const char* message) noexcept;
// The same for the exception in flight.
welkin_status status_of_exception() noexcept;

// Keeps a text alive for a C caller, until this thread's next one.
const char* lend(std::string text);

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

}  // namespace welkin::core
