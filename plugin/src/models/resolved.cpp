#include "models/resolved.hpp"

#include <format>

#include "parameters/overrides.hpp"
#include "parameters/setting.hpp"
#include "parameters/table.hpp"
#include "text/text.hpp"

namespace welkin::core {

welkin_params resolved_params(const welkin_sky& sky) {
  welkin_params params = sky.params;
  params.set("exposure", std::format("{}", sky.exposure_ev100));
  for (const welkin_parameter& parameter : parameter_table()) {
    const bool displaced = std::ranges::any_of(text::split(parameter.displaces, ' '),
                                               [&](std::string_view other) { return params.is_set(other); });
    if (!params.is_set(parameter.name) && params.uses(parameter.name) && *parameter.default_value &&
        !displaced)
      params.set(parameter.name, params.text(parameter.name));
  }
  return params;
}

welkin_params self_contained_params(const welkin_sky& sky) {
  welkin_params params = resolved_params(sky);
  if (!params.uses("map")) params.reset("map");
  if (weather_of(params)) leave_weather(params);
  params.reset("weather");
  return params;
}

}  // namespace welkin::core
