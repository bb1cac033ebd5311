// The site's clock: reading it and setting it.
#pragma once

#include <chrono>

#include "welkin/welkin.hpp"

namespace welkin::viewer {

inline constexpr double kDay = 86400;

// The `time` parameter, as the site's clock shows it.
struct LocalTime {
  explicit LocalTime(const Params& params) : LocalTime(params, params.time()) {}
  LocalTime(const Params& params, double time);

  [[nodiscard]] std::chrono::sys_days new_year() const { return date.year() / 1 / 1; }
  [[nodiscard]] int day_of_year() const {
    return static_cast<int>((std::chrono::sys_days(date) - new_year()).count());
  }
  [[nodiscard]] std::string reading() const { return text.substr(0, 19); }
  [[nodiscard]] std::string offset_text() const { return text.substr(19); }
  [[nodiscard]] std::string clock() const { return text.substr(11, 5); }

  std::string text;  // ISO 8601
  std::chrono::year_month_day date;
  double second = 0;  // of the day
  double offset = 0;  // seconds ahead of UTC
};

// Moves the site's clock, whatever daylight saving does meanwhile.
void move_clock(Params& params, double seconds);

// These keep the clock's reading. A zone is an IANA name, an offset such as UTC+2 or -03:30, or empty for the
// offset in force.
void set_zone(Params& params, std::string_view zone);
// With no zone named, the offset follows the longitude only when the site moves well away from it.
void set_longitude(Params& params, const std::string& typed);
// At the zone's offset, or else the longitude's.
void start_clock(Params& params, const std::string& reading);

}  // namespace welkin::viewer
