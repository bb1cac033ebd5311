#pragma once

#include <cstddef>
#include <functional>

namespace welkin::core {

void run_on_threads(size_t count, size_t grain, const std::function<void(size_t, size_t)>& body);

// Calls body(first, end) on ranges that together are [0, count), each starting at a multiple of `grain`. A
// job of a single grain stays on the caller's thread and wakes no other.
template <class Body>
void parallel_ranges(size_t count, size_t grain, Body&& body) {
  count <= grain ? body(size_t{0}, count) : run_on_threads(count, grain, body);
}

// How many threads a call may use.
int thread_count();
// 0 for no limit.
void limit_threads(int count);

}  // namespace welkin::core
