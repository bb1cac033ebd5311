#include "window.hpp"

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <span>
#include <vector>

#include "welkin/error.hpp"
#include "welkin/files.h"

namespace welkin::viewer {

extern const std::span<const char> kFont;

namespace {

GLFWwindow* open_window(Size size) {
  GLFWwindow* window = nullptr;
  if (glfwInit()) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    window = glfwCreateWindow(size.width, size.height, "Welkin", nullptr, nullptr);
  }
  if (!window) {
    const char* reason = nullptr;
    glfwGetError(&reason);
    throw Error(std::string("cannot open an OpenGL 3.3 window: ") + (reason ? reason : "no reason given"),
                WELKIN_DEVICE_ERROR);
  }
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  gladLoadGL(glfwGetProcAddress);
  return window;
}

void set_style(float scale) {
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  ImFontConfig font;
  font.FontDataOwnedByAtlas = false;
  io.Fonts->AddFontFromMemoryTTF(const_cast<char*>(kFont.data()), static_cast<int>(kFont.size()), 16 * scale,
                                 &font);

  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowRounding = 8;
  style.FrameRounding = style.GrabRounding = 4;
  style.WindowBorderSize = 0;
  style.WindowPadding = {14, 12};
  style.ItemSpacing = {8, 6};
  style.Colors[ImGuiCol_WindowBg] = {0.07F, 0.08F, 0.10F, 0.88F};
  style.Colors[ImGuiCol_FrameBg] = {1, 1, 1, 0.10F};
  style.Colors[ImGuiCol_TextDisabled] = {0.62F, 0.66F, 0.72F, 1};
  style.ScaleAllSizes(scale);
}

}  // namespace

Window::Window(Size size) : window_(open_window(size)) {
  ImGui::CreateContext();
  float scale = 1;
  glfwGetWindowContentScale(window_, &scale, nullptr);
  set_style(scale);
  ImGui_ImplGlfw_InitForOpenGL(window_, true);
  ImGui_ImplOpenGL3_Init("#version 330");
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}

bool Window::begin_frame(bool sleep) {
  // ImGui needs two more frames after an event to settle.
  if (sleep && busy_frames_-- <= 0) {
    glfwWaitEvents();
    busy_frames_ = 2;
  } else {
    glfwPollEvents();
  }
  if (glfwWindowShouldClose(window_)) return false;
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  ImGui::NewFrame();
  return true;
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
  for (int y = 0; y < height; ++y) {
    glReadPixels(0, height - 1 - y, width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                 &pixels[static_cast<size_t>(y) * static_cast<size_t>(width)]);
  }
  check(welkin_write_png(path.c_str(), width, height, pixels.data()));
}

}  // namespace welkin::viewer
