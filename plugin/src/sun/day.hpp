// When the sun is up.
#pragma once

#include <optional>

#include "sun/position.hpp"

namespace welkin::core {

// The events within twelve hours of the solar noon that is nearest to `time`.
welkin_day day_around(const Site& site, double time);

struct Stretch {
  double from, until;

  [[nodiscard]] double length() const { return until - from; }
  [[nodiscard]] double middle() const { return (from + until) / 2; }
};

// The longest part of an interval in which the sun's centre is seen above the horizon. The interval is an
// hour or less.
std::optional<Stretch> sunlit_part(const Site& site, SunTrack& track, const Stretch& interval);

}  // namespace welkin::core
