// When the sun is up.
#pragma once

#include <optional>

#include "sun/position.hpp"

namespace welkin::core {

// The events within twelve hours of the solar noon that is nearest to `time`.
welkin_day day_around(const Site& site, double time);

// The middle of the longest stretch of an interval in which the sun's centre is seen above the horizon. The
// interval is an hour or less.
std::optional<double> middle_of_sunlight(const Site& site, SunTrack& track, double from, double until);

}  // namespace welkin::core
