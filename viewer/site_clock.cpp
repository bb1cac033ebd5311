#include "site_clock.hpp"

#include <cmath>

namespace welkin::viewer {

LocalTime::LocalTime(const Params& params, double time) : text(params.time_text(std::floor(time))) {
  const auto field = [&](size_t at, size_t digits) { return std::stoi(text.substr(at, digits)); };
  date = std::chrono::year(field(0, 4)) / field(5, 2) / field(8, 2);
  second = 3600 * field(11, 2) + 60 * field(14, 2) + field(17, 2) + time - std::floor(time);
  offset = std::round(kDay * static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count()) +
                      second - time);
}

void move_clock(Params& params, double seconds) {
  const double time = params.time() + seconds;
  params.move_to(time + LocalTime(params).offset - LocalTime(params, time).offset);
}

}  // namespace welkin::viewer
