#include "weather/audit.hpp"

#include <complex>
#include <format>

#include "numerics/angles.hpp"
#include "welkin/text.hpp"

namespace welkin::core {
namespace {

// Clouds move the light towards morning or afternoon, but not its first and last hours. So the lit records
// count alike, and their mean hour angle is how far the file's clock is from its sun.
std::string disagreement(const Weather& weather) {
  SunTrack track;
  std::complex<double> lit;
  double light = 0, at_night = 0;
  const double latitude = radians(weather.site.latitude);
  for (const Record& record : weather.records) {
    const double sum = record.dni + record.dhi, middle = record.start + weather.record_seconds / 2.0;
    if (!(sum > 0)) continue;
    const Ephemeris sun = track(middle);
    const std::complex<double> hour =
        std::polar(std::min(sum / 3, 1.0), hour_angle(sun, weather.site, middle));
    lit += hour;
    light += sum;
    const double height = std::sin(latitude) * std::sin(sun.declination) +
                          std::cos(latitude) * std::cos(sun.declination) * std::cos(std::arg(hour));
    if (height < std::sin(radians(-8))) at_night += sum;
  }
  // Whole hours can be half an hour off centre on any day, which a season averages out.
  const double hours = std::arg(lit) * 12 / kPi, records_per_day = kSecondsPerDay / weather.record_seconds;
  const double days = static_cast<double>(weather.records.size()) / records_per_day;
  if (days >= 1 && std::abs(lit) > 0.1 * days * records_per_day &&
      std::abs(hours) > (days > 90 ? 0.6 : 0.8)) {
    return std::format(
        "its light and its sun disagree: the light comes {:.1f} h {} than the sun does at longitude {} in "
        "UTC{:+g}, so its time zone is probably wrong",
        std::abs(hours), hours > 0 ? "later" : "earlier", weather.site.longitude,
        weather.utc_offset / kSecondsPerHour);
  }
  if (at_night > 0.005 * light) {
    return std::format(
        "its light and its sun disagree: {:.1f} % of the light comes at night, so its latitude, longitude or "
        "time zone is probably wrong",
        100 * at_night / light);
  }
  return "";
}

std::string missing_values(const Weather& weather) {
  const auto count = std::ranges::count_if(weather.records, is_incomplete);
  if (count == 0) return "";
  return std::format(
      "DNI or DHI is missing from {} of its records, first on line {}, and sums leave those values out",
      count, std::ranges::find_if(weather.records, is_incomplete)->line);
}

// Between two records, other than at midnight, where a period or a month may end.
std::string gaps(const Weather& weather) {
  const auto before = std::ranges::adjacent_find(weather.records, [&](const Record& a, const Record& b) {
    return (a.second + weather.record_seconds) % 86400 != b.second || (b.second > 0 && a.day != b.day);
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

std::string audit(const Weather& weather) {
  std::vector<std::string> faults{disagreement(weather), missing_values(weather), gaps(weather),
                                  missing_days(weather)};
  std::erase(faults, "");
  return faults.empty() ? "" : std::format("{}: {}", text::shown(weather.path), text::joined(faults, "; "));
}

}  // namespace welkin::core
