#include "weather/wea.hpp"

#include <format>
#include <map>
#include <ranges>

#include "daylight/all_weather.hpp"
#include "numerics/angles.hpp"
#include "sun/clock.hpp"
#include "sun/day.hpp"
#include "text/text.hpp"
#include "weather/lines.hpp"
#include "welkin/error.hpp"

namespace welkin::core {
namespace {

// What a row's two values are, by the header's number for them. The second is always diffuse and horizontal.
enum Units : int { kNormalIrradiance = 1, kHorizontalIrradiance = 2, kNormalIlluminance = 3 };

constexpr size_t kMostRows = size_t{366} * 24 * 60;

struct Row {
  int month, day;
  int second;  // of the day, at the middle of the record
  float direct, diffuse;
  int line;
};

// Blanks separate words, unless a spreadsheet has put a comma or a semicolon after the first one. Then a cell
// may be empty, and keeps its place. Any other comma is a decimal comma.
void split_words(std::string_view line, std::vector<std::string_view>& words) {
  line = text::trimmed(line, " \t,;");
  const size_t end = line.find_first_of(" \t,;");
  if (end != std::string_view::npos && (line[end] == ',' || line[end] == ';'))
    return text::split_row(line, line[end], words);
  constexpr std::string_view kBlanks = " \t\"";
  words.clear();
  for (size_t at = 0; (at = line.find_first_not_of(kBlanks, at)) != std::string_view::npos;
       at += words.back().size())
    words.push_back(line.substr(at, line.find_first_of(kBlanks, at) - at));
}

int most_common(const std::map<int, int>& counts) {
  return std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; })->first;
}

class WeaReader {
 public:
  explicit WeaReader(std::string_view text) : lines_(text) {}

  Weather read() {
    while (lines_.next()) {
      split_words(lines_.text().substr(0, lines_.text().find('#')), words_);
      if (words_.empty()) continue;
      if (rows_.empty() && !text::number(words_[0])) {
        read_header_line();
      } else {
        read_row();
      }
    }
    if (rows_.empty()) throw Error("it has no records");
    share_repeated_hours();
    make_records();
    if (units_ != kNormalIrradiance) convert_units();
    return std::move(weather_);
  }

 private:
  [[nodiscard]] double number(size_t word, std::string_view name, double least, double most) const {
    const std::string_view typed = word < words_.size() ? words_[word] : "";
    const auto value = text::cell_number(typed);
    if (!value || *value < least || *value > most)
      lines_.refuse(
          std::format("{} must be a number from {} to {}, not {}", name, least, most, text::shown(typed)));
    return *value;
  }

  // The longitude and the zone's meridian are degrees west. A line with another name, such as a title, is
  // passed over.
  void read_header_line() {
    const std::string name = text::lower(words_[0]);
    std::erase(lacking_, name);
    if (name == "place") {
      const std::string_view line = lines_.text();
      const auto after_name = static_cast<size_t>(words_[0].data() - line.data()) + name.size();
      weather_.name = text::trimmed(line.substr(after_name), " \t,;\"");
      return;
    }
    if (!text::has_word("latitude longitude time_zone site_elevation weather_data_file_units", name)) return;
    if (words_.size() > 2)
      lines_.refuse(std::format("{} takes one number, but {} follows it", name, text::shown(words_[2])));
    if (name == "latitude") {
      weather_.site.latitude = number(1, name, -90, 90);
    } else if (name == "longitude") {
      weather_.site.longitude = 0 - std::remainder(number(1, name, -360, 360), 360);
    } else if (name == "time_zone") {
      weather_.utc_offset =
          -60 * static_cast<int>(std::lround(4 * number(1, "time_zone, in degrees west,", -210, 210)));
    } else if (name == "site_elevation") {
      weather_.site.altitude = std::clamp(number(1, name, -1e5, 1e5), -500.0, 9000.0);
    } else {
      units_ = static_cast<Units>(lines_.whole(words_.back(), name, kNormalIrradiance, kNormalIlluminance));
    }
  }

  // `epw2wea -a` adds the aerosol depth and the cloud cover, which are not read.
  void read_row() {
    if (!lacking_.empty()) lines_.refuse(std::format("the header above it has no {} line", lacking_.front()));
    if (rows_.empty()) width_ = std::max<size_t>(words_.size(), 5);
    if (words_.size() != width_)
      lines_.refuse(std::format("it has {} values where {} are expected", words_.size(), width_));
    if (rows_.size() == kMostRows) lines_.refuse("a file may hold one year of minutes at most");
    const int month = lines_.whole(words_[0], "month", 1, 12), day = lines_.whole(words_[1], "day", 1, 31);
    if (!date_of(2000, month, day).ok()) lines_.refuse(std::format("month {} has no day {}", month, day));
    if (month == 2 && day == 29) year_ = 2000;
    // Hours have two or three decimals, and the middle of a one-minute record is on a half minute.
    const int second = 30 * static_cast<int>(std::lround(120 * number(2, "the decimal hour", 0, 24)));
    const Limits& limits = units_ == kNormalIlluminance ? kIlluminance : kIrradiance;
    rows_.push_back({month, day, second, lines_.measurement(words_[3], "value 4, the direct light", limits),
                     lines_.measurement(words_[4], "value 5, the diffuse light", limits), lines_.number()});
  }

  [[nodiscard]] LocalTime middle_of(const Row& row) const {
    return midnight_of(year_, row.month, row.day) + std::chrono::seconds(row.second);
  }

  // epw2wea gives all the records of an hour one time in that hour. They share it by their order.
  void share_repeated_hours() {
    const auto same_time = [](const Row& a, const Row& b) {
      return a.second == b.second && a.day == b.day && a.month == b.month;
    };
    const auto count = std::ssize(*std::views::chunk_by(rows_, same_time).begin());
    if (count == 1 || 60 % count != 0) return;
    const auto step = static_cast<int>(3600 / count);
    Row first{};
    int place = 0;
    for (Row& row : rows_) {
      if (!same_time(row, first)) {
        first = row;
        place = 0;
      }
      row.second = std::min(row.second / 3600, 23) * 3600 + step * place++ + step / 2;
    }
  }

  // The file states no length for its records. It is the usual step between rows, cut down to one that
  // divides an hour.
  [[nodiscard]] int record_seconds() const {
    std::map<int, int> steps;
    for (const auto& [before, row] : std::views::pairwise(rows_)) {
      const auto seconds = (middle_of(row) - middle_of(before)).count();
      if (seconds > 0) ++steps[static_cast<int>(std::clamp<int64_t>((seconds + 30) / 60, 1, 60))];
    }
    int minutes = steps.empty() ? 60 : most_common(steps);
    while (60 % minutes != 0) --minutes;
    return 60 * minutes;
  }

  // Each record is centred on its row's time, where gendaymtx puts the sun.
  void make_records() {
    const int length = weather_.record_seconds = record_seconds();
    std::map<int, int> leads;  // of a record's start, before a whole step of the day
    for (const Row& row : rows_) ++leads[(kDay + length / 2 - row.second) % length];
    const int lead = most_common(leads);
    weather_.row_offset = weather_.utc_offset + lead;

    for (const Row& row : rows_) {
      const LocalTime middle = middle_of(row) + std::chrono::seconds(lead);
      const std::chrono::seconds into_step(seconds_since_midnight(middle) % length);
      Record record = record_starting(middle - into_step, weather_.row_offset);
      // A row off the usual steps keeps its own time. But DAYSIM moves those of sunrise and sunset to the
      // middle of their sunlit part, where sums put the sun anyway.
      if (const auto off = static_cast<int>(into_step.count()) - length / 2; off != 0) {
        const auto sunlit = sunlit_part_of(record);
        if (sunlit && sunlit->length() == length) record.start += off;
      }
      record.dni = row.direct;
      record.dhi = row.diffuse;
      record.dew_point = NAN;
      record.line = row.line;
      weather_.records.push_back(record);
    }
  }

  std::optional<Stretch> sunlit_part_of(const Record& record) {
    return sunlit_part(weather_.site, track_, {record.start, record.start + weather_.record_seconds});
  }

  // With the sun where sums put it, so that they give back the file's own values.
  void convert_units() {
    // No beam is stronger, however low the sun that a horizontal value is divided by.
    constexpr double kStrongestBeam = 1410;
    for (Record& record : weather_.records) {
      if (record.dni == 0 && record.dhi == 0) continue;
      const auto sunlit = sunlit_part_of(record);
      const double time = sunlit ? sunlit->middle() : record.start + weather_.record_seconds / 2.0;
      const welkin_sun_position sun = sun_from(weather_.site, track_(time), time);
      Irradiance light{sunlit ? record.dni / std::max(std::sin(radians(sun.elevation)), 1e-6) : 0, record.dhi,
                       NAN};
      if (units_ == kNormalIlluminance)
        light = irradiance_for_lux(known(record.dni), known(record.dhi),
                                   {radians(sun.elevation), 0, sun.distance});
      if (!std::isnan(record.dni)) record.dni = static_cast<float>(std::min(light.dni, kStrongestBeam));
      if (!std::isnan(record.dhi)) record.dhi = static_cast<float>(std::min(light.dhi, kIrradiance.highest));
    }
  }

  static constexpr int kDay = 86400;

  Lines lines_;
  std::vector<std::string_view> words_;
  std::vector<std::string> lacking_{"latitude", "longitude", "time_zone", "weather_data_file_units"};
  Units units_ = kNormalIrradiance;
  int year_ = 2001;   // the file has none, so any with its days will do
  size_t width_ = 0;  // the first row's count of values
  std::vector<Row> rows_;
  SunTrack track_;
  Weather weather_;
};

}  // namespace

bool is_wea(std::string_view text) {
  const std::string lower = text::lower(text);
  return lower.starts_with("place ") || lower.contains("weather_data_file_units");
}

Weather parse_wea(std::string_view text) { return WeaReader(text).read(); }

}  // namespace welkin::core
