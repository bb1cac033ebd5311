// A weather file's site and records.
#pragma once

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

struct Weather {
  std::string path, name, warning;
  Site site;
  int utc_offset = 0;  // seconds
  int record_seconds = 3600;
  int promised_days = 0;        // by the header; 0 if it does not say
  std::vector<Record> records;  // in the file's order

  // To be called once the records are in. Throws if two cover the same time of year.
  void index();

  // The record whose interval holds this date and time of day in any year, and when it starts in this year.
  // Null if there is none.
  struct Found {
    const Record* record;
    double start;
    bool leap_day;
  };
  [[nodiscard]] Found find(double time) const;
  // As find, but 28 February stands in for a leap day that the file lacks. Throws if there is no record.
  [[nodiscard]] const Record& at(double time) const;

 private:
  std::vector<int> slots_;  // a record's number for each interval of a leap year, or -1
};

}  // namespace welkin::core
