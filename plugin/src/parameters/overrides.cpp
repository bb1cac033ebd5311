#include "parameters/overrides.hpp"

#include <format>

#include "parameters/setting.hpp"
#include "parameters/table.hpp"
#include "text/text.hpp"
#include "weather/moment.hpp"
#include "weather/read.hpp"
#include "welkin/error.hpp"

namespace welkin::core {
namespace {

const welkin_parameter& parameter_named(std::string_view name) {
  return parameter_table()[parameter_index(name)];
}

Settings among(Settings settings, std::string_view names, bool wanted = true) {
  std::erase_if(settings, [&](const auto& setting) {
    return text::has_word(names, parameter_named(setting.first).name) != wanted;
  });
  return settings;
}

void set_number(welkin_params& params, std::string_view name, double value) {
  params.set(name, std::format("{}", value));
}

// Puts the sun's two angles in place of the time that gave them.
void leave_time(welkin_params& params) {
  const welkin_sun_position sun = sun_from(site_of(params), time_of(params));
  set_number(params, "sun_elevation", sun.elevation);
  set_number(params, "sun_azimuth", sun.azimuth);
}

}  // namespace

void leave_weather(welkin_params& params) {
  const double time = time_of(params);
  const Site site = site_of(params);
  const Irradiance light = irradiance_at(required_weather(params), site, time);
  const std::string distance = params.is_set("sun_distance") ? params.text("sun_distance") : "";
  params.set("model", params.text("model"));
  params.set("time", time_text(time, local_zone(params)));
  if (!distance.empty()) params.set("sun_distance", distance);
  for (const auto& [name, value] : {std::pair<const char*, double>{"latitude", site.latitude},
                                    {"longitude", site.longitude},
                                    {"dni", light.dni},
                                    {"dhi", light.dhi},
                                    {"dew_point", light.dew_point}}) {
    if (!std::isnan(value)) set_number(params, name, value);
  }
  params.reset("weather");
}

void override_params(welkin_params& params, const Settings& settings) {
  welkin_params changed = params;
  const bool new_file = !among(settings, "weather").empty();
  if (new_file) {
    for (const char* name : {"latitude", "longitude", "timezone"}) changed.reset(name);
  }
  // All at once first, which refuses what is wrong in the settings themselves.
  welkin_params(changed).set_all(settings);

  // These replace a part of what a time or a weather file gave, so the rest of that is written out for them.
  constexpr std::string_view kParts = "sun_elevation sun_azimuth dni dhi dew_point";
  const Settings parts = among(settings, kParts);
  changed.set_all(among(settings, kParts, false));
  if (!parts.empty() && !new_file && uses_weather(changed)) {
    if (!changed.is_set("time"))
      throw Error(std::format("{} changes one moment of the weather file; give a time too", parts[0].first));
    if (!changed.weather) changed.weather = read_weather(changed.text("weather"));
    leave_weather(changed);
  }
  if (among(parts, "sun_elevation sun_azimuth").size() == 1 && changed.is_set("time") &&
      changed.is_set("latitude") && changed.is_set("longitude") && !uses_weather(changed))
    leave_time(changed);
  changed.set_all(parts);
  params = std::move(changed);
}

std::optional<std::string> why_unused(const welkin_params& params, std::string_view name) {
  const welkin_parameter& parameter = parameter_named(name);
  const char* dashes = name.starts_with("--") ? "--" : "";
  if (!params.uses(name)) {
    return std::format("{} is not used by the {} model; it needs {}model {}", name, params.text("model"),
                       dashes, text::joined(text::split(parameter.models, ' '), " or "));
  }
  if (uses_weather(params)) {
    if (text::has_word(parameter.displaces, "time"))
      return std::format("{} is not used with a weather file, whose sun is placed by {}time", name, dashes);
  } else if ((parameter.takes & (WELKIN_TAKES_COORDINATE | WELKIN_TAKES_ZONE)) && !params.is_set("time")) {
    return std::format("{} is not used without {}time", name, dashes);
  }
  return std::nullopt;
}

}  // namespace welkin::core
