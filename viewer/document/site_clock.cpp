#include "document/site_clock.hpp"

#include <format>

#include "text/text.hpp"

namespace welkin::viewer {
namespace {

// Hours ahead of UTC, by the mean sun.
double solar_offset(const Params& params) { return text::number(params.get("longitude")).value_or(0) / 15; }

// As ISO 8601 has it, if the zone is written as an offset.
std::optional<std::string> offset_in(std::string_view zone) {
  std::string offset = text::lower(zone);
  std::erase(offset, ' ');
  if (offset.starts_with("utc") || offset.starts_with("gmt")) offset.erase(0, 3);
  if (!offset.starts_with('+') && !offset.starts_with('-')) return std::nullopt;
  if (offset.size() == 2 || offset.find(':') == 2) offset.insert(1, "0");
  return offset;
}

}  // namespace

LocalTime::LocalTime(const Params& params, double time) : text(params.time_text(std::floor(time))) {
  const auto field = [&](size_t at, size_t digits) { return std::stoi(text.substr(at, digits)); };
  date = std::chrono::year(field(0, 4)) / field(5, 2) / field(8, 2);
  second = 3600 * field(11, 2) + 60 * field(14, 2) + field(17, 2) + time - std::floor(time);
  offset = std::round(kDay * static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count()) +
                      second - time);
}

void move_clock(Params& params, double seconds) {
  const double time = params.time() + seconds;
  params.move_to(time + LocalTime(params).offset - LocalTime(params, time).offset);
}

void set_zone(Params& params, std::string_view zone) {
  const LocalTime local(params);
  const auto offset = zone.empty() ? local.offset_text() : offset_in(zone);
  offset ? params.reset("timezone") : params.set("timezone", std::string(zone));
  params.move_to(local.reading() + offset.value_or(""));
}

void set_longitude(Params& params, const std::string& typed) {
  const LocalTime local(params);
  const auto hours_off = [&] { return std::abs(local.offset / 3600 - solar_offset(params)); };
  const double before = hours_off();
  params.set("longitude", typed);
  if (!params.is_set("timezone") && hours_off() > before + 0.5) start_clock(params, local.reading());
}

void start_clock(Params& params, const std::string& reading) {
  params.move_to(params.is_set("timezone")
                     ? reading
                     : std::format("{}{:+03}:00", reading, std::lround(solar_offset(params))));
}

}  // namespace welkin::viewer
