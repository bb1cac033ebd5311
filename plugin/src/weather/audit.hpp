#pragma once

#include "weather/weather.hpp"

namespace welkin::core {

// What the user should know of a file that could be read: gaps, and light that disagrees with the sun. Empty
// if nothing is amiss.
std::string audit(const Weather& weather);

}  // namespace welkin::core
