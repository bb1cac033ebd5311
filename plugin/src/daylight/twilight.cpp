#include "daylight/twilight.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "sun/refraction.hpp"

namespace welkin::core {
namespace {

// Lux on the ground under a clear sky, at each whole degree of the sun's true depression: the fit of the
// Explanatory Supplement to the Astronomical Almanac to the measurements of Brown 1952.
constexpr std::array kMeasuredLux{759.0,   405.0,   189.0,   79.1,   29.9,    10.4,    3.41,
                                  1.09,    0.348,   0.116,   0.0421, 0.0171,  0.00806, 0.00456,
                                  0.00292, 0.00202, 0.00144, 0.001,  0.000645};

}  // namespace

// The light falls nearly exponentially between rows. What is left in the last row is the night sky's own, and
// not the sun's, so it is taken off.
double twilight_lux(double depression) {
  const double degrees_down = std::max(-true_elevation(-depression, 0), 0.0);
  const auto row = static_cast<size_t>(degrees_down);
  if (row + 1 >= kMeasuredLux.size()) return 0;
  const double fall = kMeasuredLux[row + 1] / kMeasuredLux[row];
  return kMeasuredLux[row] * std::pow(fall, degrees_down - static_cast<double>(row)) - kMeasuredLux.back();
}

}  // namespace welkin::core
