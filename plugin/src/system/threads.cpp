#include "system/threads.hpp"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>

#include "system/fork.hpp"

namespace welkin::core {
namespace {

std::atomic<int> thread_limit{0};

}  // namespace

void limit_threads(int count) { thread_limit = count; }

int thread_count() {
  const int limit = thread_limit;
  if (limit == 1) return 1;
  // TBB cannot be started again in a forked child, whose parent's workers may have held its locks.
  static const StartingProcess tbb_starter;
  if (!tbb_starter.is_this_one()) return 1;
  return std::min(limit > 0 ? limit : INT32_MAX, tbb::this_task_arena::max_concurrency());
}

void run_on_threads(size_t count, size_t grain, const std::function<void(size_t, size_t)>& body) {
  const int threads = thread_count();
  if (threads == 1) return body(0, count);
  const auto run = [&] {
    tbb::parallel_for(tbb::blocked_range<size_t>(0, (count + grain - 1) / grain),
                      [&](const tbb::blocked_range<size_t>& grains) {
                        body(grains.begin() * grain, std::min(grains.end() * grain, count));
                      });
  };
  // Isolated, so that a host's thread that waits here is not handed one of the host's own tasks.
  threads == tbb::this_task_arena::max_concurrency() ? tbb::this_task_arena::isolate(run)
                                                     : tbb::task_arena(threads).execute(run);
}

}  // namespace welkin::core
