// Dates and times as text, and the time zones that they are read in.
#pragma once

#include <cctz/time_zone.h>

#include <optional>
#include <string>
#include <string_view>

namespace welkin::core {

inline constexpr int kFirstYear = 1900, kLastYear = 2100;

struct TypedTime {
  cctz::civil_second local;
  double fraction = 0;        // of a second
  std::optional<int> offset;  // seconds ahead of UTC
};

// Nothing unless it is an ISO 8601 date and time within the years above.
std::optional<TypedTime> parse_time(std::string_view typed);
// Nothing unless the system's database has this IANA name.
std::optional<cctz::time_zone> zone_named(std::string_view name);
cctz::time_zone zone_at_offset(int seconds);

// Unix seconds. Throws for a time with no offset that the zone's clocks skip or repeat.
double instant_of(const TypedTime& time, const cctz::time_zone& zone);
double instant_of(cctz::civil_second local, int offset);
cctz::civil_second local_time(double time, const cctz::time_zone& zone);
std::string time_text(double time, const cctz::time_zone& zone);

}  // namespace welkin::core
