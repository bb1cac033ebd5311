#pragma once

#include <memory>
#include <string>

#include "weather/weather.hpp"

namespace welkin::core {

// An EPW or a WEA file, whatever its name. Throws, naming the line, for what cannot be read with certainty.
std::shared_ptr<const Weather> read_weather(const std::string& path);

}  // namespace welkin::core
