// EnergyPlus weather files, as their producers write them and as spreadsheets save them again.
#pragma once

#include <string_view>

#include "weather/weather.hpp"

namespace welkin::core {

bool is_epw(std::string_view text);
// The site and the records, not yet indexed.
Weather parse_epw(std::string_view text);

}  // namespace welkin::core
