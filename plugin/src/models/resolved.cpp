#include "models/resolved.hpp"

#include <algorithm>

#include "parameters/overrides.hpp"
#include "parameters/setting.hpp"
#include "parameters/table.hpp"

namespace welkin::core {

welkin_params resolved_params(const welkin_sky& sky) {
  welkin_params params = sky.params;
  params.set(param::exposure, sky.exposure_ev100);
  for (const Parameter parameter : kParameters) {
    const bool displaced = std::ranges::any_of(
        kParameters, [&](Parameter other) { return params.is_set(other) && parameter.displaces(other); });
    if (!params.is_set(parameter) && params.uses(parameter) && *parameter->default_value && !displaced)
      params.set_typed(parameter, params.text(parameter));
  }
  return params;
}

welkin_params self_contained_params(const welkin_sky& sky) {
  welkin_params params = resolved_params(sky);
  if (!params.uses(param::map)) params.reset(param::map);
  if (weather_of(params)) leave_weather(params);
  params.reset(param::weather);
  return params;
}

}  // namespace welkin::core
