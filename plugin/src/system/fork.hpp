#pragma once

#include <unistd.h>

namespace welkin::core {

// A forked child has its parent's memory but none of its threads, so it must not wait on a pool of threads,
// or on a driver, that its parent started. One of these is made when the pool is.
class StartingProcess {
 public:
  [[nodiscard]] bool is_this_one() const { return id_ == getpid(); }

 private:
  pid_t id_ = getpid();
};

}  // namespace welkin::core
