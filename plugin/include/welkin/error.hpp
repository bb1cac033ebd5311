// The exception that stands for a failed status in C++.
#pragma once

#include <stdexcept>
#include <string>

#include "welkin.h"

namespace welkin {

class WELKIN_API Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, welkin_status status = WELKIN_INVALID_INPUT)
      : std::runtime_error(message), status_(status) {}
  [[nodiscard]] welkin_status status() const { return status_; }

 private:
  welkin_status status_;
};

inline void check(welkin_status status) {
  if (status != WELKIN_OK) throw Error(welkin_last_error(), status);
}

}  // namespace welkin
