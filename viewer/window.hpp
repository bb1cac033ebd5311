// A GLFW window with an OpenGL 3.3 context and Dear ImGui.
#pragma once

#include <string>

struct GLFWwindow;

namespace welkin::viewer {

struct Size {
  int width = 0, height = 0;
  bool operator==(const Size&) const = default;
};

class Window {
 public:
  explicit Window(Size size);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  // Handles events and starts a frame; false once the user closes the window. With nothing happening it
  // sleeps.
  bool begin_frame(bool sleep);
  void draw_interface();
  void swap();

  [[nodiscard]] Size framebuffer() const;
  void save_screenshot(const std::string& path) const;

 private:
  GLFWwindow* window_;
  int busy_frames_ = 2;
};

}  // namespace welkin::viewer
