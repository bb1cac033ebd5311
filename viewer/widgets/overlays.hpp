// What is drawn over the picture, into the current ImGui window.
#pragma once

#include <span>

#include "document/sun_path.hpp"
#include "gl/lens.hpp"

namespace welkin::viewer {

// `north` is where it lies in the scene.
void draw_compass(const Lens& lens, double north, double horizon_elevation);
void draw_sun_path(const Lens& lens, const SunPath& path);
void draw_sun_handle(ImVec2 at, bool lit);
// Returns the place that it takes.
Rect draw_false_colour_legend(const Rect& area, double luminance_per_unit);

// The card in the picture's corner: the light on the ground and, given a colour, what is under the cursor. It
// has a spectrum where that is the sky itself. It takes the first corner that leaves `keep_clear` uncovered.
struct Reading {
  welkin_vec3 direction, xyz;
  bool is_sky;
};
void draw_meter(const Rect& area, const Light& light, double north, const std::optional<Reading>& reading,
                std::span<const Rect> keep_clear);

}  // namespace welkin::viewer
