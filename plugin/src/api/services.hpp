// What a process must have only one of.
//
// The libraries export only their C interface, so libwelkin_files and libwelkin_opencl each link a hidden
// copy of the internals that they use. The functions below cannot be copied: they keep state, or are large.
// They are defined in libwelkin alone, and borrowed.cpp gives the others stand-ins that call them through
// this table.
#pragma once

#include "api/guard.hpp"
#include "cpu/device.hpp"
#include "cpu/loops.hpp"
#include "system/ids.hpp"
#include "system/threads.hpp"
#include "system/time_zones.hpp"

// The members are named after the functions that they point to.
struct welkin_services {
  decltype(&welkin::core::record_error) record_error;
  decltype(&welkin::core::lend) lend;
  decltype(&welkin::core::thread_count) thread_count;
  decltype(&welkin::core::run_on_threads) run_on_threads;
  decltype(&welkin::core::fresh_id) fresh_id;
  decltype(&welkin::core::time_zone_named) time_zone_named;
  decltype(&welkin::core::loops) loops;
  decltype(&welkin::core::device_or_cpu) device_or_cpu;
};
