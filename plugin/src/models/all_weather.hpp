#pragma once

#include "models/daylight.hpp"

namespace welkin::core {

struct Irradiance {
  double dni, dhi;   // W/m2
  double dew_point;  // Celsius; NaN if unknown
};

Daylight all_weather_daylight(const Irradiance& light, const SunPlace& sun);

}  // namespace welkin::core
