#include "spectra/colour_space.hpp"

#include <complex>

#include "numerics/angles.hpp"
#include "spectra/curves.hpp"

namespace welkin::core {
namespace {

Vector3 unit_xyz(Chromaticity c) { return {c.x / c.y, 1, (1 - c.x - c.y) / c.y}; }

Matrix3 xyz_from_rgb(const ColourSpace& space) {
  const auto xyz = [](Chromaticity c) { return Vector3{c.x, c.y, 1 - c.x - c.y}; };
  const Matrix3 primaries = transposed({xyz(space.red), xyz(space.green), xyz(space.blue)});
  return times(primaries, diagonal(times(inverse(primaries), unit_xyz(space.white))));
}

Chromaticity black_body(double kelvin) {
  constexpr double kSecondRadiationConstant = 1.4388e7;  // nm K
  const Vector3 xyz = xyz_of(curve_of([&](double nm) {
    return std::pow(560 / nm, 5) / std::expm1(kSecondRadiationConstant / (nm * kelvin));
  }));
  const double sum = xyz[0] + xyz[1] + xyz[2];
  return {xyz[0] / sum, xyz[1] / sum};
}

// The CIE daylight locus (CIE 015).
Chromaticity daylight(double kelvin) {
  const double k = 1000 / kelvin;
  const double x = kelvin <= 7000 ? 0.244063 + k * (0.09911 + k * (2.9678 - k * 4.6070))
                                  : 0.237040 + k * (0.24748 + k * (1.9018 - k * 2.0064));
  return {x, -3 * x * x + 2.87 * x - 0.275};
}

}  // namespace

ColourSpace colour_space_named(std::string_view name) {
  constexpr Chromaticity kD65{0.3127, 0.3290};
  if (name == "rec2020") return {{0.708, 0.292}, {0.170, 0.797}, {0.131, 0.046}, kD65};
  if (name == "acescg") return {{0.713, 0.293}, {0.165, 0.830}, {0.128, 0.044}, {0.32168, 0.33767}};
  return {{0.64, 0.33}, {0.30, 0.60}, {0.15, 0.06}, kD65};
}

Matrix3 conversion(const ColourSpace& from, const ColourSpace& to,
                   std::optional<Chromaticity> seen_as_white) {
  constexpr Matrix3 kCones{{{0.8951, 0.2664, -0.1614}, {-0.7502, 1.7135, 0.0367}, {0.0389, -0.0685, 1.0296}}};
  const Vector3 before = times(kCones, unit_xyz(seen_as_white.value_or(from.white))),
                after = times(kCones, unit_xyz(to.white));
  const Matrix3 adapt =
      times(inverse(kCones),
            times(diagonal({after[0] / before[0], after[1] / before[1], after[2] / before[2]}), kCones));
  Matrix3 result = times(inverse(xyz_from_rgb(to)), times(adapt, xyz_from_rgb(from)));
  // Rounding must not leak a bright channel into a black one.
  for (Vector3& row : result) {
    for (double& value : row) value = std::abs(value) < 1e-12 ? 0 : value;
  }
  return result;
}

// The black body that is nearest in CIE 1960's uv plane, by a ternary search over reciprocal megakelvins.
double colour_temperature(const Vector3& xyz) {
  const auto uv = [](const Vector3& c) { return std::complex(4 * c[0], 6 * c[1]) / dot(c, {1, 15, 3}); };
  const auto distance = [&](double mired) {
    return std::abs(uv(xyz) - uv(unit_xyz(black_body(1e6 / mired))));
  };
  double low = 9, high = 1010;
  for (int i = 0; i < 22; ++i) {
    const double a = std::lerp(low, high, 0.45), b = std::lerp(low, high, 0.55);
    distance(a) < distance(b) ? high = b : low = a;
  }
  return low >= 10 && high <= 1000 && distance(low) < 0.05 ? 2e6 / (low + high) : 0;
}

Chromaticity white_of_temperature(double kelvin) {
  if (kelvin >= 5000) return daylight(kelvin);
  const Chromaticity warm = black_body(kelvin), cool = daylight(std::max(kelvin, 4000.0));
  const double t = smooth_step(4000, 5000, kelvin);
  return {std::lerp(warm.x, cool.x, t), std::lerp(warm.y, cool.y, t)};
}

}  // namespace welkin::core
