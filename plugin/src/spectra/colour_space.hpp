// RGB spaces and white balance, for images.
#pragma once

#include <optional>
#include <string_view>

#include "numerics/matrix.hpp"
#include "welkin/welkin.h"

namespace welkin::core {

struct Chromaticity {
  double x, y;
};

struct ColourSpace {
  Chromaticity red, green, blue, white;
};

WELKIN_API ColourSpace colour_space_named(std::string_view name);

// From one space to another, by Bradford's adaptation. `seen_as_white` becomes the white of `to`; by default
// it is the white of `from`.
WELKIN_API Matrix3 conversion(const ColourSpace& from, const ColourSpace& to,
                              std::optional<Chromaticity> seen_as_white = {});

// Daylight from 5000 K up, a black body up to 4000 K, and a blend between.
Chromaticity white_of_temperature(double kelvin);

}  // namespace welkin::core
