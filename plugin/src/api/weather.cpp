
#include <format>

#include "api/guard.hpp"
#include "numerics/angles.hpp"
#include "parameters/setting.hpp"
#include "sky/map.hpp"
#include "sky/parts.hpp"
#include "sums/cumulative.hpp"
#include "weather/read.hpp"

using namespace welkin;
using namespace welkin::core;

namespace {

// Degrees. Further than this from the file's site, a typed place has another sun than the records had.
constexpr double kFurthestSite = 5;

std::string weather_warning(const welkin_params& params) {
  const Site typed = site_of(params), own = params.weather->site;
  const double apart =
      std::hypot(typed.latitude - own.latitude,
                 std::remainder(typed.longitude - own.longitude, 360) * std::cos(radians(own.latitude)));
  const std::string& of_file = params.weather->warning;
  if (apart < kFurthestSite) return of_file;
  return std::format("{}{}latitude {} and longitude {} are far from the weather file's site at {}, {}",
                     of_file, of_file.empty() ? "" : "; ", typed.latitude, typed.longitude, own.latitude,
                     own.longitude);
}

}  // namespace

welkin_status welkin_params_read_weather(welkin_params* params, const char** warning) {
  return guarded([&] {
    const bool unread = uses_weather(*required(params, "params")) && !params->weather;
    if (unread) params->weather = read_weather((*params)[param::weather]);
    if (warning) *warning = lend(unread ? weather_warning(*params) : "");
  });
}

welkin_status welkin_params_weather(const welkin_params* params, welkin_weather* weather) {
  return guarded([&] {
    const Weather& file = required_weather(*required(params, "params"));
    welkin_weather summary{file.name.c_str(),
                           file.warning.c_str(),
                           file.site.latitude,
                           file.site.longitude,
                           file.site.altitude,
                           file.utc_offset / kSecondsPerHour,
                           1.0 * file.record_seconds,
                           0,
                           0,
                           file.records.size(),
                           0,
                           file.records.data()};
    for (const Record& record : file.records) {
      summary.dni_kwh_m2 += known(record.dni);
      summary.dhi_kwh_m2 += known(record.dhi);
      summary.incomplete += is_incomplete(record) ? 1 : 0;
    }
    for (double* sum : {&summary.dni_kwh_m2, &summary.dhi_kwh_m2})
      *sum = *sum * file.record_seconds / kSecondsPerHour / 1000;
    *required(weather, "weather") = summary;
  });
}

welkin_status welkin_cumulative_map(const welkin_params* params, const welkin_period* period, int width,
                                    int parts, welkin_map** map) {
  return guarded([&] {
    required(map, "map");
    if (width < 8 || width > WELKIN_MAX_CUMULATIVE_WIDTH || width % 4 != 0)
      throw Error(std::format("a cumulative map's width must be a multiple of 4 from 8 to {}",
                              WELKIN_MAX_CUMULATIVE_WIDTH));
    *map = new welkin_map{
        make_map(width, width / 2,
                 cumulative_sky(*required(params, "params"), period, width, valid_parts(parts)).data())};
  });
}
