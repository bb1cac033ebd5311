#include "sums/steps.hpp"

#include <format>

#include "daylight/all_weather.hpp"
#include "models/models.hpp"
#include "models/perez/daylight_sky.hpp"
#include "models/prepare.hpp"
#include "numerics/angles.hpp"
#include "parameters/setting.hpp"
#include "sun/day.hpp"
#include "system/threads.hpp"
#include "welkin/error.hpp"

namespace welkin::core {
namespace {

constexpr size_t kMostRecords = 600000;  // a year of minutes, or 68 years of hours

struct Interval {
  const Record* record;
  Stretch time;
};

std::vector<Interval> intervals_of(const Weather& weather, const welkin_period* period) {
  std::vector<Interval> intervals;
  if (!period) {
    for (const Record& record : weather.records)
      intervals.push_back({&record, {record.start, record.start + weather.record_seconds}});
    return intervals;
  }
  if (valid_time(period->until) <= valid_time(period->from))
    throw Error("`until` must be later than the period's start");
  if ((period->until - period->from) / weather.record_seconds > kMostRecords)
    throw Error(std::format("the period spans over {} records", kMostRecords));
  for (double from = period->from; from < period->until;) {
    const Weather::Found found = weather.find(from);
    const double until = std::min(found.start + weather.record_seconds, period->until);
    // A leap day that the file lacks adds nothing, so that any whole year has the file's total.
    if (found.record) {
      intervals.push_back({found.record, {from, until}});
    } else if (!found.leap_day) {
      weather.check_covers(from);
    }
    from = until;
  }
  return intervals;
}

Vector3 grey(double value) { return {value, value, value}; }

class StepMaker {
 public:
  StepMaker(const welkin_params& params, Quantity quantity)
      : params_(params),
        quantity_(quantity),
        site_(site_of(params)),
        north_(radians(params[param::north])),
        albedo_(ground_rgb(params)) {
    if (quantity == Quantity::kSolar) albedo_ = grey(welkin_luminance(narrowed(albedo_)));
  }

  void fill(Step& step, const Interval& interval, SunTrack& track) const {
    const auto sunlit = sunlit_part(site_, track, interval.time);
    const double time = sunlit.value_or(interval.time).middle();
    const SunPlace sun = sun_place(sun_from(site_, track(time), time), params_);
    const Record& record = *interval.record;
    const Irradiance light{sunlit ? known(record.dni) : 0, known(record.dhi), record.dew_point};
    Daylight daylight = all_weather_daylight(light, sun);
    if (quantity_ == Quantity::kSolar) daylight = {daylight.shape, 0, light.dhi, light.dni};

    Built built;
    built.sky.layout_version = WELKIN_LAYOUT_VERSION;
    store(kIdentity, built.sky.sky_from_world);
    set_daylight_sky(built, daylight, sun);
    step.sky = built.sky;
    orient(step.sky, kIdentity, north_ + sun.azimuth);
    turn_perez_sky(step.sky, params_, sun);

    step.hours = interval.time.length() / kSecondsPerHour;
    step.sun_elevation = std::max(sun.elevation, 0.0);
    step.sun_azimuth = north_ + sun.azimuth;
    step.sun_radius = sun.radius;
    step.direct = quantity_ == Quantity::kSolar || light.dni == 0 ? grey(light.dni)
                                                                  : rgb_of(daylight_beam(daylight, sun));
    step.diffuse = daylight.diffuse_lux;
    for (size_t c = 0; c < 3; ++c)
      step.ground[c] =
          albedo_[c] / kPi * (built.skylight.irradiance[c] + step.direct[c] * std::sin(step.sun_elevation));
  }

 private:
  const welkin_params& params_;
  Quantity quantity_;
  Site site_;
  double north_;
  Vector3 albedo_;
};

}  // namespace

Steps steps_of(const welkin_params& params, const welkin_period* period, Quantity quantity) {
  const std::vector<Interval> intervals = intervals_of(required_weather(params), period);
  Steps steps{intervals.size(), {}};
  for (size_t i = 0; i < intervals.size(); ++i) {
    if (intervals[i].record->dni > 0 || intervals[i].record->dhi > 0) steps.lit.emplace_back().column = i;
  }
  const StepMaker maker(params, quantity);
  parallel_ranges(steps.lit.size(), 128, [&](size_t first, size_t end) {
    SunTrack track;
    for (size_t i = first; i < end; ++i) maker.fill(steps.lit[i], intervals[steps.lit[i].column], track);
  });
  return steps;
}

}  // namespace welkin::core
