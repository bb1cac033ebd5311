#include "sun/refraction.hpp"

#include <cmath>

#include "numerics/angles.hpp"

namespace welkin::core {
namespace {

// Saemundsson's formula for 1010 hPa and 10 C, as in Reda and Andreas 2004. They cut it off at sunset, which
// makes the sun jump by 0.6 degrees; here it fades out over the next few degrees.
double refraction(double elevation, double altitude) {
  constexpr double kSunset = -0.83337, kGone = -5, kPressureHeight = 8400;
  const double e = std::max(elevation, kSunset);
  return std::max(1.02 / (60 * std::tan(radians(e + 10.3 / (e + 5.11)))), 0.0) *
         smooth_step(kGone, kSunset, elevation) * std::exp(-altitude / kPressureHeight);
}

}  // namespace

double apparent_elevation(double true_elevation, double altitude) {
  return true_elevation + refraction(true_elevation, altitude);
}

double true_elevation(double apparent_elevation, double altitude) {
  double elevation = apparent_elevation;
  for (int i = 0; i < 12; ++i) elevation = apparent_elevation - refraction(elevation, altitude);
  return elevation;
}

}  // namespace welkin::core
