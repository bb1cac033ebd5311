#include "sources.hpp"

#include <algorithm>

#include "site_clock.hpp"
#include "welkin/files.h"

namespace welkin::viewer {
namespace {

std::string read_files(Params& params) {
  const char* warning = nullptr;
  check(welkin_params_read_files(params.handle(), &warning));
  return warning;
}

}  // namespace

std::string take_weather(Params& params, const std::string& path) {
  const std::string reading = params.is_set("time") ? LocalTime(params).reading() : "";
  for (const char* name : {"time", "timezone", "latitude", "longitude"}) params.reset(name);
  std::string warning = read_files(params.set("model", "all-weather").set("weather", path));
  if (!reading.empty()) params.move_to(params.time(reading.c_str()));
  if (!record_in_force(params)) params = with_a_recorded_time(params.reset("time"));
  return warning;
}

std::string take_map(Params& params, const std::string& path) {
  leave_weather(params);
  return read_files(params.set("model", "environment").reset("map").set("map", path));
}

void leave_weather(Params& params) {
  const auto weather = params.weather();
  if (!weather) return;
  if (!params.is_set("latitude")) params.set("latitude", weather->latitude);
  if (!params.is_set("longitude")) params.set("longitude", weather->longitude);
  params.move_to(params.time()).set("model", "all-weather").reset("weather");
}

std::optional<welkin_weather_record> record_in_force(const Params& params) {
  using namespace std::chrono;
  const auto weather = params.weather();
  if (!weather || !params.is_set("time")) return std::nullopt;
  const sys_seconds local(seconds(static_cast<int64_t>(params.time() + 3600 * weather->utc_offset_hours)));
  const year_month_day date = floor<days>(local);
  const auto second = static_cast<double>((local - sys_days(date)).count());
  // 28 February stands in for a leap day that the file lacks.
  const month_day today = date.month() / date.day();
  for (const month_day wanted : {today, today == February / 29 ? February / 28 : today}) {
    for (const welkin_weather_record& record : std::span(weather->records, weather->count)) {
      if (month(static_cast<unsigned>(record.month)) / record.day == wanted && second >= record.second &&
          second < record.second + weather->record_seconds)
        return record;
    }
  }
  return std::nullopt;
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
