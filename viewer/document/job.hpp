// Slow work on another thread, one piece at a time, so that the window stays alive.
#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <string>

#include "gl/stopwatch.hpp"

namespace welkin::viewer {

class Job {
 public:
  // What the work leaves to be done on the window's thread.
  using Ending = std::function<void()>;

  ~Job() { cancel(); }

  void start(std::string label, std::function<Ending()> work) {
    label_ = std::move(label);
    fraction_ = 0;
    cancelled_ = false;
    watch_ = {};
    result_ = std::async(std::launch::async, std::move(work));
  }

  // Runs the ending if the work is over, or throws what the work threw.
  void collect() {
    if (!running() || result_.wait_for(std::chrono::milliseconds(2)) != std::future_status::ready) return;
    const Ending ending = result_.get();
    if (!cancelled_ || fraction_ > 0) ending();
  }

  void cancel() { cancelled_ = true; }

  // A welkin_progress.
  static int report(void* job, double fraction) {
    static_cast<Job*>(job)->fraction_ = static_cast<float>(fraction);
    return static_cast<Job*>(job)->cancelled_;
  }

  [[nodiscard]] bool running() const { return result_.valid(); }
  [[nodiscard]] bool slow() const { return running() && watch_.milliseconds() > 250; }
  [[nodiscard]] const std::string& label() const { return label_; }
  [[nodiscard]] float fraction() const { return fraction_; }

 private:
  std::string label_;
  std::atomic<float> fraction_{0};
  std::atomic<bool> cancelled_{false};
  Stopwatch watch_;
  std::future<Ending> result_;  // last, so that the work ends before the rest is gone
};

}  // namespace welkin::viewer
