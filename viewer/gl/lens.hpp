// How the picture maps to directions.
#pragma once

#include <optional>

#include "gl/style.hpp"
#include "tracer/scene.hpp"
#include "welkin/welkin.h"

namespace welkin::viewer {

enum class View { kPerspective, kFisheye, kLatLong, kScene };

struct Lens {
  View view = View::kPerspective;
  tracer::Camera camera;
  Rect rect;  // in the window

  // With the largest rectangle of its own shape that the area holds.
  static Lens fitted(View view, const tracer::Camera& camera, const Rect& area);

  [[nodiscard]] bool has_camera() const { return view == View::kPerspective || view == View::kScene; }
  [[nodiscard]] int projection() const {
    return has_camera() ? WELKIN_PERSPECTIVE : view == View::kFisheye ? WELKIN_FISHEYE : WELKIN_LATLONG;
  }

  // A unit vector. Outside the picture it runs on smoothly, for a sun that is dragged there.
  [[nodiscard]] welkin_vec3 direction_at(ImVec2 point) const;
  // Nothing for a direction behind the camera, or well under a fisheye's horizon.
  [[nodiscard]] std::optional<ImVec2> point_of(welkin_vec3 direction) const;
};

// Degrees.
inline welkin_vec3 towards(double elevation, double azimuth) {
  return welkin_direction_at(static_cast<float>((90 - elevation) / 360), static_cast<float>(azimuth / 360));
}
inline float elevation_of(welkin_vec3 d) { return 360 * welkin_atan2_turns(d.z, welkin_off_axis(d)); }
inline float azimuth_of(welkin_vec3 d) { return 360 * welkin_fraction(welkin_atan2_turns(d.x, d.y)); }

}  // namespace welkin::viewer
