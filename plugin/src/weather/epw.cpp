#include "weather/epw.hpp"

#include <array>
#include <format>
#include <limits>
#include <span>

#include "parameters/clock.hpp"
#include "parameters/read_file.hpp"
#include "weather/audit.hpp"
#include "welkin/error.hpp"
#include "welkin/text.hpp"

namespace welkin::core {
namespace {

constexpr float kMissing = std::numeric_limits<float>::quiet_NaN();

// Fields of a record, from 0.
enum Field : size_t { kYear, kMonth, kDay, kHour, kMinute, kDewPoint = 7, kDni = 14, kDhi = 15 };

class EpwReader {
 public:
  explicit EpwReader(std::string_view bytes) : rest_(bytes) {}

  Weather read() {
    if (rest_.substr(0, 64).find('\0') != std::string_view::npos)
      throw Error("it is not plain text; unpack it, or save it as CSV in UTF-8");
    rest_.remove_prefix(text::bom_size(rest_));
    read_location();
    // Headers may be missing, added or reordered, and the last of them names the data periods.
    bool in_header = true;
    while (next_row()) {
      if (in_header && (fields_.size() <= kHour || !number(kYear) || !number(kMonth))) {
        in_header = !text::lower(fields_[0]).starts_with("data period");
        if (!in_header) weather_.promised_days = days_in_periods();
        continue;
      }
      in_header = false;
      read_record();
    }
    if (weather_.records.empty()) throw Error("it has no records");
    finish_hour();
    weather_.index();
    return std::move(weather_);
  }

 private:
  [[noreturn]] void refuse(const std::string& reason) const {
    throw Error(std::format("line {}: {}", line_, reason));
  }

  // Passes over rows that hold nothing.
  bool next_row() {
    while (!rest_.empty()) {
      const std::string_view row = text::take_line(rest_);
      ++line_;
      // 0x1A is the end-of-file mark of DOS.
      if (text::trimmed(row, " \t,;\"\x1A").empty() || row.starts_with("sep=")) continue;
      if (row.size() > 65536) refuse("it is over 65536 bytes long");
      if (separator_ == 0) separator_ = separator_of(row);
      text::split_row(row, separator_, fields_);
      // A spreadsheet that took the row for one cell saves it in quotes.
      if (row.starts_with('"') && std::ranges::count(fields_, std::string_view()) + 1 == std::ssize(fields_))
        text::split_row(fields_[0], separator_, fields_);
      padded_size_ = fields_.size();
      while (fields_.size() > 1 && fields_.back().empty()) fields_.pop_back();
      return true;
    }
    return false;
  }

  static char separator_of(std::string_view location) {
    const size_t at = location.find_first_of(",;\t");
    return at == std::string_view::npos ? ',' : location[at];
  }

  [[nodiscard]] std::optional<double> number(size_t field) const {
    return field < fields_.size() ? text::cell_number(fields_[field]) : std::nullopt;
  }

  void read_location() {
    if (!next_row() || text::lower(fields_[0]) != "location")
      throw Error("it does not begin with the LOCATION line of an EPW file");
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
      weather_.utc_offset = 60 * static_cast<int>(std::lround(60 * zone));
    }
    if (!best)
      refuse(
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

  [[nodiscard]] int whole(Field field, const char* name, int least, int most) const {
    const auto value = number(field);
    if (!value || *value < least || *value > most || *value != std::floor(*value))
      refuse(std::format("the {} must be a whole number from {} to {}, not {}", name, least, most,
                         text::shown(fields_[field])));
    return static_cast<int>(*value);
  }

  // NaN for an empty field and for the codes, which lie beyond `lowest` and from `code` up.
  [[nodiscard]] float measurement(Field field, const char* name, double lowest, double highest,
                                  double code) const {
    const auto value = number(field);
    if (!value && (fields_[field].empty() || text::has_word("nan na n/a", text::lower(fields_[field]))))
      return kMissing;
    if (!value || (*value > highest && *value < code))
      refuse(std::format("field {}, {}, must be a number up to {} or the missing-value code, not {}",
                         field + 1, name, highest, text::shown(fields_[field])));
    return *value < lowest || *value >= code ? kMissing : static_cast<float>(*value);
  }

  // Sensors read a little below zero at night.
  [[nodiscard]] float irradiance(Field field, const char* name) const {
    const float value = measurement(field, name, -8, 2000, 9999);
    return value < 0 ? 0 : value;
  }

  // A lost or added field would put another quantity in the place of the irradiance.
  void check_width() {
    if (weather_.records.empty()) widths_ = {fields_.size(), padded_size_};
    if (padded_size_ <= kDhi || (fields_.size() != widths_[0] && padded_size_ != widths_[1])) {
      refuse(std::format("it has {} fields where {} are expected", fields_.size(),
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
    record.dni = irradiance(kDni, "direct normal radiation");
    record.dhi = irradiance(kDhi, "diffuse horizontal radiation");
    record.dew_point = measurement(kDewPoint, "dew point", -90, 70, 99);
    record.line = line_;
    records.push_back(record);
  }

  [[nodiscard]] Record hour_starting(int month, int day, int second) const {
    // A typical year may carry no real year, or a leap day under a common one.
    int year = whole(kYear, "year", 0, 9999);
    if (year < kFirstYear || year > kLastYear) year = 2001;
    if (!date_of(year, month, day).ok()) year = 2000;
    if (!date_of(year, month, day).ok()) refuse(std::format("month {} has no day {}", month, day));
    return {instant_of(midnight_of(year, month, day), weather_.utc_offset) + second,
            0,
            0,
            0,
            month,
            day,
            second,
            0};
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

  std::string_view rest_;
  int line_ = 0;
  char separator_ = 0;
  std::vector<std::string_view> fields_;  // without the empty ones at the end
  size_t padded_size_ = 0;                // with them
  std::array<size_t, 2> widths_{};        // both counts, of the first record
  bool closes_at_zero_ = false;
  size_t hour_at_ = 0;  // the first record of the hour being read
  Weather weather_;
};

}  // namespace

std::shared_ptr<const Weather> read_epw(const std::string& path) {
  // A year of one-minute records takes about 100.
  constexpr size_t kMostMegabytes = 256;
  const std::string bytes = read_file(path, kMostMegabytes);
  try {
    const auto weather = std::make_shared<Weather>(EpwReader(bytes).read());
    weather->path = path;
    weather->warning = audit(*weather);
    return weather;
  } catch (const Error& error) {
    throw file_error("read", path, error.what());
  }
}

}  // namespace welkin::core
