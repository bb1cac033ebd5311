#include <array>
#include <cstdio>

#include "api/guard.hpp"

namespace welkin::core {
namespace {

// A fixed buffer, so that running out of memory can be reported; large enough for a compiler's log.
thread_local std::array<char, 8192> last_error{};

}  // namespace

welkin_status record_error(welkin_status status, const char* message) noexcept {
  std::snprintf(last_error.data(), last_error.size(), "%s", message);
  return status;
}

const char* lend(std::string text) {
  thread_local std::string lent;
  lent = std::move(text);
  return lent.c_str();
}

}  // namespace welkin::core

int welkin_abi_version() { return WELKIN_ABI_VERSION; }
const char* welkin_version() { return WELKIN_VERSION_TEXT; }
const char* welkin_last_error() { return welkin::core::last_error.data(); }
