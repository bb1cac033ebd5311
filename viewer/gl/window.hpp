// A GLFW window with an OpenGL 3.3 context and Dear ImGui.
#pragma once

#include <string>
#include <vector>

struct GLFWwindow;

namespace welkin::viewer {

struct Size {
  int width = 0, height = 0;
  bool operator==(const Size&) const = default;
};

// What has happened since the last frame.
struct Events {
  std::vector<std::string> keys;  // such as "ctrl+shift+z", "1", "space" and "enter"
  std::vector<std::string> dropped;
  bool close = false;

  [[nodiscard]] bool pressed(const char* key) const;
};

class Window {
 public:
  Window(Size size, bool egl);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  // Handles events and starts a frame. Unless there is work to do, it sleeps until something happens; while
  // the window is minimised it always does.
  const Events& begin_frame(bool busy);
  void draw_interface();
  void swap();

  [[nodiscard]] Size framebuffer() const;
  void set_title(const std::string& title);
  void save_screenshot(const std::string& path) const;

 private:
  void follow_scale();

  GLFWwindow* window_;
  Events events_;
  std::vector<std::string> held_keys_;
  std::string title_;
  float scale_ = 0;
  int busy_frames_ = 0;
};

}  // namespace welkin::viewer
