#include "api/guard.hpp"

#include <filesystem>
#include <new>

namespace welkin::core {

welkin_status status_of_exception() noexcept {
  try {
    throw;
  } catch (const Error& error) {
    return record_error(error.status(), error.what());
  } catch (const std::bad_alloc&) {
    return record_error(WELKIN_OUT_OF_MEMORY, "out of memory");
  } catch (const std::filesystem::filesystem_error& error) {
    return record_error(WELKIN_FILE_ERROR, error.what());
  } catch (const std::exception& error) {
    return record_error(WELKIN_INTERNAL_ERROR, error.what());
  } catch (...) {
    return record_error(WELKIN_INTERNAL_ERROR, "unknown exception");
  }
}

}  // namespace welkin::core
