#include "weather/audit.hpp"

#include <complex>
#include <format>

#include "numerics/angles.hpp"
#include "text/text.hpp"

namespace welkin::core {
namespace {

// How the records' light lies against their sun.
struct Daily {
  // Sums of unit vectors at the sun's hour angle, over the lit records and over those with the sun up.
  std::complex<double> lit, sun_up;
  double light = 0, night_light = 0;  // DNI + DHI
  int first_night_line = 0;
  bool dark_by_day = false;
};

// A wrong site or zone moves the light: it leaves hours of the day dark as it lights hours of the night.
// Where the days are whole, light at night is left over from a sensor or a filter, and says nothing of the
// site.
Daily daily_pattern(const Weather& weather) {
  constexpr double kDim = 3;  // W/m2, which any sky exceeds in the day
  const double clear_of_horizon = std::sin(radians(8)), latitude = radians(weather.site.latitude);
  SunTrack track;
  Daily daily;
  std::complex<double> lit_at_night;
  int by_day = 0, dark_by_day = 0;
  for (const Record& record : weather.records) {
    if (is_incomplete(record)) continue;
    const double middle = record.start + weather.record_seconds / 2.0, sum = record.dni + record.dhi;
    const Ephemeris sun = track(middle);
    const std::complex<double> hour = std::polar(1.0, hour_angle(sun, weather.site, middle));
    const double height = std::sin(latitude) * std::sin(sun.declination) +
                          std::cos(latitude) * std::cos(sun.declination) * hour.real();
    const double lit = std::min((record.dhi + record.dni * std::max(height, 0.0)) / kDim, 1.0);
    const bool night = height < -clear_of_horizon;
    (night ? lit_at_night : daily.lit) += lit * hour;
    daily.light += sum;
    if (height > 0) daily.sun_up += hour;
    if (height > clear_of_horizon) {
      ++by_day;
      dark_by_day += record.dhi < kDim ? 1 : 0;
    } else if (night && sum > 0) {
      daily.night_light += sum;
      if (daily.first_night_line == 0) daily.first_night_line = record.line;
    }
  }
  daily.dark_by_day = 100 * dark_by_day >= by_day && std::abs(lit_at_night) > 0;
  if (daily.dark_by_day) daily.lit += lit_at_night;
  return daily;
}

// Clouds move the light towards morning or afternoon, but not its first and last hours. So the lit records
// count alike, and their mean hour angle, less that of the sunlit ones, is how far the clock is from the sun.
double hours_behind(const Weather& weather, const Daily& daily) {
  const auto count = static_cast<double>(weather.records.size());
  const double days = count * weather.record_seconds / kSecondsPerDay;
  if (days < 1 || std::min(std::abs(daily.lit), std::abs(daily.sun_up)) < 0.1 * count) return 0;
  const double hours = std::arg(daily.lit / daily.sun_up) * 12 / kPi;
  // Whole hours can be half an hour off centre on any day, which a season averages out.
  return std::abs(hours) > (days > 90 ? 0.6 : 0.8) ? hours : 0;
}

std::string disagreement(const Weather& weather) {
  const Daily daily = daily_pattern(weather);
  if (const double hours = hours_behind(weather, daily); hours != 0) {
    return std::format(
        "its light and its sun disagree: the light comes {:.1f} h {} than the sun does at longitude {} in "
        "UTC{:+g}, so its time zone is probably wrong",
        std::abs(hours), hours > 0 ? "later" : "earlier", weather.site.longitude,
        weather.utc_offset / kSecondsPerHour);
  }
  if (daily.night_light <= 0.005 * daily.light) return "";
  const double percent = 100 * daily.night_light / daily.light;
  if (daily.dark_by_day) {
    return std::format(
        "its light and its sun disagree: {:.1f} % of the light comes at night and hours of the day are dark, "
        "so "
        "its latitude, longitude or time zone is probably wrong",
        percent);
  }
  return std::format(
      "{:.1f} % of its light is left in night records, first on line {}; skies leave it out, and sums keep "
      "only "
      "its DHI",
      percent, daily.first_night_line);
}

std::string missing_values(const Weather& weather) {
  const auto count = std::ranges::count_if(weather.records, is_incomplete);
  if (count == 0) return "";
  return std::format(
      "DNI or DHI is missing from {} of its records, first on line {}, and sums leave those values out",
      count, std::ranges::find_if(weather.records, is_incomplete)->line);
}

// Between two records, other than at midnight, where a period or a month may end, and over a night that is
// left out.
std::string gaps(const Weather& weather) {
  const auto before = std::ranges::adjacent_find(weather.records, [&](const Record& a, const Record& b) {
    const bool follows =
        (a.second + weather.record_seconds) % 86400 == b.second && (b.second == 0 || a.day == b.day);
    const double after = a.start + 1.5 * weather.record_seconds,
                 before_next = b.start - 0.5 * weather.record_seconds;
    const auto left_out = [&](double time) {
      return !weather.find(time).record && weather.is_night_between_records(time);
    };
    return !follows && !(left_out(after) && left_out(before_next));
  });
  return before == weather.records.end()
             ? ""
             : std::format("records are missing or out of order after line {}", before->line);
}

// A period may end on a leap day, which its count takes for 1 March.
std::string missing_days(const Weather& weather) {
  const double days = static_cast<double>(weather.records.size()) * weather.record_seconds / kSecondsPerDay;
  if (days >= weather.promised_days - 1) return "";
  return std::format("it holds {:.4g} of the {} days that its DATA PERIODS line names", days,
                     weather.promised_days);
}

}  // namespace

double hours_behind_sun(const Weather& weather) { return hours_behind(weather, daily_pattern(weather)); }

std::string audit(const Weather& weather) {
  std::vector<std::string> faults{disagreement(weather), missing_values(weather), gaps(weather),
                                  missing_days(weather)};
  std::erase(faults, "");
  return faults.empty() ? "" : std::format("{}: {}", text::shown(weather.path), text::joined(faults, "; "));
}

}  // namespace welkin::core
