#include "document/sun_path.hpp"

#include "document/site_clock.hpp"
#include "text/text.hpp"

namespace welkin::viewer {
namespace {

SunPath::Curve curve_of(const Params& params, double start, double step, double span) {
  std::vector<double> times(static_cast<size_t>(span / step) + 1);
  for (size_t i = 0; i < times.size(); ++i) times[i] = start + step * static_cast<double>(i);
  std::vector<welkin_sun_position> suns(times.size());
  check(welkin_sun_positions(params.handle(), times.size(), times.data(), suns.data()));
  const double north = text::number(params.get("north")).value_or(0);
  SunPath::Curve curve(suns.size());
  std::ranges::transform(suns, curve.begin(), [&](const welkin_sun_position& sun) {
    return towards(sun.elevation, sun.azimuth + north);
  });
  return curve;
}

}  // namespace

void SunPath::follow(const Params& params) {
  const LocalTime local(params);
  const std::string site = params.get("latitude") + " " + params.get("longitude") + " " +
                           params.get("weather") + " " + params.get("north") + " " +
                           std::to_string(local.offset);
  const double start = std::round(params.time() - local.second);
  if (site != site_ || start != midnight) day = curve_of(params, start, kDayStep, kDay);
  midnight = start;
  if (std::exchange(site_, site) == site) return;
  // Any year's will do: this is 21 December 2000.
  const double solstice = 977356800 - local.offset;
  year.clear();
  for (const double days : {0, 89, 182})
    year.push_back(curve_of(params, solstice + days * kDay, 3 * kDayStep, kDay));
  for (int hour = 0; hour < 24; ++hour)
    year.push_back(curve_of(params, solstice + 3600 * hour, 7 * kDay, 371 * kDay));
}

}  // namespace welkin::viewer
