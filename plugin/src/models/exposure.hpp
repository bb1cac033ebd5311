#pragma once

#include <algorithm>
#include <cmath>

namespace welkin::core {

// The luminance that fills a sensor at this EV100 (ISO 12232's saturation-based speed) becomes a pixel of 1.
inline constexpr double kSaturationLuminance = 1.2;
inline double luminance_per_unit(double ev100) { return kSaturationLuminance * std::exp2(ev100); }

// Meters so that the sky is a middle tone and sunlit white a little over 1. It is a smooth function of the
// light alone, so an animation that follows it does not flicker, and its frames can be made in any order.
//
// Like the eye it adapts only in part to dim light, and not at all below moonlight. Well below daylight the
// picture's brightness goes with the light to the power of kUnadapted. That offsets the loss of the sun's
// term, which would make the sky half as bright again by sunset; after that, dusk looks dim and night black.
// A map, whose scale is arbitrary, is not `absolute` and is always fully adapted to.
inline double auto_exposure(double mean_sky_luminance, double direct_horizontal_lux, bool absolute) {
  constexpr double kDaylight = 20000, kMoonlight = 0.0016;  // as `white`, cd/m2
  constexpr double kUnadapted = 0.16;
  double white = 2.4 * mean_sky_luminance + 0.11 * direct_horizontal_lux;
  if (absolute) {
    white = std::hypot(white, kMoonlight);
    white *= std::pow((1 + kDaylight / white) / 2, kUnadapted);
  }
  return white > 0 ? std::clamp(std::log2(white / kSaturationLuminance), -30.0, 40.0) : 0.0;
}

}  // namespace welkin::core
