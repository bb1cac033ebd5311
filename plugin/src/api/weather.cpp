#include "api/guard.hpp"
#include "models/map.hpp"
#include "parameters/read_file.hpp"
#include "sun/setting.hpp"
#include "weather/audit.hpp"
#include "weather/cumulative.hpp"
#include "weather/epw.hpp"

using namespace welkin;
using namespace welkin::core;

namespace {

// A year of one-minute records takes about 100.
constexpr size_t kMostMegabytes = 256;

Weather read_weather(const std::string& path) {
  const std::string bytes = read_file(path, kMostMegabytes);
  try {
    Weather weather = parse_epw(bytes);
    weather.path = path;
    weather.warning = audit(weather);
    return weather;
  } catch (const Error& error) {
    throw file_error("read", path, error.what());
  }
}

}  // namespace

welkin_status welkin_params_read_weather(welkin_params* params, const char** warning) {
  return guarded([&] {
    const bool unread =
        required(params, "params")->is_set("weather") && params->uses("weather") && !params->weather;
    if (unread) params->weather = std::make_shared<Weather>(read_weather(params->text("weather")));
    if (warning) *warning = lend(unread ? params->weather->warning : "");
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
      throw Error(fmt::format("a cumulative map's width must be a multiple of 4 from 8 to {}",
                              WELKIN_MAX_CUMULATIVE_WIDTH));
    *map = new welkin_map{
        make_map(width, width / 2,
                 cumulative_sky(*required(params, "params"), period, width, valid_parts(parts)).data())};
  });
}
