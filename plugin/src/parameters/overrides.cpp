#include "parameters/overrides.hpp"

#include <format>
#include <functional>

#include "parameters/setting.hpp"
#include "parameters/table.hpp"
#include "text/text.hpp"
#include "weather/moment.hpp"
#include "weather/read.hpp"
#include "welkin/error.hpp"

namespace welkin::core {
namespace {

template <class Wanted>
Settings among(Settings settings, Wanted wanted) {
  std::erase_if(settings, [&](const auto& setting) { return !wanted(parameter_named(setting.first)); });
  return settings;
}

bool is_angle(Parameter parameter) { return parameter.displaces(param::time); }
// Whether it replaces a part of what a time or a weather file gave.
bool is_part(Parameter parameter) { return is_angle(parameter) || parameter.displaces(param::weather); }

// Puts the sun's two angles in place of the time that gave them.
void leave_time(welkin_params& params) {
  const welkin_sun_position sun = sun_from(site_of(params), time_of(params));
  params.set(param::sun_elevation, sun.elevation);
  params.set(param::sun_azimuth, sun.azimuth);
}

}  // namespace

void leave_weather(welkin_params& params) {
  const double time = time_of(params);
  const Site site = site_of(params);
  const Irradiance light = irradiance_at(required_weather(params), site, time);
  const std::string distance = params.is_set(param::sun_distance) ? params.text(param::sun_distance) : "";
  params.set(param::model, params[param::model]);
  params.set(param::time, time_text(time, local_zone(params)));
  if (!distance.empty()) params.set_typed(param::sun_distance, distance);
  for (const auto& [key, value] :
       {std::pair<Key<std::optional<double>>, double>{param::latitude, site.latitude},
        {param::longitude, site.longitude},
        {param::dni, light.dni},
        {param::dhi, light.dhi},
        {param::dew_point, light.dew_point}}) {
    if (!std::isnan(value)) params.set(key, value);
  }
  params.reset(param::weather);
}

void override_params(welkin_params& params, const Settings& settings) {
  welkin_params changed = params;
  const bool new_file = !among(settings, [](Parameter given) { return given == param::weather; }).empty();
  if (new_file) {
    changed.reset(param::latitude);
    changed.reset(param::longitude);
    changed.reset(param::timezone);
  }
  // All at once first, which refuses what is wrong in the settings themselves.
  welkin_params(changed).set_all(settings);

  // Before a part is replaced, the rest of what the time or the weather file gave is written out.
  const Settings parts = among(settings, is_part);
  changed.set_all(among(settings, std::not_fn(is_part)));
  if (!parts.empty() && !new_file && uses_weather(changed)) {
    if (!changed.is_set(param::time))
      throw Error(std::format("{} changes one moment of the weather file; give a time too", parts[0].first));
    if (!changed.weather) changed.weather = read_weather(changed[param::weather]);
    leave_weather(changed);
  }
  if (among(parts, is_angle).size() == 1 && changed.is_set(param::time) && changed.is_set(param::latitude) &&
      changed.is_set(param::longitude) && !uses_weather(changed))
    leave_time(changed);
  changed.set_all(parts);
  params = std::move(changed);
}

std::optional<std::string> why_unused(const welkin_params& params, std::string_view name) {
  const Parameter parameter = parameter_named(name);
  const char* dashes = name.starts_with("--") ? "--" : "";
  if (!params.uses(parameter)) {
    return std::format("{} is not used by the {} model; it needs {}model {}", name, params[param::model],
                       dashes, text::joined(text::split(parameter->models, ' '), " or "));
  }
  if (uses_weather(params)) {
    if (is_angle(parameter))
      return std::format("{} is not used with a weather file, whose sun is placed by {}time", name, dashes);
  } else if ((parameter->takes & (WELKIN_TAKES_COORDINATE | WELKIN_TAKES_ZONE)) &&
             !params.is_set(param::time)) {
    return std::format("{} is not used without {}time", name, dashes);
  }
  return std::nullopt;
}

}  // namespace welkin::core
