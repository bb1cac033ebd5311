// Taking up a weather file or a map, and leaving a weather file, while the rest of the sky stays.
#pragma once

#include "welkin/welkin.hpp"

namespace welkin::viewer {

// Each reads the file, and returns what the user should be told about it. A weather file brings its own site
// and zone, and keeps the clock's reading if it has a record for that.
std::string take_weather(Params& params, const std::string& path);
std::string take_map(Params& params, const std::string& path);

// Its site and its clock stay, and its light goes.
void leave_weather(Params& params);
// A weather file needs a time: where there is none, this sets that of its brightest record.
Params with_a_recorded_time(Params params);

}  // namespace welkin::viewer
