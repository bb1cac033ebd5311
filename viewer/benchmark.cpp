#include "benchmark.hpp"

#include <print>

#include "document/document.hpp"
#include "gl/pane.hpp"
#include "gl/stopwatch.hpp"
#include "text/text.hpp"
#include "tracer/flags.hpp"

namespace welkin::viewer {
namespace {

// As if each slider were being dragged.
void time_changes(Window& window, Display& display, const Params& params, const Subject& subject,
                  int frames) {
  Document document(display, params);
  Pane pane;
  document.before_preparing = [&] { pane.expect_a_change(); };
  const std::string model = params.get("model");
  for (const welkin_parameter& p : parameters(model.c_str())) {
    if (!p.simple || !(p.takes & WELKIN_TAKES_NUMBER) || !text::has_word(p.models, model) || *p.words ||
        !*p.default_value)
      continue;
    std::vector<double> times, preparing;
    for (int frame = 0; frame < frames; ++frame) {
      window.begin_frame(true);
      const Stopwatch watch;
      document.change(
          Params(params).set(p.name, std::lerp(p.minimum, p.maximum, 0.5 + 0.3 * frame / frames)));
      pane.refresh(display, document.light(), subject, false, 1);
      times.push_back(watch.milliseconds());
      preparing.push_back(document.prepare_milliseconds());
      pane.show(subject.lens.rect, 0, 1);
      window.draw_interface();
      window.swap();
    }
    std::ranges::sort(times);
    std::ranges::sort(preparing);
    std::print("{}, {}: median {:.3f} ms ({:.3f} to prepare), 90th percentile {:.3f} ms\n", model, p.name,
               times[times.size() / 2], preparing[times.size() / 2], times[times.size() * 9 / 10]);
  }
}

void time_scene(Display& display, const CommandLine& line, Subject subject) {
  const Light light(line.params);
  Pane pane;
  subject.lens.view = View::kScene;
  // The built-in scene goes first in any case, so that the kernels are built before the clock starts.
  subject.scene = std::make_shared<const tracer::Scene>(tracer::built_in_scene());
  while (pane.refresh(display, light, subject, false, 0.04), pane.building()) {
  }

  const Stopwatch loading;
  subject.scene = std::make_shared<const tracer::Scene>(tracer::scene_of(line));
  subject.lens.camera = subject.scene->camera;
  while (pane.refresh(display, light, subject, false, 0.04), pane.samples() == 0) {
  }
  const double lit = loading.milliseconds();
  const int first = pane.samples();
  const Stopwatch tracing;
  while (!pane.finished()) pane.refresh(display, light, subject, false, 0.04);
  std::print("{} scene, {} triangles: lit after {:.0f} ms, {:.1f} samples a pixel a second\n",
             subject.scene->name, subject.scene->triangles.size(), lit,
             1000 * (pane.samples() - first) / tracing.milliseconds());
}

}  // namespace

void benchmark(Window& window, Display& display, const CommandLine& line) {
  Subject subject;
  subject.pixels = window.framebuffer();
  subject.lens = {
      View::kPerspective,
      {{}, 1, 162, 24, 68},
      {0, 0, static_cast<float>(subject.pixels.width), static_cast<float>(subject.pixels.height)}};
  subject.samples = line.whole_number("--benchmark", 0, 2, 100000);
  std::print("{}x{} on {} by {}\n", subject.pixels.width, subject.pixels.height, display.name(),
             display.path());
  line.has("--scene") || line.text("--view") == "scene"
      ? time_scene(display, line, subject)
      : time_changes(window, display, line.params, subject, subject.samples);
}

}  // namespace welkin::viewer
