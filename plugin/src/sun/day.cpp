#include "sun/day.hpp"

#include <limits>
#include <vector>

#include "numerics/angles.hpp"

namespace welkin::core {
namespace {

// Where a smooth function is positive, from its values at the ends of `steps` equal steps.
template <class Function>
std::vector<Stretch> positive_stretches(Function&& height, double from, double until, int steps) {
  std::vector<Stretch> stretches;
  double before = height(from);
  if (before > 0) stretches.push_back({from, until});
  for (int step = 1; step <= steps; ++step) {
    const double now = height(std::lerp(from, until, 1.0 * step / steps));
    if ((now > 0) != (before > 0)) {
      const double crossing = std::lerp(from, until, (step - now / (now - before)) / steps);
      now > 0 ? stretches.push_back({crossing, until}) : void(stretches.back().until = crossing);
    }
    before = now;
  }
  return stretches;
}

}  // namespace

welkin_day day_around(const Site& site, double time) {
  SunTrack track;
  welkin_day day{};
  day.noon = time;
  for (int i = 0; i < 3; ++i)
    day.noon -= hour_angle(track(day.noon), site, day.noon) / (2 * kPi) * kSecondsPerDay;
  day.noon_elevation = sun_from(site, day.noon).elevation;

  // Near a pole the sun's drift in declination outweighs its daily round, so the whole day is searched.
  const double from = day.noon - kSecondsPerDay / 2, until = day.noon + kSecondsPerDay / 2;
  const auto hours_above = [&](double elevation, double& rise, double& set) {
    rise = set = std::numeric_limits<double>::quiet_NaN();
    double seconds = 0;
    for (const Stretch& up :
         positive_stretches([&](double t) { return sun_from(site, track(t), t).true_elevation - elevation; },
                            from, until, 288)) {
      if (up.from != from) rise = up.from;
      if (up.until != until) set = up.until;
      seconds += up.until - up.from;
    }
    return seconds / kSecondsPerHour;
  };
  day.daylight_hours = hours_above(-0.8333, day.sunrise, day.sunset);
  for (int i = 0; i < 3; ++i) hours_above(-6 * (i + 1), day.dawn[i], day.dusk[i]);
  return day;
}

std::optional<Stretch> sunlit_part(const Site& site, SunTrack& track, const Stretch& interval) {
  const auto elevation = [&](double t) { return sun_from(site, track(t), t).elevation; };
  // The sun moves 7.5 degrees in half an hour.
  if (const double height = elevation(interval.middle());
      std::abs(height) > 8.5 * interval.length() / kSecondsPerHour)
    return height > 0 ? std::optional(interval) : std::nullopt;
  const auto stretches = positive_stretches(elevation, interval.from, interval.until, 6);
  if (stretches.empty()) return std::nullopt;
  return std::ranges::max(stretches, {}, &Stretch::length);
}

}  // namespace welkin::core
