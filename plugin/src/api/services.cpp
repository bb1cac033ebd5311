#include "api/services.hpp"

using namespace welkin::core;

const welkin_services* welkin_internal_services() {
  static constexpr welkin_services kServices{.record_error = record_error,
                                             .lend = lend,
                                             .thread_count = thread_count,
                                             .run_on_threads = run_on_threads,
                                             .fresh_id = fresh_id,
                                             .time_zone_named = time_zone_named,
                                             .loops = loops,
                                             .device_or_cpu = device_or_cpu};
  return &kServices;
}

void welkin_set_threads(int count) { limit_threads(count); }
