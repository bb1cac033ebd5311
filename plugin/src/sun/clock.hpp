// Dates and times as text, and the time zones that they are read in.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace welkin::core {

inline constexpr int kFirstYear = 1900, kLastYear = 2100;

// What a clock on the wall shows.
using LocalTime = std::chrono::local_seconds;

struct TypedTime {
  LocalTime local;
  double fraction = 0;        // of a second
  std::optional<int> offset;  // seconds ahead of UTC
};

// A zone of the IANA database, or else a fixed offset.
struct Zone {
  const std::chrono::time_zone* named = nullptr;
  int offset = 0;  // seconds ahead of UTC
};

// Nothing unless it is an ISO 8601 date and time within the years above.
std::optional<TypedTime> parse_time(std::string_view typed);
// Nothing unless the system's database has this IANA name.
std::optional<Zone> zone_named(std::string_view name);
inline Zone zone_at_offset(int seconds) { return {.offset = seconds}; }

inline std::chrono::year_month_day date_of(int year, int month, int day) {
  return std::chrono::year(year) / month / day;
}
inline LocalTime midnight_of(int year, int month, int day) {
  return std::chrono::local_days(date_of(year, month, day));
}
inline int seconds_since_midnight(LocalTime local) {
  return static_cast<int>((local - std::chrono::floor<std::chrono::days>(local)).count());
}

// Unix seconds. Throws for a time with no offset that the zone's clocks skip or repeat.
double instant_of(const TypedTime& time, const Zone& zone);
double instant_of(LocalTime local, int offset);
LocalTime local_time(double time, const Zone& zone);
std::string time_text(double time, const Zone& zone);

}  // namespace welkin::core
