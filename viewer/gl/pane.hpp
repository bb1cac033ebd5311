// One sky's picture, kept up to date within a frame's time: coarse while things change, and then refined.
#pragma once

#include <future>

#include "gl/canvas.hpp"
#include "gl/lens.hpp"
#include "tracer/tracer.hpp"

namespace welkin::viewer {

// What is drawn, apart from the light.
struct Subject {
  Lens lens;
  Size pixels;
  bool false_colour = false;
  std::shared_ptr<const tracer::Scene> scene;
  tracer::Shot shot;  // its ground and its unit
  int samples = 0;
};

class Pane {
 public:
  // `hurried` while a gesture goes on. The work takes about `seconds`.
  void refresh(Display& display, const Light& light, const Subject& subject, bool hurried, double seconds);
  void expect_a_change() { canvas_.acquire(); }
  void show(const Rect& rect, float from, float until) { canvas_.show(rect, from, until); }

  [[nodiscard]] bool finished() const {
    return divisor_ == 1 && (!tracing_ || (progression_.done() && !building()));
  }
  [[nodiscard]] bool building() const { return building_.valid(); }
  [[nodiscard]] int samples() const { return divisor_ == 1 ? progression_.samples() : 0; }
  // Of the last change.
  [[nodiscard]] double milliseconds() const { return milliseconds_; }
  // The traced RGB at a place in the picture, as fractions of it, once there is any.
  [[nodiscard]] std::optional<welkin_vec3> traced_at(float u, float v) const;

 private:
  [[nodiscard]] int divisor_for(Size pixels, double seconds) const;
  bool change_tracer(const Device& device);
  void draw_sky(Display& display, const Light& light, const Subject& subject);
  void trace(Display& display, const Light& light, const Subject& subject, double seconds);

  Canvas canvas_;
  int divisor_ = 0;  // of the picture's width and height
  bool tracing_ = false;
  std::array<double, 2> seconds_per_pixel_{0, 1e-6};  // of the sky, and of one traced sample
  double milliseconds_ = 0;

  // What the canvas shows.
  std::optional<Light> light_;
  welkin_view view_{};
  std::shared_ptr<const tracer::Scene> scene_;
  TracerFrame frame_{};

  std::unique_ptr<tracer::Tracer> tracer_;
  bool on_device_ = false;
  std::future<std::unique_ptr<tracer::Tracer>> building_;
  tracer::Progression progression_;
};

}  // namespace welkin::viewer
