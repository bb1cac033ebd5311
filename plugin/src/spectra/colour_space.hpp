// RGB spaces and white balance, for images.
#pragma once

#include <optional>
#include <string_view>

#include "kernels/colour.h"
#include "numerics/matrix.hpp"
#include "welkin/welkin.h"

namespace welkin::core {

struct Chromaticity {
  double x, y;
};

struct ColourSpace {
  Chromaticity red, green, blue, white;
};

ColourSpace colour_space_named(std::string_view name);

// From one space to another, by Bradford's adaptation. `seen_as_white` becomes the white of `to`; by default
// it is the white of `from`.
Matrix3 conversion(const ColourSpace& from, const ColourSpace& to,
                   std::optional<Chromaticity> seen_as_white = {});

// A Rec.709 colour in cd/m2 or lux as Radiance's watts: it weighs the channels differently, at 179 lm/W.
inline welkin_vec3 radiance_units(welkin_vec3 rgb) {
  return rgb *
         (welkin_luminance(rgb) / (179 * welkin_dot(rgb, {0.265074F, 0.670115F, 0.064811F}) + WELKIN_TINY));
}

// See welkin_colour_temperature.
double colour_temperature(const Vector3& xyz);

// Daylight from 5000 K up, a black body up to 4000 K, and a blend between.
Chromaticity white_of_temperature(double kelvin);

}  // namespace welkin::core
