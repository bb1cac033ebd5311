// C++ ownership of an OpenCL device.
#pragma once

#include <memory>

#include "error.hpp"
#include "opencl.h"

namespace welkin {

// Null for the CPU.
using Device = std::shared_ptr<welkin_device>;

inline welkin_cl_info describe_device(size_t index) {
  welkin_cl_info info{};
  check(welkin_cl_describe(index, &info));
  return info;
}

inline Device open_device(size_t index) {
  welkin_device* device = nullptr;
  check(welkin_cl_open(index, &device));
  return {device, welkin_cl_close};
}

inline Device adopt_queue(cl_command_queue queue) {
  welkin_device* device = nullptr;
  check(welkin_cl_adopt(queue, &device));
  return {device, welkin_cl_close};
}

}  // namespace welkin
