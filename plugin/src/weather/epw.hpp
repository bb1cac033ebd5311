#pragma once

#include <memory>
#include <string>

#include "weather/weather.hpp"

namespace welkin::core {

// EnergyPlus weather files, as their producers write them and as spreadsheets save them again. Throws, naming
// the line, for what cannot be read with certainty.
std::shared_ptr<const Weather> read_epw(const std::string& path);

}  // namespace welkin::core
