// The place and time that a set of parameters stands for.
#pragma once

#include "parameters/values.hpp"
#include "sun/clock.hpp"
#include "sun/position.hpp"
#include "weather/weather.hpp"

namespace welkin::core {

// Whether a weather file is named, and the model reads it.
bool uses_weather(const welkin_params& params);
// Null if there is no weather file, or the model does not use it.
const Weather* weather_of(const welkin_params& params);

// These throw, naming what is missing.
const Weather& required_weather(const welkin_params& params);
Site site_of(const welkin_params& params);
double time_of(const welkin_params& params);
double time_of(const welkin_params& params, std::string_view typed);

// The zone that times are shown in.
Zone local_zone(const welkin_params& params);

// Throws for a time outside the years of the ephemeris.
double valid_time(double time);

}  // namespace welkin::core
