#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

namespace welkin::core {

inline constexpr double kPi = std::numbers::pi;

constexpr double radians(double angle) { return angle * (kPi / 180); }
constexpr double degrees(double angle) { return angle * (180 / kPi); }

// From 0 to 360.
inline double wrapped_degrees(double angle) { return angle - 360 * std::floor(angle / 360); }

// 0 at `from`, 1 at `to`, with no kink at either.
constexpr double smooth_step(double from, double to, double x) {
  const double t = std::clamp((x - from) / (to - from), 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

}  // namespace welkin::core
