// Perez's all-weather formulas: from irradiance to a sky's shape and illuminance.
#pragma once

#include "daylight/daylight.hpp"
#include "sun/place.hpp"

namespace welkin::core {

struct Irradiance {
  double dni, dhi;   // W/m2
  double dew_point;  // Celsius; NaN if unknown
};

// The dew point of air that holds 2 cm of water, which stands in for an unknown one.
inline constexpr double kUsualDewPoint = 10.973531150856361;

Daylight all_weather_daylight(const Irradiance& light, const SunPlace& sun);

struct SkyIndices {
  double clearness, brightness;
};
SkyIndices indices_of(const Irradiance& light, const SunPlace& sun);

// The inverse of its efficacies: the irradiance that gives this direct normal and diffuse illuminance.
Irradiance irradiance_for_lux(double direct_lux, double diffuse_lux, const SunPlace& sun);

// An ordinary clear day's. A sun that has set counts as on the horizon.
Irradiance clear_day_irradiance(const SunPlace& sun);

// By this many degrees of depression, twilight is the measured one whatever the weather was at sunset.
inline constexpr double kWeatherForgotten = 5;

// The light after a sunset that had this light. A sun that has set still shapes the sky, so its beam fades as
// the sky does.
Irradiance twilight_irradiance(const Irradiance& at_sunset, const SunPlace& sun);

}  // namespace welkin::core
