#include <array>
#include <cstdio>
#include <filesystem>
#include <new>

#include "api/guard.hpp"

namespace welkin::core {
namespace {

// A fixed buffer, so that running out of memory can be reported; large enough for a compiler's log.
thread_local std::array<char, 8192> last_error{};

welkin_status record(welkin_status status, const char* message) {
  std::snprintf(last_error.data(), last_error.size(), "%s", message);
  return status;
}

}  // namespace

welkin_status status_of_exception() noexcept {
  try {
    throw;
  } catch (const Error& error) {
    return record(error.status(), error.what());
  } catch (const std::bad_alloc&) {
    return record(WELKIN_OUT_OF_MEMORY, "out of memory");
  } catch (const std::filesystem::filesystem_error& error) {
    return record(WELKIN_FILE_ERROR, error.what());
  } catch (const std::exception& error) {
    return record(WELKIN_INTERNAL_ERROR, error.what());
  } catch (...) {
    return record(WELKIN_INTERNAL_ERROR, "unknown exception");
  }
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
