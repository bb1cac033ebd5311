#pragma once

#include "weather/weather.hpp"

namespace welkin::core {

// How much later the file's light comes than its sun. 0 if they agree, or the records cannot tell.
double hours_behind_sun(const Weather& weather);

// What the user should know of a file that could be read: gaps, and light that disagrees with the sun. Empty
// if nothing is amiss.
std::string audit(const Weather& weather);

}  // namespace welkin::core
