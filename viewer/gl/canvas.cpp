#include "gl/canvas.hpp"

#include <CL/cl_gl.h>
#include <glad/gl.h>

#include <cmath>
#include <format>
#include <utility>

namespace welkin::viewer {

Texture::Texture() { glGenTextures(1, &name_); }
Texture::~Texture() { glDeleteTextures(1, &name_); }

void Texture::fill(Size size, const uint32_t* rgba, bool smooth) {
  glBindTexture(GL_TEXTURE_2D, name_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, smooth ? GL_LINEAR : GL_NEAREST);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
  if (size != size_)
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  if (rgba) glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
  size_ = size;
}

void clear_window() {
  glClearColor(0, 0, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

Canvas::Canvas() { glGenFramebuffers(1, &framebuffer_); }
// GL would wait for ever to delete a texture that OpenCL holds.
Canvas::~Canvas() {
  hand_back();
  glDeleteFramebuffers(1, &framebuffer_);
}

// Without cl_khr_gl_event, finishing each side's work is the only ordering that the specification promises.
void Canvas::acquire() {
  if (!shared_ || acquired_) return;
  cl_mem image = shared_.get();
  glFinish();
  acquired_ =
      clEnqueueAcquireGLObjects(welkin_cl_queue(sharer_.get()), 1, &image, 0, nullptr, nullptr) == CL_SUCCESS;
}

cl_int Canvas::hand_back() {
  if (!std::exchange(acquired_, false)) return CL_SUCCESS;
  cl_command_queue queue = welkin_cl_queue(sharer_.get());
  cl_mem image = shared_.get();
  const cl_int code = clEnqueueReleaseGLObjects(queue, 1, &image, 0, nullptr, nullptr);
  return code == CL_SUCCESS ? clFinish(queue) : code;
}

void Canvas::draw(Display& display, Size size, const std::function<void(cl_mem)>& into_image,
                  const std::function<void(uint32_t*)>& into_memory) {
  const bool sharing = display.sharing() && into_image;
  if (size != texture_.size() || !sharing) {
    hand_back();
    shared_.reset();
  }
  if (sharing && !shared_) {
    texture_.fill(size, nullptr);
    glFinish();
    sharer_ = display.device();
    cl_context context = nullptr;
    clGetCommandQueueInfo(welkin_cl_queue(sharer_.get()), CL_QUEUE_CONTEXT, sizeof(cl_context), &context,
                          nullptr);
    shared_.reset(
        clCreateFromGLTexture(context, CL_MEM_WRITE_ONLY, GL_TEXTURE_2D, 0, texture_.name(), nullptr));
  }
  acquire();
  if (acquired_) {
    into_image(shared_.get());
    if (const cl_int code = hand_back(); code != CL_SUCCESS)
      throw Error(std::format("OpenCL could not finish the frame (error {})", code), WELKIN_DEVICE_ERROR);
    return;
  }
  if (sharing) display.stop_sharing();
  shared_.reset();
  pixels_.resize(static_cast<size_t>(size.width) * static_cast<size_t>(size.height));
  into_memory(pixels_.data());
  texture_.fill(size, pixels_.data());
}

void Canvas::show(const Rect& rect, float from, float until) {
  hand_back();
  const ImGuiIO& io = ImGui::GetIO();
  const auto x = [&](float u) {
    return static_cast<int>(std::lround(rect.at(u, 0).x * io.DisplayFramebufferScale.x));
  };
  const auto y = [&](float v) {
    return static_cast<int>(std::lround((io.DisplaySize.y - rect.at(0, v).y) * io.DisplayFramebufferScale.y));
  };
  const Size size = texture_.size();
  if (size.width == 0) return;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
  glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);
  glEnable(GL_SCISSOR_TEST);
  glScissor(x(from), y(1), x(until) - x(from), y(0) - y(1));
  glBlitFramebuffer(0, 0, size.width, size.height, x(0), y(0), x(1), y(1), GL_COLOR_BUFFER_BIT,
                    size.width == x(1) - x(0) ? GL_NEAREST : GL_LINEAR);
  glDisable(GL_SCISSOR_TEST);
}

}  // namespace welkin::viewer
