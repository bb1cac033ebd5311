#include "weather/epw.hpp"

#include <array>
#include <format>
#include <span>

#include "sun/clock.hpp"
#include "text/text.hpp"
#include "weather/audit.hpp"
#include "weather/lines.hpp"
#include "welkin/error.hpp"

namespace welkin::core {
namespace {

// Fields of a record, from 0.
enum Field : size_t { kYear, kMonth, kDay, kHour, kMinute, kDewPoint = 7, kDni = 14, kDhi = 15 };

class EpwReader {
 public:
  explicit EpwReader(std::string_view text) : lines_(text) {}

  Weather read() {
    read_location();
    // Headers may be missing, added or reordered, and the last of them names the data periods.
    bool in_header = true;
    while (next_row()) {
      if (in_header && (fields_.size() <= kHour || !number(kYear) || !number(kMonth))) {
        read_time_offset();
        in_header = !text::lower(fields_[0]).starts_with("data period");
        if (!in_header) weather_.promised_days = days_in_periods();
        continue;
      }
      in_header = false;
      read_record();
    }
    if (weather_.records.empty()) throw Error("it has no records");
    finish_hour();
    if (time_offset_) apply_time_offset(*time_offset_);
    return std::move(weather_);
  }

 private:
  bool next_row() {
    if (!lines_.next()) return false;
    const std::string_view row = lines_.text();
    if (separator_ == 0) separator_ = separator_of(row);
    text::split_row(row, separator_, fields_);
    // A spreadsheet that took the row for one cell saves it in quotes.
    if (row.starts_with('"') && std::ranges::count(fields_, std::string_view()) + 1 == std::ssize(fields_))
      text::split_row(fields_[0], separator_, fields_);
    padded_size_ = fields_.size();
    while (fields_.size() > 1 && fields_.back().empty()) fields_.pop_back();
    return true;
  }

  static char separator_of(std::string_view location) {
    const size_t at = location.find_first_of(",;\t");
    return at == std::string_view::npos ? ',' : location[at];
  }

  [[nodiscard]] std::optional<double> number(size_t field) const {
    return field < fields_.size() ? text::cell_number(fields_[field]) : std::nullopt;
  }

  void read_location() {
    next_row();
    // A comma in the site's name moves the numbers to the right.
    constexpr size_t kLatitude = 6;
    std::optional<size_t> best;
    double least_mismatch = 0;
    for (size_t at = kLatitude; at + 2 < fields_.size(); ++at) {
      const double latitude = number(at).value_or(99), longitude = number(at + 1).value_or(999),
                   zone = number(at + 2).value_or(99);
      if (std::abs(latitude) > 90 || std::abs(longitude) > 180 || std::abs(zone) > 14) continue;
      const double mismatch = std::max(std::abs(std::remainder(longitude / 15 - zone, 24)), 3.5);
      if (best && (mismatch >= least_mismatch || at + 3 >= fields_.size())) continue;
      best = at;
      least_mismatch = mismatch;
      weather_.site = {latitude, longitude, std::clamp(number(at + 3).value_or(0), -500.0, 9000.0)};
      weather_.utc_offset = weather_.row_offset = 60 * static_cast<int>(std::lround(60 * zone));
    }
    if (!best)
      lines_.refuse(
          "LOCATION needs a latitude (-90 to 90), a longitude (-180 to 180) and a UTC offset (-14 to 14) as "
          "its fields 7 to 9");
    for (size_t i = 1; i + 2 < *best; ++i) {
      if (!fields_[i].empty() && fields_[i] != "-")
        weather_.name.append(weather_.name.empty() ? "" : ", ").append(fields_[i]);
    }
  }

  // Each period has four fields, and ends in its first and last month/day. A spreadsheet may have turned
  // those into anything, and then there is no count.
  [[nodiscard]] int days_in_periods() const {
    const auto day_of = [&](size_t field) -> std::optional<LocalTime> {
      const auto parts = text::split(fields_[field], '/');
      if (parts.size() != 2) return std::nullopt;
      const double month = text::number(parts[0]).value_or(0), day = text::number(parts[1]).value_or(0);
      if (month < 1 || month > 12 || day < 1 || day > 31) return std::nullopt;
      return midnight_of(2001, static_cast<int>(month), static_cast<int>(day));
    };
    int days = 0;
    for (size_t field = 6; field < fields_.size(); field += 4) {
      const auto first = day_of(field - 1), last = day_of(field);
      if (!first || !last) return 0;
      days += static_cast<int>((*last - *first) / std::chrono::days(1) + 365) % 365 + 1;
    }
    return days;
  }

  // PVGIS states in a comment how many hours after a record's end its light was seen.
  void read_time_offset() {
    constexpr std::string_view kLabel = "irradiance time offset (h):";
    const std::string row = text::lower(lines_.text());
    const size_t at = row.find(kLabel);
    if (at == std::string::npos) return;
    const std::string_view hours = text::trimmed(std::string_view(row).substr(at + kLabel.size()), " \t,;\"");
    time_offset_ = text::cell_number(hours);
    if (!time_offset_ || std::abs(*time_offset_) > 24)
      lines_.refuse(
          std::format("the irradiance time offset must be a number of hours, not {}", text::shown(hours)));
  }

  // Centres each record on that moment. PVGIS's manual says that its rows are in the header's zone, but its
  // files have them in UTC. So they are read as UTC, unless the light is then off the sun and the zone fits
  // it.
  void apply_time_offset(double hours) {
    const auto delay = [&](int seconds) {
      weather_.row_offset -= seconds;
      for (Record& record : weather_.records) record.start += seconds;
    };
    delay(weather_.utc_offset + static_cast<int>(std::lround(3600 * hours)) + weather_.record_seconds / 2);
    const double late = hours_behind_sun(weather_);
    if (std::abs(std::remainder(late - weather_.utc_offset / kSecondsPerHour, 24)) < std::abs(late) / 2)
      delay(-weather_.utc_offset);
  }

  [[nodiscard]] int whole(Field field, const char* name, int least, int most) const {
    return lines_.whole(fields_[field], name, least, most);
  }

  // A lost or added field would put another quantity in the place of the irradiance.
  void check_width() {
    if (weather_.records.empty()) widths_ = {fields_.size(), padded_size_};
    if (padded_size_ <= kDhi || (fields_.size() != widths_[0] && padded_size_ != widths_[1])) {
      lines_.refuse(std::format("it has {} fields where {} are expected", fields_.size(),
                                std::max(widths_[0], kDhi + 1)));
    }
    fields_.resize(padded_size_);
  }

  void read_record() {
    check_width();
    const int month = whole(kMonth, "month", 1, 12), day = whole(kDay, "day", 1, 31),
              minute = fields_[kMinute].empty() ? 0 : whole(kMinute, "minute", 0, 60);
    std::vector<Record>& records = weather_.records;
    // Sub-hourly files number an hour's records 15 to 60, 0 to 45, or 15 to 45 and then 0 of the next hour.
    if (records.empty()) closes_at_zero_ = minute % 60 != 0;
    Record record = records.empty() ? Record{} : records.back();
    if (!closes_at_zero_ || minute != 0) {
      const int second = 3600 * (whole(kHour, "hour", 1, 24) - 1);
      if (month != record.month || day != record.day || second != record.second) {
        if (!records.empty()) finish_hour();
        record = hour_starting(month, day, second);
      }
    }
    record.dni = lines_.measurement(fields_[kDni], "field 15, direct normal radiation", kIrradiance);
    record.dhi = lines_.measurement(fields_[kDhi], "field 16, diffuse horizontal radiation", kIrradiance);
    record.dew_point = lines_.measurement(fields_[kDewPoint], "field 8, dew point", kCelsius);
    record.line = lines_.number();
    records.push_back(record);
  }

  [[nodiscard]] Record hour_starting(int month, int day, int second) const {
    // A typical year may carry no real year, or a leap day under a common one.
    int year = whole(kYear, "year", 0, 9999);
    if (year < kFirstYear || year > kLastYear) year = 2001;
    if (!date_of(year, month, day).ok()) year = 2000;
    if (!date_of(year, month, day).ok()) lines_.refuse(std::format("month {} has no day {}", month, day));
    return record_starting(midnight_of(year, month, day) + std::chrono::seconds(second), weather_.utc_offset);
  }

  // Shares the hour out among its records, by their order. The header's count is not trusted.
  void finish_hour() {
    const std::span hour = std::span(weather_.records).subspan(hour_at_);
    const auto count = static_cast<int>(hour.size());
    if (hour_at_ == 0 && 60 % count == 0) weather_.record_seconds = 3600 / count;
    if (count * weather_.record_seconds != 3600) {
      throw Error(std::format(
          "line {}: its hour has {} record{} where {} expected", hour.back().line, count,
          count == 1 ? "" : "s",
          hour_at_ == 0 ? "a divisor of 60 is"
                        : std::format("{}, as in the first hour, is", 3600 / weather_.record_seconds)));
    }
    int elapsed = 0;
    for (Record& record : hour) {
      record.start += elapsed;
      record.second += elapsed;
      elapsed += weather_.record_seconds;
    }
    hour_at_ = weather_.records.size();
  }

  Lines lines_;
  std::optional<double> time_offset_;
  char separator_ = 0;
  std::vector<std::string_view> fields_;  // without the empty ones at the end
  size_t padded_size_ = 0;                // with them
  std::array<size_t, 2> widths_{};        // both counts, of the first record
  bool closes_at_zero_ = false;
  size_t hour_at_ = 0;  // the first record of the hour being read
  Weather weather_;
};

}  // namespace

bool is_epw(std::string_view text) {
  Lines lines(text);
  if (!lines.next()) return false;
  const std::string_view row = lines.text();
  return text::lower(text::trimmed(row.substr(0, row.find_first_of(",;\t")), " \"")) == "location" &&
         std::ranges::any_of(row, [](char c) { return c >= '0' && c <= '9'; });
}

Weather parse_epw(std::string_view text) { return EpwReader(text).read(); }

}  // namespace welkin::core
