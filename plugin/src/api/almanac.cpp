#include "api/guard.hpp"
#include "parameters/setting.hpp"
#include "sun/day.hpp"

using namespace welkin::core;

welkin_status welkin_sun_positions(const welkin_params* params, size_t count, const double* times,
                                   welkin_sun_position* positions) {
  return guarded([&] {
    const Site site = site_of(*required(params, "params"));
    for (size_t i = 0; i < count; ++i)
      required(positions, "positions")[i] = sun_from(site, valid_time(required(times, "times")[i]));
  });
}

welkin_status welkin_time_read(const welkin_params* params, const char* text, double* time) {
  return guarded([&] {
    required(params, "params");
    *required(time, "time") = text ? time_of(*params, text) : time_of(*params);
  });
}

welkin_status welkin_time_write(const welkin_params* params, double time, const char** text) {
  return guarded([&] {
    *required(text, "text") = lend(time_text(valid_time(time), local_zone(*required(params, "params"))));
  });
}

welkin_status welkin_day_of(const welkin_params* params, welkin_day* day) {
  return guarded([&] {
    const double time = time_of(*required(params, "params"));
    const int since_midnight = seconds_since_midnight(local_time(time, local_zone(*params)));
    *required(day, "day") = day_around(site_of(*params), time - since_midnight + kSecondsPerDay / 2);
  });
}
