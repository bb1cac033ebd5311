// Shows the progress of long work on a terminal, and turns an interrupt into an orderly cancellation.
#pragma once

#include <chrono>
#include <csignal>
#include <cstdio>

#include "system/console.hpp"

namespace welkin::cli {

class Progress {
 public:
  explicit Progress(const char* work) : work_(work) {
    core::catch_interrupts([](int caught) { interruption_ = caught; });
  }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  // Once unfinished files are removed, an interrupt ends the program as it would have at first.
  ~Progress() {
    if (shown_ >= 0) std::fputs("\r\033[K", stderr);
    if (interruption_) {
      std::signal(interruption_, SIG_DFL);
      std::raise(interruption_);
    }
  }

  // What is reported next is a fraction of this part, counted from 0.
  void begin_part(int part, int parts) {
    part_ = part;
    parts_ = parts;
  }

  // A welkin_progress.
  static int report(void* user, double fraction) {
    auto& self = *static_cast<Progress*>(user);
    const int percent = static_cast<int>(100 * (self.part_ + fraction) / self.parts_);
    if (self.terminal_ && percent != self.shown_ &&
        Clock::now() - self.start_ > std::chrono::milliseconds(200)) {
      std::fprintf(stderr, "\r%s %3d%%", self.work_, percent);
      self.shown_ = percent;
    }
    return interruption_;
  }

 private:
  using Clock = std::chrono::steady_clock;
  static inline volatile std::sig_atomic_t interruption_ = 0;

  const char* work_;
  bool terminal_ = core::is_terminal(stderr);
  Clock::time_point start_ = Clock::now();
  int shown_ = -1, part_ = 0, parts_ = 1;
};

}  // namespace welkin::cli
