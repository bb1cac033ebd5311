// The all-weather model, from typed irradiances or a weather file's.
#include "daylight/all_weather.hpp"

#include "models/models.hpp"
#include "models/perez/daylight_sky.hpp"
#include "parameters/setting.hpp"
#include "weather/moment.hpp"

namespace welkin::core {
namespace {

Irradiance typed_irradiance(const welkin_params& params, const SunPlace& sun) {
  const Irradiance clear = twilight_irradiance(clear_day_irradiance(sun), sun);
  return {params[param::dni].value_or(clear.dni), params[param::dhi].value_or(clear.dhi),
          params[param::dew_point].value_or(NAN)};
}

void build_all_weather(Built& built, const BuildInputs& inputs) {
  const welkin_params& params = inputs.params;
  const SunPlace& sun = inputs.sun;
  const Weather* weather = weather_of(params);
  const Irradiance light = weather ? complete_irradiance_at(*weather, site_of(params), time_of(params))
                                   : typed_irradiance(params, sun);
  const Daylight daylight = all_weather_daylight(light, sun);
  build_daylight(built, daylight, sun, ground_albedo(params));
  const SkyIndices sky = indices_of(light, sun);
  // The share of the beam that gets past the horizon.
  const double risen =
      sun.elevation < 0 && light.dni > 0 ? built.sky.discs[0].illuminance / daylight.direct_lux : 1;
  built.figures = {{"dni", risen * light.dni},
                   {"dhi", light.dhi},
                   {"clearness", sky.clearness},
                   {"brightness", sky.brightness}};
}

}  // namespace

const Model kAllWeather{.build = build_all_weather, .after_turn = turn_perez_sky};

}  // namespace welkin::core
