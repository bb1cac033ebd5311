// The device that draws, by the best path that works: OpenCL writing straight into GL's textures, else OpenCL
// and a copy through host memory, else the CPU.
#pragma once

#include "welkin/opencl.hpp"

namespace welkin::viewer {

class Display {
 public:
  // `device` is as typed after --device. A GL context must be current.
  Display(const std::string& device, bool try_interop);

  // Runs some work. If the device fails in it, it is given up and the work done again on the CPU.
  template <class Work>
  void run(Work&& work) {
    try {
      work();
    } catch (const Error& error) {
      if (!device_ || (error.status() != WELKIN_DEVICE_ERROR && error.status() != WELKIN_OUT_OF_MEMORY))
        throw;
      fall_back_to_cpu(error);
      work();
    }
  }
  void stop_sharing() { sharing_ = false; }

  [[nodiscard]] const Device& device() const { return device_; }
  [[nodiscard]] bool sharing() const { return sharing_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const char* path() const { return sharing_ ? "interop" : device_ ? "copy" : "CPU"; }

 private:
  void fall_back_to_cpu(const Error& reason);

  Device device_;
  std::string name_ = "CPU";
  bool sharing_ = false;
};

}  // namespace welkin::viewer
