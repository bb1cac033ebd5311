#include "parameters/clock.hpp"

#include <fmt/format.h>

#include "welkin/error.hpp"
#include "welkin/text.hpp"

namespace welkin::core {
namespace {

using Point = cctz::time_point<std::chrono::milliseconds>;

Point point_of(double time) { return Point(std::chrono::milliseconds(std::llround(1000 * time))); }

std::string offset_text(cctz::time_point<cctz::seconds> point, const cctz::time_zone& zone) {
  return cctz::format("%Ez", point, zone);
}

}  // namespace

std::optional<TypedTime> parse_time(std::string_view typed) {
  std::string iso = text::lower(text::trimmed(typed));
  if (iso.size() > 64 || iso.find('\0') != std::string::npos) return std::nullopt;
  if (iso.size() > 10 && iso[10] == ' ') iso[10] = 't';
  // ISO 8601 and weather files both know 24:00, the end of a day.
  const size_t end_of_day = iso.find("t24:00");
  if (end_of_day != std::string::npos) iso.replace(end_of_day, 3, "t00");

  const cctz::time_zone utc = cctz::utc_time_zone();
  const size_t zone_at = std::min(iso.find_first_of("z+-", iso.find('t')), iso.size());
  Point local, shifted;
  const auto fits = [&](const char* format) {
    return cctz::parse(format, iso.substr(0, zone_at), utc, &local);
  };
  if (!fits("%Y-%m-%dt%H:%M") && !fits("%Y-%m-%dt%H:%M:%E*S") && !fits("%E4Y%m%dt%H%M") &&
      !fits("%E4Y%m%dt%H%M%E*S"))
    return std::nullopt;
  TypedTime time{cctz::convert(local, utc),
                 static_cast<double>((local - std::chrono::floor<cctz::seconds>(local)).count()) / 1000,
                 {}};
  if (time.local.year() < kFirstYear || time.local.year() > kLastYear) return std::nullopt;
  if (end_of_day != std::string::npos) time.local += 86400;
  if (zone_at < iso.size()) {
    if (!cctz::parse("%E*z", text::replaced(iso.substr(zone_at), 'z', 'Z'), utc, &shifted))
      return std::nullopt;
    time.offset = static_cast<int>(-shifted.time_since_epoch().count() / 1000);
  }
  return time;
}

std::optional<cctz::time_zone> zone_named(std::string_view name) {
  // The library would also take a path, or the machine's own zone, and a preset must mean the same
  // everywhere.
  cctz::time_zone zone;
  if (name.empty() || name[0] < 'A' || name[0] > 'Z' || name.find_first_of(".:") != std::string_view::npos ||
      !cctz::load_time_zone(std::string(name), &zone))
    return std::nullopt;
  return zone;
}

cctz::time_zone zone_at_offset(int seconds) { return cctz::fixed_time_zone(cctz::seconds(seconds)); }

double instant_of(cctz::civil_second local, int offset) {
  return static_cast<double>(local - cctz::civil_second() - offset);
}

double instant_of(const TypedTime& time, const cctz::time_zone& zone) {
  if (time.offset) return instant_of(time.local, *time.offset) + time.fraction;
  const auto found = zone.lookup(time.local);
  if (found.kind == cctz::time_zone::civil_lookup::UNIQUE)
    return static_cast<double>(found.pre.time_since_epoch().count()) + time.fraction;
  const std::string typed =
      cctz::format("%Y-%m-%dT%H:%M", point_of(instant_of(time.local, 0)), cctz::utc_time_zone());
  const std::string before = offset_text(found.trans - cctz::seconds(1), zone),
                    after = offset_text(found.trans, zone);
  if (found.kind == cctz::time_zone::civil_lookup::SKIPPED) {
    throw Error(
        fmt::format("{} does not exist in {}: the clocks skip it as they go forward from {} to {}, as for "
                    "daylight saving",
                    typed, zone.name(), before, after));
  }
  throw Error(
      fmt::format("{} is ambiguous in {}: the clocks repeat it as they go back, as at the end of daylight "
                  "saving; add {} for the first or {} for the second",
                  typed, zone.name(), before, after));
}

cctz::civil_second local_time(double time, const cctz::time_zone& zone) {
  return cctz::convert(point_of(time), zone);
}

// Some zones' early offsets have seconds.
std::string time_text(double time, const cctz::time_zone& zone) {
  const Point point = point_of(time);
  return cctz::format(
      zone.lookup(point).offset % 60 == 0 ? "%Y-%m-%dT%H:%M:%E*S%Ez" : "%Y-%m-%dT%H:%M:%E*S%E*z", point,
      zone);
}

}  // namespace welkin::core
