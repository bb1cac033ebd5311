// A weather file's site and records.
#pragma once

#include <chrono>
#include <cmath>
#include <string>
#include <vector>

#include "sun/position.hpp"
#include "welkin/weather.h"

namespace welkin::core {

using Record = welkin_weather_record;

inline bool is_incomplete(const Record& record) { return std::isnan(record.dni + record.dhi); }
// What a value adds to a sum.
inline double known(float value) { return std::isnan(value) ? 0 : value; }

// An unlit record that starts at this reading of a clock that is `offset` seconds ahead of UTC.
Record record_starting(std::chrono::local_seconds start, int offset);

struct Weather {
  std::string path, name, warning;
  Site site;
  int utc_offset = 0;  // seconds
  // Seconds ahead of UTC of the clock on which each record starts on a whole step of its own date. It differs
  // from the above where a file's rows are in UTC, or are centred on the hour.
  int row_offset = 0;
  int record_seconds = 3600;
  int promised_days = 0;        // by the header; 0 if it does not say
  std::vector<Record> records;  // in the file's order

  // To be called once the records are in, with their dates on the rows' clock. Throws if two cover the same
  // time of year.
  void index();
  // Puts the records' dates on the clock of `utc_offset`.
  void restate_dates();

  // The record whose interval holds this date and time of day in any year, and when it starts in this year.
  // Null if there is none.
  struct Found {
    const Record* record;
    double start;
    bool leap_day;
  };
  [[nodiscard]] Found find(double time) const;
  // As find, but 28 February stands in for a leap day that the file lacks.
  [[nodiscard]] Found find_any_day(double time) const;
  // Whether the sun is down in the middle of the interval at this time, and there are records within a day on
  // both sides. Files for daylight studies leave those records out. In a file with no dark record, a low sun
  // counts as down.
  [[nodiscard]] bool is_night_between_records(double time) const;
  // Throws if there is no record for this time, unless it is such a night.
  void check_covers(double time) const;

 private:
  std::vector<int> slots_;  // a record's number for each interval of a leap year, or -1
};

}  // namespace welkin::core
