#pragma once

#include <memory>
#include <string_view>

#include "weather/weather.hpp"

namespace welkin::core {

// EnergyPlus weather files, as their producers write them and as spreadsheets save them again. Throws, naming
// the line, for what cannot be read with certainty.
Weather parse_epw(std::string_view bytes);

// The same from a file, with its path and its audit.
std::shared_ptr<const Weather> read_epw(const std::string& path);

}  // namespace welkin::core
