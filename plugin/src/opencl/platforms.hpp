#pragma once

#include "opencl/cl.hpp"

namespace welkin::core {

struct KnownDevice {
  cl::Device device;
  std::string name, platform, driver;
  bool is_gpu;
};

// GPUs first; empty without a driver.
const std::vector<KnownDevice>& known_devices();
const KnownDevice& known_device(size_t index);

}  // namespace welkin::core
