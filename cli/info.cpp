
#include <nlohmann/json.hpp>

#include <format>
#include <print>

#include "commands.hpp"
#include "text/text.hpp"

namespace welkin::cli {
namespace {

using Json = nlohmann::ordered_json;

// With a float's digits, where a plain conversion would print a double's.
template <class Floats>
Json list_of(const Floats& values) {
  return Json::parse(std::format("[{}]", text::joined(values, ",")));
}

std::string readable(const Json& value) {
  if (value.is_null()) return "none";
  if (value.is_string()) {
    std::string line = value.get<std::string>();
    std::ranges::replace_if(line, [](char c) { return static_cast<unsigned char>(c) < ' '; }, '?');
    return line;
  }
  if (value.is_number()) return std::format("{:.6g}", value.get<double>());
  std::vector<std::string> items;
  for (const Json& item : value) items.push_back(readable(item));
  return text::joined(items, ", ");
}

void add_weather(Json& report, const welkin_weather& weather) {
  report.update({{"site", weather.site},
                 {"latitude", weather.latitude},
                 {"longitude", weather.longitude},
                 {"elevation", weather.elevation},
                 {"utc_offset", weather.utc_offset_hours},
                 {"records", weather.count},
                 {"records_per_hour", std::lround(3600 / weather.record_seconds)},
                 {"incomplete_records", weather.incomplete},
                 {"annual_dni_kwh_m2", weather.dni_kwh_m2},
                 {"annual_dhi_kwh_m2", weather.dhi_kwh_m2}});
  if (*weather.warning) report["warning"] = weather.warning;
}

void add_day(Json& report, const Params& params) {
  report["time"] = params.time_text(params.time());
  for (const char* coordinate : {"latitude", "longitude"}) {
    if (params.is_set(coordinate)) report[coordinate] = text::number(params.get(coordinate)).value_or(0);
  }
  welkin_day day{};
  check(welkin_day_of(params.handle(), &day));
  for (const auto& [name, time] : {std::pair{"astronomical_dawn", day.dawn[2]},
                                   {"nautical_dawn", day.dawn[1]},
                                   {"civil_dawn", day.dawn[0]},
                                   {"sunrise", day.sunrise},
                                   {"solar_noon", day.noon},
                                   {"sunset", day.sunset},
                                   {"civil_dusk", day.dusk[0]},
                                   {"nautical_dusk", day.dusk[1]},
                                   {"astronomical_dusk", day.dusk[2]}})
    report[name] = std::isnan(time) ? Json() : Json(params.time_text(std::round(time)));
  report["noon_elevation"] = day.noon_elevation;
  report["daylight_hours"] = day.daylight_hours;
  if (std::isnan(day.sunrise) && std::isnan(day.sunset))
    report["polar"] = day.daylight_hours > 0 ? "day" : "night";
}

void add_light(Json& report, const CommandLine& line) {
  const std::vector<float> wavelengths = wavelengths_of(line);
  const Light light(line.params, nullptr, line.device(kGpuPays).get());
  const bool has_sun = light.figure("sun_elevation").has_value();
  if (has_sun && line.params.is_set("time")) add_day(report, line.params);
  for (const auto& [name, value] : light.figures()) report[name] = value;
  if (has_sun) {
    const welkin_sun sun = light.sun();
    report["sun_direction"] = list_of(sun.direction);
    report["direct_normal_rgb"] = list_of(sun.irradiance);
  }
  if (!wavelengths.empty()) {
    report["wavelengths"] = list_of(wavelengths);
    report["direct_normal_spectrum"] = list_of(light.sun_spectrum(wavelengths));
  }
}

void run(const CommandLine& line) {
  Json report{{"model", line.params.get("model")}};
  const auto weather = line.params.weather();
  if (weather) add_weather(report, *weather);
  if (!weather || line.params.is_set("time") || line.has("--wavelengths")) add_light(report, line);
  if (line.has("--json"))
    return std::print("{}\n", report.dump(2, ' ', false, Json::error_handler_t::replace));
  for (const auto& item : report.items()) std::print("{:<26}{}\n", item.key(), readable(item.value()));
}

}  // namespace

Command info_command() {
  return {{"info",
           "Print the sun's position and course, the light that a sky gives, and what a weather file holds",
           {{"--json", "", "Print JSON"},
            {"--wavelengths", "NM,...", "Also the direct normal spectrum, W/(m2 nm)"}}},
          run};
}

}  // namespace welkin::cli
