// Linked into all that uses the internals, except libwelkin itself; see services.hpp.
#include "api/services.hpp"

namespace welkin::core {

welkin_status record_error(welkin_status status, const char* message) noexcept {
  return welkin_internal_services()->record_error(status, message);
}

const char* lend(std::string text) { return welkin_internal_services()->lend(std::move(text)); }

int thread_count() { return welkin_internal_services()->thread_count(); }

void run_on_threads(size_t count, size_t grain, const std::function<void(size_t, size_t)>& body) {
  welkin_internal_services()->run_on_threads(count, grain, body);
}

uint64_t fresh_id() { return welkin_internal_services()->fresh_id(); }

const std::chrono::time_zone* time_zone_named(std::string_view name) {
  return welkin_internal_services()->time_zone_named(name);
}

const Loops& loops() { return welkin_internal_services()->loops(); }

welkin_device& device_or_cpu(welkin_device* device) {
  return welkin_internal_services()->device_or_cpu(device);
}

}  // namespace welkin::core
