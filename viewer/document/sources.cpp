#include "document/sources.hpp"

#include <algorithm>

#include "document/site_clock.hpp"
#include "welkin/files.h"

namespace welkin::viewer {
namespace {

std::string read_files(Params& params) {
  const char* warning = nullptr;
  check(welkin_params_read_files(params.handle(), &warning));
  return warning;
}

bool makes_a_sky(const Params& params) {
  try {
    const Light light(params);
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

std::string take_weather(Params& params, const std::string& path) {
  const std::string reading = params.is_set("time") ? LocalTime(params).reading() : "";
  std::string warning = read_files(params.reset("time").set_all({{"weather", path}}));
  if (reading.empty() || !makes_a_sky(params.move_to(params.time(reading.c_str()))))
    params = with_a_recorded_time(params.reset("time"));
  return warning;
}

std::string take_map(Params& params, const std::string& path) {
  leave_weather(params);
  return read_files(params.reset("map").set_all({{"map", path}}));
}

// A value that is set over a record makes the library write out the rest in place of the file.
void leave_weather(Params& params) {
  if (params.weather()) params.set_all({{"dni", "auto"}}).reset("dni").reset("dhi").reset("dew_point");
}

Params with_a_recorded_time(Params params) {
  const auto weather = params.weather();
  if (!weather || params.is_set("time")) return params;
  const auto light = [](const welkin_weather_record& record) {
    return std::max(0.0F, record.dni + record.dhi);
  };
  return params.move_to(std::ranges::max(std::span(weather->records, weather->count), {}, light).start +
                        weather->record_seconds / 2);
}

}  // namespace welkin::viewer
