#include "parameters/setting.hpp"

#include <format>

#include "parameters/table.hpp"
#include "text/text.hpp"
#include "welkin/error.hpp"

namespace welkin::core {
namespace {

// For a message that asks for what a weather file would have given.
std::string note_of_unused_weather(const welkin_params& params) {
  return params.is_set(param::weather) && !uses_weather(params)
             ? std::format("; the {} model does not use the weather file", params[param::model])
             : "";
}

}  // namespace

bool uses_weather(const welkin_params& params) {
  return params.is_set(param::weather) && params.uses(param::weather);
}

const Weather* weather_of(const welkin_params& params) {
  if (!uses_weather(params)) return nullptr;
  if (!params.weather)
    throw Error("the weather file has not been read; call welkin_params_read_weather first");
  return params.weather.get();
}

const Weather& required_weather(const welkin_params& params) {
  if (const Weather* weather = weather_of(params)) return *weather;
  if (params.is_set(param::weather))
    throw Error(std::format("this needs the all-weather model, not {}", params[param::model]));
  throw Error("this needs a weather file: give one as `weather`");
}

Site site_of(const welkin_params& params) {
  const Weather* weather = weather_of(params);
  Site site = weather ? weather->site : Site{};
  for (const auto& [key, degrees] :
       {std::pair{param::latitude, &site.latitude}, {param::longitude, &site.longitude}}) {
    if (const auto given = params[key]) {
      *degrees = *given;
    } else if (!weather) {
      throw Error(std::format("a time needs a place, and `{}` is missing{}", key->name,
                              note_of_unused_weather(params)));
    }
  }
  site.altitude = params.uses(param::altitude) ? params[param::altitude] : 0;
  return site;
}

double time_of(const welkin_params& params) {
  if (!params.is_set(param::time)) throw Error("no time is set; give `time`, such as 2024-06-21T16:30");
  return time_of(params, params[param::time]);
}

double time_of(const welkin_params& params, std::string_view typed) {
  const auto time = parse_time(typed);
  if (!time) throw Error(std::format("{} is not {}", text::shown(typed), valid_values(*param::time)));
  if (time->offset || params.is_set(param::timezone)) return instant_of(*time, local_zone(params));
  if (const Weather* weather = weather_of(params))
    return instant_of(*time, zone_at_offset(weather->utc_offset));
  if (const auto start = parse_time(params[param::time]); start && start->offset)
    return instant_of(*time, zone_at_offset(*start->offset));
  throw Error(
      std::format("the time {} has no UTC offset; add one, such as +02:00 or Z, or give `timezone`, such as "
                  "Europe/Berlin{}",
                  text::shown(typed), note_of_unused_weather(params)));
}

Zone local_zone(const welkin_params& params) {
  if (const auto zone = zone_named(params[param::timezone])) return *zone;
  if (const auto time = parse_time(params[param::time]); time && time->offset)
    return zone_at_offset(*time->offset);
  const Weather* weather = weather_of(params);
  return zone_at_offset(weather ? weather->utc_offset : 0);
}

double valid_time(double time) {
  // With a margin for time zones, and for the events of the first and last day.
  if (!(time > instant_of(midnight_of(kFirstYear - 1, 12, 29), 0) &&
        time < instant_of(midnight_of(kLastYear + 1, 1, 4), 0)))
    throw Error(std::format("a time must lie in the years {} to {}", kFirstYear, kLastYear));
  return time;
}

}  // namespace welkin::core
