#include "gl/pane.hpp"

#include <bit>
#include <cmath>

#include "gl/stopwatch.hpp"

namespace welkin::viewer {
namespace {

// The shared types have no padding, and equal bits are what makes two pictures the same.
template <class T>
bool same_bits(const T& a, const T& b) {
  using Words = std::array<uint32_t, sizeof(T) / 4>;
  return std::bit_cast<Words>(a) == std::bit_cast<Words>(b);
}

bool same_light(const Light& a, const Light& b) {
  const auto data = [](const Light& light) {
    return static_cast<const Sky*>(welkin_sky_data(light.handle(), nullptr));
  };
  return welkin_sky_tables(a.handle(), nullptr) == welkin_sky_tables(b.handle(), nullptr) &&
         same_bits(*data(a), *data(b));
}

// Exposure and false colour need no new samples.
bool same_paths(const TracerFrame& frame, const TracerFrame& b) {
  TracerFrame a = frame;
  std::ranges::copy(b.view.pixel_from_rgb, a.view.pixel_from_rgb);
  a.view.false_colour = b.view.false_colour;
  return same_bits(a, b);
}

Size divided(Size size, int divisor) {
  return {(size.width + divisor - 1) / divisor, (size.height + divisor - 1) / divisor};
}

welkin_view view_of(const Subject& subject, int divisor) {
  const tracer::Camera& camera = subject.lens.camera;
  const Size size = divided(subject.pixels, divisor);
  welkin_view view{subject.lens.projection(),
                   size.width,
                   size.height,
                   WELKIN_SUN_AND_SKY,
                   0,
                   camera.azimuth,
                   camera.elevation,
                   camera.field_of_view,
                   subject.false_colour};
  view.height = welkin_view_height(&view);
  return view;
}

TracerFrame frame_of(const Subject& subject, const Light& light, int divisor) {
  tracer::Shot shot = subject.shot;
  shot.camera = subject.lens.camera;
  shot.width = divided(subject.pixels, divisor).width;
  shot.height = divided(subject.pixels, divisor).height;
  shot.false_colour = subject.false_colour;
  return tracer::frame_of(*subject.scene, light, shot);
}

}  // namespace

int Pane::divisor_for(Size pixels, double seconds) const {
  return std::clamp(static_cast<int>(std::ceil(
                        std::sqrt(seconds_per_pixel_[tracing_] * pixels.width * pixels.height / seconds))),
                    1, 16);
}

void Pane::refresh(Display& display, const Light& light, const Subject& subject, bool hurried,
                   double seconds) {
  const bool tracing = subject.lens.view == View::kScene;
  // Until a first pass is whole there are no samples to show in another way, so that too starts afresh.
  const auto same_trace = progression_.samples() > 0 ? same_paths : same_bits<TracerFrame>;
  const bool changed =
      !light_ || tracing != tracing_ ||
      (tracing ? subject.scene != scene_ || !same_light(light, *light_) ||
                     !same_trace(frame_of(subject, light, divisor_), frame_)
               : light.handle() != light_->handle() || !same_bits(view_of(subject, divisor_), view_));
  tracing_ = tracing;
  const int divisor = changed && (hurried || tracing) ? divisor_for(subject.pixels, seconds)
                      : hurried                       ? divisor_
                                                      : 1;
  const bool afresh = changed || divisor != divisor_;
  divisor_ = divisor;
  display.run([&] {
    if (!tracing && afresh) draw_sky(display, light, subject);
    if (!tracing) return;
    if (change_tracer(display.device()) || afresh)
      progression_.restart(divided(subject.pixels, divisor).height, divisor > 1 ? 1 : subject.samples);
    trace(display, light, subject, changed ? 0 : seconds);
  });
  light_ = light;
}

// A device may take seconds to build the kernels, and the CPU stands in meanwhile. Returns whether there is a
// new tracer.
bool Pane::change_tracer(const Device& device) {
  if (building_.valid() && building_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    auto built = std::move(building_);
    if (device) {
      tracer_ = built.get();
      return on_device_ = true;
    }
  }
  if (tracer_ && (device || !on_device_)) return false;
  if (device) building_ = std::async(std::launch::async, tracer::make_tracer, device);
  tracer_ = tracer::make_tracer(nullptr);
  on_device_ = false;
  return true;
}

void Pane::draw_sky(Display& display, const Light& light, const Subject& subject) {
  const bool resized = view_of(subject, divisor_).width != view_.width;
  view_ = view_of(subject, divisor_);
  welkin_device* device = display.device().get();
  const Stopwatch watch;
  canvas_.draw(
      display, {view_.width, view_.height},
      [&](cl_mem image) { check(welkin_cl_draw_display(light.handle(), device, &view_, image)); },
      [&](uint32_t* pixels) { check(welkin_draw_display(light.handle(), device, &view_, pixels)); });
  milliseconds_ = watch.milliseconds();
  if (!resized)
    seconds_per_pixel_[0] =
        std::lerp(seconds_per_pixel_[0], milliseconds_ / 1000 / view_.width / view_.height, 0.3);
}

// With no time given it takes one whole sample, so that a change shows at once.
void Pane::trace(Display& display, const Light& light, const Subject& subject, double seconds) {
  const TracerFrame frame = frame_of(subject, light, divisor_);
  const Size size{frame.view.width, frame.view.height};
  bool fresh = !same_bits(frame, frame_) && progression_.samples() > 0;
  if (fresh || progression_.fraction() == 0) tracer_->set(subject.scene, light, frame);
  frame_ = frame;
  scene_ = subject.scene;
  if (seconds == 0) {
    const Stopwatch watch;
    progression_.first_sample(*tracer_);
    milliseconds_ = watch.milliseconds();
    seconds_per_pixel_[1] =
        std::lerp(seconds_per_pixel_[1], milliseconds_ / 1000 / size.width / size.height, 0.5);
  }
  fresh |= seconds == 0 || progression_.advance(*tracer_, seconds);
  const std::function<void(cl_mem)> into_image = [&](cl_mem image) { tracer_->display(image); };
  if (fresh)
    canvas_.draw(display, size, on_device_ ? into_image : nullptr,
                 [&](uint32_t* pixels) { tracer_->display(pixels); });
}

std::optional<welkin_vec3> Pane::traced_at(float u, float v) const {
  if (!tracing_ || progression_.samples() == 0) return std::nullopt;
  const auto index = [](float fraction, int count) {
    return static_cast<size_t>(
        std::clamp(static_cast<int>(fraction * static_cast<float>(count)), 0, count - 1));
  };
  try {
    return welkin_load3(tracer_
                            ->radiance(index(v, frame_.view.height) * static_cast<size_t>(frame_.view.width) +
                                           index(u, frame_.view.width),
                                       1)
                            .data());
  } catch (const Error&) {
    return std::nullopt;  // The next refresh meets the same failure, and gives the device up.
  }
}

}  // namespace welkin::viewer
