// Spectra at every whole nanometre, as the table buffer holds them, and their colours.
#pragma once

#include <array>

#include "kernels/colour.h"
#include "numerics/matrix.hpp"
#include "welkin/welkin.h"

namespace welkin::core {

using Curve = std::array<float, WELKIN_CURVE_SIZE>;
inline constexpr size_t kWavelengths = WELKIN_WAVELENGTHS;

constexpr double wavelength_of(size_t index) { return WELKIN_FIRST_WAVELENGTH + static_cast<double>(index); }

template <class Function>
Curve curve_of(Function&& of_nm) {
  Curve curve{};
  for (size_t i = 0; i < kWavelengths; ++i) curve[i] = static_cast<float>(of_nm(wavelength_of(i)));
  return curve;
}

Curve product(const Curve& a, const Curve& b);
Curve mix(const std::array<Curve, 3>& curves, const Vector3& weights);

const std::array<Curve, 3>& observer();
const std::array<Curve, 3>& daylight_basis();

// Photometric: lux from W/(m2 nm).
Vector3 xyz_of(const Curve& spectrum);
Vector3 rgb_of(const Curve& spectrum);

// Lights whose colours are exactly the Rec.709 primaries, and whose sum is D65.
const std::array<Curve, 3>& primary_lights();
// A smooth reflectance from 0 to 1 that has this colour under D65; flat for a grey.
Curve reflectance_of(const Vector3& rgb);

}  // namespace welkin::core
