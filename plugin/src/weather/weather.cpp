#include "weather/weather.hpp"

#include <format>

#include "parameters/clock.hpp"
#include "welkin/error.hpp"
#include "welkin/text.hpp"

namespace welkin::core {
namespace {

// A time's place in a year that has every date.
int calendar_second(int month, int day, int second) {
  return static_cast<int>((midnight_of(2000, month, day) - midnight_of(2000, 1, 1)).count()) + second;
}

}  // namespace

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

Weather::Found Weather::find(double time) const {
  const double start = std::floor((time + utc_offset) / record_seconds) * record_seconds;
  const LocalTime local = local_time(start, zone_at_offset(0));
  const std::chrono::year_month_day date(std::chrono::floor<std::chrono::days>(local));
  const int month = static_cast<int>(unsigned{date.month()}), day = static_cast<int>(unsigned{date.day()});
  const int second = calendar_second(month, day, seconds_since_midnight(local));
  const int slot = slots_[static_cast<size_t>(second / record_seconds)];
  return {slot < 0 ? nullptr : &records[static_cast<size_t>(slot)], start - utc_offset,
          month == 2 && day == 29};
}

const Record& Weather::at(double time) const {
  Found found = find(time);
  if (!found.record && found.leap_day) found = find(time - kSecondsPerDay);
  if (found.record) return *found.record;
  const Record &first = records.front(), &last = records.back();
  throw Error(std::format("{} has no record for {}; its {} records run from {:02}-{:02} to {:02}-{:02}",
                          text::shown(path), time_text(time, zone_at_offset(utc_offset)), records.size(),
                          first.month, first.day, last.month, last.day));
}

}  // namespace welkin::core
