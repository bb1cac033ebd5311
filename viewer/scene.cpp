#include "scene.hpp"

#include <algorithm>
#include <chrono>

#include "welkin/files.h"

namespace welkin::viewer {

Scene::Scene(const Params& params, Canvas& canvas) : canvas_(canvas), params_(params), light_(params) {
  view_.projection = WELKIN_PERSPECTIVE;
  view_.parts = WELKIN_SUN_AND_SKY;
  view_.field_of_view = 68;
  // The sun starts right of centre, clear of the panel, with the horizon low in the picture.
  view_.azimuth =
      static_cast<float>(light_.figure("sun_azimuth").value_or(198) + std::stod(params.get("north"))) - 18;
  view_.elevation = 24;
}

// A device that fails is dropped, and the work done again on the CPU.
template <class Work>
void Scene::timed(Work&& work) {
  const auto start = std::chrono::steady_clock::now();
  try {
    work();
  } catch (const Error& error) {
    if (!canvas_.device() ||
        (error.status() != WELKIN_DEVICE_ERROR && error.status() != WELKIN_OUT_OF_MEMORY))
      throw;
    canvas_.fall_back_to_cpu(error);
    work();
  }
  pending_milliseconds_ +=
      std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void Scene::change(Params params) {
  try {
    const char* warning = nullptr;
    check(welkin_params_read_files(params.handle(), &warning));
    message_ = warning;
    timed([&] {
      canvas_.acquire();
      light_ = Light(params, &light_, canvas_.device());
    });
    params_ = params;
    stale_ = true;
  } catch (const Error& error) {
    message_ = error.what();
  }
}

void Scene::turn(float azimuth, float elevation) {
  view_.azimuth += azimuth;
  view_.elevation = std::clamp(view_.elevation + elevation, -90.0F, 90.0F);
  stale_ = true;
}

void Scene::zoom(float factor) {
  view_.field_of_view = std::clamp(view_.field_of_view * factor, 1.0F, 130.0F);
  stale_ = true;
}

void Scene::refresh(Size size) {
  if (size.width < 1 || size.height < 1 || (!stale_ && size == Size{view_.width, view_.height})) return;
  view_.width = size.width;
  view_.height = size.height;
  timed([&] { canvas_.draw(light_, view_); });
  frame_milliseconds_ = std::exchange(pending_milliseconds_, 0);
  stale_ = false;
}

}  // namespace welkin::viewer
