// The GL texture that the sky is drawn into, by the best path that works: an OpenCL kernel writing straight
// into it, else OpenCL and a copy through host memory, else the CPU.
#pragma once

#include <vector>

#include "welkin/opencl.hpp"
#include "welkin/welkin.hpp"
#include "window.hpp"

namespace welkin::viewer {

class Canvas {
 public:
  // `device` is as typed after --device.
  Canvas(const std::string& device, bool try_interop);
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;
  ~Canvas();

  // Hands the texture to OpenCL until it is drawn or shown. Each change between GL and OpenCL stalls the GPU,
  // so this goes before any other OpenCL work for the frame.
  void acquire();
  // Returns when the texture is ready for GL.
  void draw(const Light& light, const welkin_view& view);
  void show(Size window);
  // Gives up the OpenCL device, saying why.
  void fall_back_to_cpu(const Error& reason);

  [[nodiscard]] welkin_device* device() const { return device_.get(); }
  [[nodiscard]] const std::string& device_name() const { return device_name_; }
  [[nodiscard]] const char* path() const { return sharing_ ? "interop" : device_ ? "copy" : "CPU"; }

 private:
  cl_int hand_back();
  void resize(Size size);
  void draw_shared(const Light& light, const welkin_view& view);

  Device device_;
  std::string device_name_ = "CPU";
  bool sharing_ = false, acquired_ = false;
  Size size_;
  unsigned texture_ = 0, framebuffer_ = 0;
  std::unique_ptr<_cl_mem, decltype(&clReleaseMemObject)> shared_{nullptr, clReleaseMemObject};
  std::vector<uint32_t> pixels_;
};

}  // namespace welkin::viewer
