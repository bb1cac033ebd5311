// The sun's course over a day and a year, and the site's clock.
#pragma once

#include <chrono>

#include "lens.hpp"
#include "welkin/welkin.hpp"

namespace welkin::viewer {

// The `time` parameter, as the site's clock shows it.
struct LocalTime {
  explicit LocalTime(const Params& params) : LocalTime(params, params.time()) {}
  LocalTime(const Params& params, double time);

  [[nodiscard]] std::chrono::sys_days new_year() const { return date.year() / 1 / 1; }
  [[nodiscard]] int day_of_year() const {
    return static_cast<int>((std::chrono::sys_days(date) - new_year()).count());
  }
  [[nodiscard]] std::string clock() const { return text.substr(11, 5); }

  std::string text;  // ISO 8601
  std::chrono::year_month_day date;
  double second = 0;  // of the day
  double offset = 0;  // seconds ahead of UTC
};

// Moves the site's clock, whatever daylight saving does meanwhile.
void move_clock(Params& params, double seconds);

struct SunPath {
  using Curve = std::vector<welkin_vec3>;
  static constexpr double kDayStep = 300;  // seconds

  // Works out again only what has changed. The parameters must have a time.
  void follow(const Params& params);

  double midnight = 0;
  Curve day;                // from midnight, at each step
  std::vector<Curve> year;  // the solstices' and an equinox's days, and each hour's figure of eight

 private:
  std::string site_;
};

}  // namespace welkin::viewer
