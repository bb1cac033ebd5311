
#include <print>

#include "benchmark.hpp"
#include "tracer/flags.hpp"
#include "widgets/workspace.hpp"

namespace welkin::viewer {
namespace {

void run(const CommandLine& line) {
  constexpr int kLargest = 16384;
  Window window(
      {line.whole_number("--width", 1280, 64, kLargest), line.whole_number("--height", 720, 64, kLargest)},
      line.has("--egl"));
  Display display(line.text("--device", "auto"), !line.has("--no-interop"));
  if (line.has("--benchmark")) return benchmark(window, display, line);

  Workspace workspace(window, display, line);
  const bool screenshot = line.has("--screenshot");
  if (screenshot)
    check(welkin_check_not_input(workspace.inputs().handle(), line.text("--screenshot").c_str()));
  for (bool first = true, stays = true; stays; first = false) {
    // The layout takes its sizes from the frame before.
    const bool settled = !first && !workspace.busy();
    stays = workspace.run(window.begin_frame(screenshot || !settled));
    window.draw_interface();
    if (screenshot && settled) return window.save_screenshot(line.text("--screenshot"));
    window.swap();
    if (first) std::print("device: {}; display path: {}\n", display.name(), display.path());
    std::fflush(stdout);
  }
}

}  // namespace
}  // namespace welkin::viewer

int main(int argc, char** argv) {
  return welkin::run_main("welkin-viewer", [&] {
    const welkin::Program program{
        "welkin-viewer", "Find a sky, see what it does to a scene, and take it to a renderer",
        welkin::tracer::with_scene_flags(
            {{"--screenshot", "FILE.png", "Save the finished frame and exit"},
             {"--view", "perspective|fisheye|latlong|scene", "The one to start in"},
             {"--false-colour", "", "Start with luminance shown as colours"},
             {"--width", "N", "Of the window [1280]"},
             {"--height", "N", "Of the window [720]"},
             {"--egl", "", "Make the GL context through EGL, not GLX"},
             {"--no-interop", "", "Copy frames through host memory even where CL-GL sharing works"},
             {"--benchmark", "N", "Time this many changing frames, or samples of the scene, and exit"}})};
    if (const auto line =
            welkin::parse_command_line(program, std::span(argv, static_cast<size_t>(argc)).subspan(1)))
      welkin::viewer::run(*line);
  });
}
