#include "gl/window.hpp"

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "gl/style.hpp"
#include "text/text.hpp"
#include "welkin/error.hpp"
#include "welkin/files.h"

namespace welkin::viewer {

namespace {

GLFWwindow* open_window(Size size, bool egl) {
  GLFWwindow* window = nullptr;
  if (glfwInit()) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    if (egl) glfwWindowHint(GLFW_CONTEXT_CREATION_API, GLFW_EGL_CONTEXT_API);
    window = glfwCreateWindow(size.width, size.height, "Welkin", nullptr, nullptr);
  }
  if (!window) {
    const char* reason = nullptr;
    glfwGetError(&reason);
    throw Error(std::string("cannot open an OpenGL 3.3 window: ") + (reason ? reason : "no reason given"),
                WELKIN_DEVICE_ERROR);
  }
  glfwSetWindowSizeLimits(window, std::min(size.width, 640), std::min(size.height, 400), GLFW_DONT_CARE,
                          GLFW_DONT_CARE);
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  gladLoadGL(glfwGetProcAddress);
  return window;
}

// A letter is the layout's own, unless that is not Latin: then it is the one that a US keyboard has there.
std::string key_name(int key, int modifiers) {
  const char* letter = key >= GLFW_KEY_0 && key <= GLFW_KEY_9 ? nullptr : glfwGetKeyName(key, 0);
  std::string name = letter && std::strlen(letter) == 1                  ? letter
                     : key == GLFW_KEY_SPACE                             ? "space"
                     : key == GLFW_KEY_ESCAPE                            ? "escape"
                     : key == GLFW_KEY_ENTER || key == GLFW_KEY_KP_ENTER ? "enter"
                     : key < 128 ? text::lower(std::string(1, static_cast<char>(key)))
                                 : "";
  if (modifiers & GLFW_MOD_SHIFT) name.insert(0, "shift+");
  return (modifiers & GLFW_MOD_CONTROL) ? "ctrl+" + name : name;
}

// From 1.87 on, ImGui takes quick input over several frames.
bool input_is_waiting() {
#if IMGUI_VERSION_NUM >= 18700
  return !ImGui::GetCurrentContext()->InputEventsQueue.empty();
#else
  return false;
#endif
}

Events& events_of(GLFWwindow* window) { return *static_cast<Events*>(glfwGetWindowUserPointer(window)); }

}  // namespace

bool Events::pressed(const char* key) const { return std::ranges::find(keys, key) != keys.end(); }

Window::Window(Size size, bool egl) : window_(open_window(size, egl)) {
  glfwSetWindowUserPointer(window_, &events_);
  glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int /*code*/, int action, int modifiers) {
    if (action == GLFW_PRESS && key != GLFW_KEY_UNKNOWN)
      events_of(window).keys.push_back(key_name(key, modifiers));
  });
  glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
    events_of(window).dropped.assign(paths, paths + count);
  });
  glfwSetWindowCloseCallback(window_, [](GLFWwindow* window) { events_of(window).close = true; });
  ImGui::CreateContext();
  ImGui_ImplGlfw_InitForOpenGL(window_, true);
  ImGui_ImplOpenGL3_Init("#version 330");
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}

// With the monitor's own scale, and with a large window on a monitor that states none.
void Window::follow_scale() {
  Size units;
  glfwGetWindowSize(window_, &units.width, &units.height);
  const float density = std::max(
      static_cast<float>(framebuffer().height) / static_cast<float>(std::max(units.height, 1)), 1.0F);
  float monitor = 1;
  glfwGetWindowContentScale(window_, &monitor, nullptr);
  const int quarters = std::min(units.height / 270, units.width / 400);
  const float scale = std::max({monitor / density, static_cast<float>(quarters) / 4, 1.0F});
  if (scale * density == scale_) return;
  set_style(scale, density);
  if (std::exchange(scale_, scale * density) == 0) return;
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
}

const Events& Window::begin_frame(bool busy) {
  events_ = {};
  events_.keys = std::exchange(held_keys_, {});
  // ImGui needs a few more frames after an event to settle.
  constexpr int kSettling = 3;
  if (busy) busy_frames_ = kSettling;
  if (busy_frames_-- > 0 && !glfwGetWindowAttrib(window_, GLFW_ICONIFIED)) {
    glfwPollEvents();
  } else {
    glfwWaitEvents();
    busy_frames_ = kSettling;
  }
  // An event may also come in the last of those frames.
  const ImGuiIO& io = ImGui::GetIO();
  const ImVec2 mouse = io.MousePos;
  follow_scale();
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  const bool typed = !io.InputQueueCharacters.empty() || io.MouseWheel != 0;
  ImGui::NewFrame();
  if (typed || !events_.keys.empty() || mouse.x != io.MousePos.x || mouse.y != io.MousePos.y ||
      ImGui::IsMouseClicked(0) || ImGui::IsMouseReleased(0) || input_is_waiting())
    busy_frames_ = kSettling;
  // Or Enter would overtake the name that was typed before it.
  if (input_is_waiting()) held_keys_ = std::exchange(events_.keys, {});
  return events_;
}

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

void Window::draw_interface() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Window::swap() { glfwSwapBuffers(window_); }

Size Window::framebuffer() const {
  Size size;
  glfwGetFramebufferSize(window_, &size.width, &size.height);
  return size;
}

void Window::save_screenshot(const std::string& path) const {
  const auto [width, height] = framebuffer();
  std::vector<uint32_t> pixels(static_cast<size_t>(width) * static_cast<size_t>(height));
  glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  // GL's first row is the bottom one.
  const auto row = [&, stride = std::ptrdiff_t{width}](int y) { return pixels.begin() + stride * y; };
  for (int y = 0; y < height / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(height - 1 - y));
  check(welkin_write_png(path.c_str(), width, height, pixels.data()));
}

}  // namespace welkin::viewer
