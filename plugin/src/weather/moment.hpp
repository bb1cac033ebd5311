// A weather file's light at one instant, from records that are means over intervals.
#pragma once

#include "daylight/all_weather.hpp"
#include "weather/weather.hpp"

namespace welkin::core {

// Continuous in time, and equal to a fully sunlit record at its middle. A value that a daytime record lacks
// is NaN. Throws if the file does not cover the time.
Irradiance irradiance_at(const Weather& weather, const Site& site, double time);
// The same, but throws for such a value.
Irradiance complete_irradiance_at(const Weather& weather, const Site& site, double time);

}  // namespace welkin::core
