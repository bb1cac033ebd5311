#include "canvas.hpp"

#include <CL/cl_gl.h>
#include <fmt/format.h>
#include <glad/gl.h>

#include <utility>

#include "sharing.hpp"
#include "welkin/command_line.hpp"

namespace welkin::viewer {
namespace {

void check_cl(cl_int code, const char* action) {
  if (code != CL_SUCCESS)
    throw Error(fmt::format("OpenCL could not {} (error {})", action, code), WELKIN_DEVICE_ERROR);
}

}  // namespace

Canvas::Canvas(const std::string& device, bool try_interop) {
  glGenTextures(1, &texture_);
  glGenFramebuffers(1, &framebuffer_);
  const auto index = choose_device(device, true);
  if (!index) return;
  try {
    if (try_interop) device_ = open_shared_device(*index);
    sharing_ = device_ != nullptr;
    if (!device_) device_ = open_device(*index);
    device_name_ = describe_device(*index).name;
  } catch (const Error& error) {
    fall_back_to_cpu(error);
  }
}

Canvas::~Canvas() {
  // GL would wait for ever to delete a texture that OpenCL holds.
  hand_back();
  shared_.reset();
  glDeleteFramebuffers(1, &framebuffer_);
  glDeleteTextures(1, &texture_);
}

void Canvas::fall_back_to_cpu(const Error& reason) {
  warn(fmt::format("{}; carrying on with the CPU", reason.what()));
  hand_back();
  shared_.reset();
  device_.reset();
  sharing_ = false;
  device_name_ = "CPU";
}

void Canvas::resize(Size size) {
  hand_back();
  size_ = size;
  shared_.reset();
  glBindTexture(GL_TEXTURE_2D, texture_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
  glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_, 0);
  if (!sharing_) return;
  glFinish();
  cl_context context = nullptr;
  clGetCommandQueueInfo(welkin_cl_queue(device()), CL_QUEUE_CONTEXT, sizeof(cl_context), &context, nullptr);
  shared_.reset(clCreateFromGLTexture(context, CL_MEM_WRITE_ONLY, GL_TEXTURE_2D, 0, texture_, nullptr));
  sharing_ = shared_ != nullptr;
}

// Without cl_khr_gl_event, finishing each side's work is the only ordering that the specification promises.
void Canvas::acquire() {
  if (!shared_ || acquired_) return;
  cl_mem image = shared_.get();
  glFinish();
  check_cl(clEnqueueAcquireGLObjects(welkin_cl_queue(device()), 1, &image, 0, nullptr, nullptr),
           "acquire the texture");
  acquired_ = true;
}

cl_int Canvas::hand_back() {
  if (!std::exchange(acquired_, false)) return CL_SUCCESS;
  cl_command_queue queue = welkin_cl_queue(device());
  cl_mem image = shared_.get();
  const cl_int code = clEnqueueReleaseGLObjects(queue, 1, &image, 0, nullptr, nullptr);
  return code == CL_SUCCESS ? clFinish(queue) : code;
}

void Canvas::draw_shared(const Light& light, const welkin_view& view) {
  acquire();
  const welkin_status drawn = welkin_cl_draw_display(light.handle(), device(), &view, shared_.get());
  check_cl(hand_back(), "finish the frame");
  check(drawn);
}

void Canvas::draw(const Light& light, const welkin_view& view) {
  if (size_ != Size{view.width, view.height}) resize({view.width, view.height});
  if (sharing_) return draw_shared(light, view);
  pixels_.resize(static_cast<size_t>(view.width) * static_cast<size_t>(view.height));
  check(welkin_draw_display(light.handle(), device(), &view, pixels_.data()));
  glBindTexture(GL_TEXTURE_2D, texture_);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, view.width, view.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels_.data());
}

void Canvas::show(Size window) {
  hand_back();
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
  // The texture's first row is the top one.
  glBlitFramebuffer(0, 0, size_.width, size_.height, 0, window.height, window.width, 0, GL_COLOR_BUFFER_BIT,
                    GL_NEAREST);
}

}  // namespace welkin::viewer
