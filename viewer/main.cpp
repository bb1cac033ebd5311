#include <fmt/format.h>

#include "controls.hpp"
#include "welkin/command_line.hpp"

namespace welkin::viewer {
namespace {

// Times frames in which one parameter changes, as if its slider were being dragged.
void benchmark(Scene& scene, Window& window, Canvas& canvas, Size size, int frames) {
  const std::string model = scene.params().get("model");
  for (const welkin_parameter& parameter : parameters(model.c_str())) {
    if (!parameter.simple || !(parameter.takes & WELKIN_TAKES_NUMBER) ||
        !text::has_word(parameter.models, model) || *parameter.words || !*parameter.default_value)
      continue;
    const Params original = scene.params();
    std::vector<double> times;
    for (int frame = 0; frame < frames; ++frame) {
      scene.change(Params(original).set(
          parameter.name, std::lerp(parameter.minimum, parameter.maximum, 0.5 + 0.3 * frame / frames)));
      scene.refresh(size);
      times.push_back(scene.frame_milliseconds());
      canvas.show(window.framebuffer());
      window.swap();
    }
    scene.change(original);
    std::ranges::sort(times);
    fmt::print("{} {}x{} {} on {}, {}: median {:.3f} ms, 90th percentile {:.3f} ms\n", model, size.width,
               size.height, canvas.path(), canvas.device_name(), parameter.name, times[times.size() / 2],
               times[times.size() * 9 / 10]);
  }
}

void run(const CommandLine& line) {
  constexpr int kLargest = 16384;
  const Size size{line.whole_number("--width", 1280, 64, kLargest),
                  line.whole_number("--height", 720, 64, kLargest)};
  const int timed_frames = line.whole_number("--benchmark", 0, 1, 100000);
  Window window(size);
  Canvas canvas(line.text("--device", "auto"), !line.has("--no-interop"));
  Scene scene(line.params, canvas);
  if (timed_frames > 0) return benchmark(scene, window, canvas, size, timed_frames);

  // The panel takes its size from the frame before.
  constexpr int kSettled = 2;
  for (int frame = 0; window.begin_frame(!line.has("--screenshot")); frame = std::min(frame + 1, kSettled)) {
    run_controls(scene);
    scene.refresh(window.framebuffer());
    canvas.show(window.framebuffer());
    window.draw_interface();
    if (frame == 0) {
      fmt::print("device: {}; display path: {}\n", canvas.device_name(), canvas.path());
      std::fflush(stdout);
    }
    if (frame == kSettled && line.has("--screenshot"))
      return window.save_screenshot(line.text("--screenshot"));
    window.swap();
  }
}

}  // namespace
}  // namespace welkin::viewer

int main(int argc, char** argv) {
  return welkin::run_main("welkin-viewer", [&] {
    const welkin::Program program{
        "welkin-viewer",
        "Look at a sky and change it",
        {{"--screenshot", "FILE.png", "Save the finished frame and exit"},
         {"--width", "N", "Of the window [1280]"},
         {"--height", "N", "Of the window [720]"},
         {"--no-interop", "", "Copy frames through host memory even where CL-GL sharing works"},
         {"--benchmark", "FRAMES", "Time changing frames and exit"}}};
    if (const auto line =
            welkin::parse_command_line(program, std::span(argv, static_cast<size_t>(argc)).subspan(1)))
      welkin::viewer::run(*line);
  });
}
