#include "tracer.hpp"

#include <bit>
#include <chrono>

#include "back_ends.hpp"
#include "kernels/path.h"

namespace welkin::tracer {

std::vector<float> means_of(std::span<const TracerPixel> pixels) {
  std::vector<float> rgb(3 * pixels.size());
  for (size_t i = 0; i < pixels.size(); ++i) tracer_store3(&rgb[3 * i], tracer_mean(&pixels[i]));
  return rgb;
}

std::unique_ptr<Tracer> make_tracer(const Device& device) {
  return device ? make_opencl_tracer(device) : make_cpu_tracer();
}

TracerFrame frame_of(const Scene& scene, const Light& light, const Shot& shot) {
  TracerFrame frame{};
  const Camera& camera = shot.camera;
  const welkin_view view{WELKIN_PERSPECTIVE, shot.width,       shot.height,          WELKIN_SUN_AND_SKY, 0,
                         camera.azimuth,     camera.elevation, camera.field_of_view, shot.false_colour};
  check(welkin_view_data(light.handle(), &view, &frame.view, sizeof frame.view));
  std::ranges::copy(std::bit_cast<Vec3>(camera.eye()), frame.eye);
  check(welkin_params_ground(light.params().handle(), frame.ground_colour));
  // Just under a model's own floor.
  frame.ground_centre[2] = -1e-4F * scene.radius;

  // Aloft, or in a map with a ground of its own, the scene stands on a platform.
  const bool level = light.figure("sun_elevation") && light.figure("horizon_elevation").value_or(0) > -0.5;
  frame.ground_radius = !shot.ground ? 0 : level ? 1000 * scene.radius : 1.6F * scene.radius;
  frame.reach = level ? TRACER_FAR : tracer_largest(camera.eye()) * 2 + 4 * scene.radius;
  frame.metres_per_unit = light.figure("horizon_elevation") ? shot.metres_per_unit : 0;
  frame.root = scene.root;
  frame.bounces = 12;
  return frame;
}

void Progression::restart(int height, int wanted) {
  if (height != height_) rows_per_second_ = 0;
  height_ = height;
  wanted_ = wanted;
  samples_ = row_ = 0;
}

void Progression::first_sample(Tracer& tracer) {
  tracer.add_samples(0, height_, 0, 1);
  samples_ = 1;
}

bool Progression::advance(Tracer& tracer, double seconds) {
  using Clock = std::chrono::steady_clock;
  const int before = samples_;
  const auto start = Clock::now();
  for (double spent = 0; !done() && spent < 0.7 * seconds;) {
    const double affordable = std::max(rows_per_second_ * (seconds - spent), 8.0);
    if (row_ == 0)
      batch_ = static_cast<int>(
          std::clamp(affordable / height_, 1.0, 1.0 * std::min(wanted_ - samples_, samples_ + 1)));
    // Rows of sky are far quicker than those below them, so a slice is kept short.
    const int rows = static_cast<int>(
        affordable >= height_ * batch_
            ? height_ - row_
            : std::min({affordable / batch_ / 2 + 4, height_ / 8.0 + 8, 1.0 * (height_ - row_)}));
    tracer.add_samples(row_, row_ + rows, samples_, batch_);
    const double now = std::chrono::duration<double>(Clock::now() - start).count();
    rows_per_second_ = std::min(rows * batch_ / (now - spent + 1e-6), 4 * rows_per_second_ + 8 / seconds);
    spent = now;
    row_ = (row_ + rows) % height_;
    if (row_ == 0) samples_ += batch_;
  }
  return samples_ > before;
}

}  // namespace welkin::tracer
