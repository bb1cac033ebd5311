#include "gl/lens.hpp"

#include <algorithm>
#include <cmath>

namespace welkin::viewer {
namespace {

// Its rows are right, up and forward.
tracer_transform axes_of(const tracer::Camera& camera) {
  const welkin_vec3 right = towards(0, camera.azimuth + 90);
  return {right, tracer_cross(right, camera.forward()), camera.forward(), {}};
}

float focal_length(const Lens& lens) {
  return lens.rect.height / 2 / std::tan(lens.camera.field_of_view * WELKIN_PI / 360);
}

}  // namespace

Lens Lens::fitted(View view, const tracer::Camera& camera, const Rect& area) {
  Lens lens{view, camera, area};
  if (lens.has_camera()) return lens;
  const float aspect = view == View::kFisheye ? 1 : 2, margin = view == View::kFisheye ? em(3.4F) : 0;
  const float height =
      std::max(std::floor(std::min(area.height - margin, (area.width - margin) / aspect)), 1.0F);
  // Off centre, away from the corner where the meter is.
  const float spare_width = area.width - aspect * height, spare_height = area.height - height;
  lens.rect = {area.left + std::floor(std::max((spare_width - em(15)) / 2, margin / 2)),
               area.top + std::floor(view == View::kFisheye ? spare_height / 2 : spare_height / 8),
               aspect * height, height};
  return lens;
}

welkin_vec3 Lens::direction_at(ImVec2 point) const {
  const float right = point.x - rect.at(0.5F, 0.5F).x, up = rect.at(0.5F, 0.5F).y - point.y;
  if (view == View::kLatLong)
    return towards(std::clamp(180 * up / rect.height, -90.0F, 90.0F), 180 + 360 * right / rect.width);
  if (view == View::kFisheye)
    return towards(std::max(90 - 180 * std::hypot(right, up) / rect.height, -90.0F),
                   azimuth_of({-right, up, 0}));
  const tracer_transform axes = axes_of(camera);
  return welkin_unit(axes.x * right + axes.y * up + axes.z * focal_length(*this));
}

std::optional<ImVec2> Lens::point_of(welkin_vec3 direction) const {
  const float elevation = elevation_of(direction), azimuth = azimuth_of(direction);
  if (view == View::kLatLong) return rect.at(azimuth / 360, 0.5F - elevation / 180);
  if (view == View::kFisheye) {
    const welkin_vec3 out = towards(0, azimuth) * (0.5F - elevation / 180);
    return elevation < -19 ? std::nullopt : std::optional(rect.at(0.5F - out.x, 0.5F - out.y));
  }
  const welkin_vec3 seen = tracer_turned(axes_of(camera), direction);
  if (seen.z < 0.05F) return std::nullopt;
  const float scale = focal_length(*this) / seen.z;
  return ImVec2(rect.at(0.5F, 0.5F).x + scale * seen.x, rect.at(0.5F, 0.5F).y - scale * seen.y);
}

}  // namespace welkin::viewer
