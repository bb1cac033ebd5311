#pragma once

#include <algorithm>
#include <cmath>

namespace welkin::core {

// The luminance that fills a sensor at this EV100 (ISO 12232's saturation-based speed) becomes a pixel of 1.
inline constexpr double kSaturationLuminance = 1.2;
inline double luminance_per_unit(double ev100) { return kSaturationLuminance * std::exp2(ev100); }

// Meters so that the sky is a middle tone and sunlit white a little over 1. Like the eye it adapts only in
// part to dusk, and not at all below moonlight, so that evening looks dim and night black. A map, whose scale
// is arbitrary, is not `absolute` and is always fully adapted to.
inline double auto_exposure(double mean_sky_luminance, double direct_horizontal_lux, bool absolute) {
  double white = 2.4 * mean_sky_luminance + 0.11 * direct_horizontal_lux;
  if (absolute) {
    white = std::hypot(white, 0.004);
    white *= std::pow(1 + 300 / white, 0.14);
  }
  return white > 0 ? std::clamp(std::log2(white / kSaturationLuminance), -30.0, 40.0) : 0.0;
}

}  // namespace welkin::core
