#include "sun/clock.hpp"

#include <format>
#include <spanstream>

#include "system/time_zones.hpp"
#include "text/text.hpp"
#include "welkin/error.hpp"

namespace welkin::core {
namespace {

namespace chrono = std::chrono;
using Instant = chrono::sys_time<chrono::milliseconds>;

Instant to_the_millisecond(double time) { return Instant(chrono::milliseconds(std::llround(1000 * time))); }

// By the first of the formats that takes the whole text.
template <class Value>
std::optional<Value> parsed(std::string_view typed, std::initializer_list<const char*> formats) {
  for (const char* format : formats) {
    std::ispanstream stream(typed);
    stream.imbue(std::locale::classic());
    if (Value value{}; stream >> chrono::parse(format, value) && stream.peek() == EOF) return value;
  }
  return std::nullopt;
}

std::optional<int> parse_offset(std::string_view typed) {
  if (typed == "z") return 0;
  // Without a colon, each part needs both of its digits: +200 could be 2:00 or 20:00.
  if (!typed.contains(':') && (typed.size() - 1) % 2 != 0) return std::nullopt;
  const auto size = parsed<chrono::seconds>(typed.substr(1), {"%H:%M", "%H%M", "%H", "%H:%M:%S", "%H%M%S"});
  if (!size || typed[0] == 'z') return std::nullopt;
  return static_cast<int>(typed[0] == '-' ? -size->count() : size->count());
}

// Some zones' early offsets have seconds.
std::string offset_text(chrono::seconds offset) {
  return std::format("{}{:%T}", offset.count() < 0 ? '-' : '+', chrono::abs(offset))
      .substr(0, offset.count() % 60 == 0 ? 6 : 9);
}

chrono::seconds offset_at(Instant instant, const Zone& zone) {
  return zone.named ? zone.named->get_info(instant).offset : chrono::seconds(zone.offset);
}

}  // namespace

std::optional<TypedTime> parse_time(std::string_view typed) {
  std::string iso = text::lower(text::trimmed(typed));
  if (iso.empty() || iso.size() > 64 || iso.contains('\0')) return std::nullopt;
  if (iso.size() > 10 && iso[10] == ' ') iso[10] = 't';
  // ISO 8601 and weather files both know 24:00, the end of a day.
  const size_t end_of_day = iso.find("t24:00");
  if (end_of_day != std::string::npos) iso.replace(end_of_day, 3, "t00");

  const size_t zone_at = std::min(iso.find_first_of("z+-", iso.find('t')), iso.size());
  const std::string_view clock = text::trimmed(std::string_view(iso).substr(0, zone_at));
  const size_t fraction_at = std::min(clock.find('.'), clock.size());
  const auto fraction = text::number(std::format("0{}", clock.substr(fraction_at)));
  const std::string_view whole = clock.substr(0, fraction_at);
  // A leap second, :60, is one second after :59.
  const auto leap_minute = parsed<LocalTime>(whole, {"%Y-%m-%dt%H:%M:60", "%Y%m%dt%H%M60"});
  auto local = leap_minute ? std::optional(*leap_minute + chrono::seconds(59))
                           : parsed<LocalTime>(whole, {"%Y-%m-%dt%H:%M:%S", "%Y%m%dt%H%M%S"});
  if (!local) local = parsed<LocalTime>(clock, {"%Y-%m-%dt%H:%M", "%Y%m%dt%H%M"});
  if (!local || !fraction || *fraction > 1 || *local < midnight_of(kFirstYear, 1, 1) ||
      *local >= midnight_of(kLastYear + 1, 1, 1))
    return std::nullopt;

  TypedTime time{
      *local + chrono::days(end_of_day != std::string::npos), *fraction + (leap_minute ? 1 : 0), {}};
  if (zone_at == iso.size()) return time;
  time.offset = parse_offset(std::string_view(iso).substr(zone_at));
  return time.offset ? std::optional(time) : std::nullopt;
}

std::optional<Zone> zone_named(std::string_view name) {
  // Neither needs the database, which takes milliseconds to read.
  if (name.empty()) return std::nullopt;
  if (name == "UTC") return zone_at_offset(0);
  try {
    return Zone{.named = time_zone_named(name)};
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

double instant_of(LocalTime local, int offset) {
  return static_cast<double>(local.time_since_epoch().count() - offset);
}

double instant_of(const TypedTime& time, const Zone& zone) {
  if (time.offset || !zone.named)
    return instant_of(time.local, time.offset.value_or(zone.offset)) + time.fraction;
  const chrono::local_info found = zone.named->get_info(time.local);
  if (found.result == chrono::local_info::unique)
    return instant_of(time.local, static_cast<int>(found.first.offset.count())) + time.fraction;
  const std::string before = offset_text(found.first.offset), after = offset_text(found.second.offset);
  if (found.result == chrono::local_info::nonexistent) {
    throw Error(std::format(
        "{:%FT%R} does not exist in {}: the clocks skip it as they go forward from {} to {}, as for "
        "daylight saving",
        time.local, zone.named->name(), before, after));
  }
  throw Error(std::format(
      "{:%FT%R} is ambiguous in {}: the clocks repeat it as they go back, as at the end of daylight "
      "saving; add {} for the first or {} for the second",
      time.local, zone.named->name(), before, after));
}

LocalTime local_time(double time, const Zone& zone) {
  const Instant instant = to_the_millisecond(time);
  return LocalTime(chrono::floor<chrono::seconds>(instant).time_since_epoch() + offset_at(instant, zone));
}

std::string time_text(double time, const Zone& zone) {
  const Instant instant = to_the_millisecond(time);
  const chrono::duration<double> fraction = instant - chrono::floor<chrono::seconds>(instant);
  // The fraction's text begins with a zero, and is only that for a whole second.
  return std::format("{:%FT%T}{}{}", local_time(time, zone), text::decimal(fraction.count()).substr(1),
                     offset_text(offset_at(instant, zone)));
}

}  // namespace welkin::core
