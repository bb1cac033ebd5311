// The OpenCL C++ bindings, held to version 1.2, and their errors in our terms.
#pragma once

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120

#include <CL/opencl.hpp>

#include <format>

#include "system/fork.hpp"
#include "welkin/error.hpp"

namespace welkin::core {

// A simulator claims to be every type.
inline bool is_gpu(const cl::Device& device) {
  const cl_device_type type = device.getInfo<CL_DEVICE_TYPE>();
  return (type & CL_DEVICE_TYPE_GPU) && !(type & CL_DEVICE_TYPE_CPU);
}

// False in a child that was forked after the first call, where a driver would wait for ever on its threads.
inline bool drivers_run_here() {
  static const StartingProcess starter;
  return starter.is_this_one();
}

inline void check_drivers_run_here() {
  if (drivers_run_here()) return;
  throw Error(
      "OpenCL does not work in a process that was forked after its parent used it; use the CPU there, "
      "or spawn the process",
      WELKIN_DEVICE_ERROR);
}

template <class Body>
auto on_device(const std::string& name, Body&& body) {
  check_drivers_run_here();
  try {
    return body();
  } catch (const cl::Error& error) {
    const bool full = error.err() == CL_MEM_OBJECT_ALLOCATION_FAILURE || error.err() == CL_OUT_OF_HOST_MEMORY;
    throw Error(std::format("OpenCL device '{}': {} failed with {} {}", name, error.what(),
                            full ? "too little memory, error" : "error", error.err()),
                full ? WELKIN_OUT_OF_MEMORY : WELKIN_DEVICE_ERROR);
  }
}

}  // namespace welkin::core
