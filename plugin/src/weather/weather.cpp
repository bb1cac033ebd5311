#include "weather/weather.hpp"

#include <algorithm>
#include <format>

#include "sun/clock.hpp"
#include "text/text.hpp"
#include "welkin/error.hpp"

namespace welkin::core {
namespace {

// A time's place in a year that has every date.
int calendar_second(int month, int day, int second) {
  return static_cast<int>((midnight_of(2000, month, day) - midnight_of(2000, 1, 1)).count()) + second;
}

}  // namespace

Record record_starting(LocalTime start, int offset) {
  const std::chrono::year_month_day date(std::chrono::floor<std::chrono::days>(start));
  Record record{};
  record.start = instant_of(start, offset);
  record.month = static_cast<int>(unsigned{date.month()});
  record.day = static_cast<int>(unsigned{date.day()});
  record.second = seconds_since_midnight(start);
  return record;
}

void Weather::index() {
  slots_.assign(static_cast<size_t>(366 * 86400 / record_seconds), -1);
  for (const Record& record : records) {
    int& slot = slots_[static_cast<size_t>(calendar_second(record.month, record.day, record.second) /
                                           record_seconds)];
    if (slot >= 0) {
      throw Error(
          std::format("line {} repeats the date and hour of line {}; a file may hold one year at most",
                      record.line, records[static_cast<size_t>(slot)].line));
    }
    slot = static_cast<int>(&record - records.data());
  }
}

void Weather::restate_dates() {
  if (row_offset == utc_offset) return;
  for (Record& record : records) {
    const Record dated = record_starting(local_time(record.start, zone_at_offset(utc_offset)), utc_offset);
    record.month = dated.month;
    record.day = dated.day;
    record.second = dated.second;
  }
}

Weather::Found Weather::find(double time) const {
  const double on_clock = std::floor((time + row_offset) / record_seconds) * record_seconds;
  const Record wanted = record_starting(local_time(on_clock, zone_at_offset(0)), row_offset);
  const int slot =
      slots_[static_cast<size_t>(calendar_second(wanted.month, wanted.day, wanted.second) / record_seconds)];
  return {slot < 0 ? nullptr : &records[static_cast<size_t>(slot)], wanted.start,
          wanted.month == 2 && wanted.day == 29};
}

Weather::Found Weather::find_any_day(double time) const {
  Found found = find(time);
  if (!found.record && found.leap_day) found.record = find(time - kSecondsPerDay).record;
  return found;
}

bool Weather::is_night_between_records(double time) const {
  const auto has_record = [&](int step) {
    for (int away = step; std::abs(away) <= kSecondsPerDay; away += step) {
      if (find_any_day(time + away).record) return true;
    }
    return false;
  };
  // Programs differ by up to this many degrees on when the sun is up.
  constexpr double kMargin = 1.5;
  // Stations often measure nothing until the sun is this high, and those records go with the other dark ones.
  constexpr double kLowSun = 8;
  const auto is_dark = [](const Record& record) { return record.dni + record.dhi == 0; };
  const double elevation = sun_from(site, find(time).start + record_seconds / 2.0).elevation;
  return (elevation < kMargin || (elevation < kLowSun && std::ranges::none_of(records, is_dark))) &&
         has_record(-record_seconds) && has_record(record_seconds);
}

void Weather::check_covers(double time) const {
  if (find_any_day(time).record || is_night_between_records(time)) return;
  const Record &first = records.front(), &last = records.back();
  throw Error(std::format("{} has no record for {}; its {} records run from {:02}-{:02} to {:02}-{:02}",
                          text::shown(path), time_text(time, zone_at_offset(utc_offset)), records.size(),
                          first.month, first.day, last.month, last.day));
}

}  // namespace welkin::core
