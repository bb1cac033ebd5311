// The WEA files of Radiance and DAYSIM: six lines of a name and a value, then rows of month, day, decimal
// hour, direct light and diffuse light.
#pragma once

#include <string_view>

#include "weather/weather.hpp"

namespace welkin::core {

bool is_wea(std::string_view text);
// The site and the records, not yet indexed.
Weather parse_wea(std::string_view text);

}  // namespace welkin::core
