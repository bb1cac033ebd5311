// GL textures: plain ones, and those that a device draws into.
#pragma once

#include <functional>
#include <vector>

#include "gl/display.hpp"
#include "gl/style.hpp"
#include "gl/window.hpp"

namespace welkin::viewer {

class Texture {
 public:
  Texture();
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;
  ~Texture();

  // The first row is the top one. Null pixels leave it undefined.
  void fill(Size size, const uint32_t* rgba, bool smooth = true);

  [[nodiscard]] unsigned name() const { return name_; }
  [[nodiscard]] Size size() const { return size_; }
  // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui's way to carry a GL name
  [[nodiscard]] ImTextureID id() const { return reinterpret_cast<ImTextureID>(uintptr_t{name_}); }

 private:
  unsigned name_ = 0;
  Size size_;
};

// Each change between GL and OpenCL stalls a GPU, so this goes after all of a frame's drawing into canvases.
void clear_window();

class Canvas {
 public:
  Canvas();
  ~Canvas();

  // Lends the texture to OpenCL until it is drawn or shown, before other OpenCL work, to save such a change.
  void acquire();
  // Calls the one of the two that suits the display; the first may be empty. Returns when the texture is
  // ready for GL.
  void draw(Display& display, Size size, const std::function<void(cl_mem)>& into_image,
            const std::function<void(uint32_t*)>& into_memory);
  // Stretches it over a part of the window, and shows the columns between two fractions of its width.
  void show(const Rect& rect, float from, float until);

 private:
  cl_int hand_back();

  Texture texture_;
  Device sharer_;
  bool acquired_ = false;
  unsigned framebuffer_ = 0;
  std::unique_ptr<_cl_mem, decltype(&clReleaseMemObject)> shared_{nullptr, clReleaseMemObject};
  std::vector<uint32_t> pixels_;
};

}  // namespace welkin::viewer
