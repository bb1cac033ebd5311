// C++ ownership of an OpenCL device, and the meaning of a typed device name.
#pragma once

#include <charconv>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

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

// The OpenCL device that `auto`, `cpu`, `opencl` or `opencl:N` stands for; none for the CPU. `auto` takes a
// GPU if the caller's job is one where that pays, and never a CPU OpenCL, which the native path outruns.
inline std::optional<size_t> choose_device(std::string_view typed, bool gpu_pays) {
  std::string name(typed.substr(0, 200));
  for (char& c : name) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    if (static_cast<unsigned char>(c) < ' ') c = '?';
  }
  if (name == "cpu") return std::nullopt;
  if (name == "auto") {
    return gpu_pays && welkin_cl_count() > 0 && describe_device(0).is_gpu ? std::optional<size_t>(0)
                                                                          : std::nullopt;
  }
  const std::string number = name == "opencl" ? "0" : name.starts_with("opencl:") ? name.substr(7) : "";
  size_t index = 0;
  const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), index);
  if (error != std::errc() || *end != 0)
    throw Error("`device` must be auto, cpu, opencl or opencl:N, not '" + name + "'");
  describe_device(index);
  return index;
}

}  // namespace welkin
