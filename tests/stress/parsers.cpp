#include "stress/parsers.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cmath>

#include "cli/direction_list.hpp"
#include "tracer/scene.hpp"
#include "welkin/welkin.hpp"

namespace welkin::test {
namespace {

void require(bool holds, const char* fault) {
  if (!holds) throw std::logic_error(fault);
}

void check_light(const Params& params) {
  for (const auto& figure : Light(params).figures())
    require(std::isfinite(figure.second), "a figure is not finite");
}

// For the readers that take a path.
std::string file_holding(std::string_view bytes) {
  static const int file = memfd_create("input", 0);
  require(ftruncate(file, 0) == 0 && pwrite(file, bytes.data(), bytes.size(), 0) == std::ssize(bytes),
          "no scratch file");
  return "/proc/self/fd/" + std::to_string(file);
}

void model(std::string_view bytes) {
  require(std::isfinite(tracer::load_obj(file_holding(bytes), true).radius), "a model has no size");
}

void weather(std::string_view bytes) {
  Params params;
  check(welkin_params_read_weather(params.set("weather", file_holding(bytes)).handle(), nullptr));
  const welkin_weather read = params.weather().value_or(welkin_weather{});
  require(read.count > 0 && read.dni_kwh_m2 >= 0 && read.dhi_kwh_m2 < 2.001 * static_cast<double>(read.count),
          "the sums are wrong");
  check_light(params.move_to(read.records[read.count - 1].start));
  welkin_map* map = nullptr;
  check(welkin_cumulative_map(params.handle(), nullptr, 8, WELKIN_SUN_AND_SKY, &map));
  const size_t repaired = welkin_map_repaired_texels(map);
  welkin_map_destroy(map);
  require(repaired == 0, "a sum is negative or not finite");
}

void preset(const std::string& json) {
  Params params, again;
  check(welkin_params_from_json(params.handle(), json.c_str(), nullptr));
  require(welkin_params_from_json(again.handle(), params.json().c_str(), nullptr) == WELKIN_OK &&
              again.json() == params.json(),
          "a preset does not survive saving");
  check_light(params.set("model", "cie"));
}

void directions(std::string text) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(fmemopen(text.data(), text.size(), "r"),
                                                             std::fclose);
  if (!file) return;
  cli::DirectionList list(file.get());
  while (const auto angles = list.next())
    require(std::abs(angles->elevation) <= 90 && std::abs(angles->azimuth) <= 720,
            "an angle is out of range");
}

void time(const std::string& text) {
  Params params;
  params.set("timezone", "America/St_Johns").set("latitude", 80).set("longitude", 3).set("time", text);
  require(std::abs(params.time(params.time_text(params.time()).c_str()) - params.time()) < 1e-3,
          "a time does not survive writing");
  welkin_day day{};
  check(welkin_day_of(params.handle(), &day));
}

}  // namespace

void parse_bytes(std::string_view bytes) {
  if (bytes.empty()) return;
  const std::string text(bytes.substr(1));
  try {
    if (bytes[0] == 'w') weather(text);
    if (bytes[0] == 'o') model(text);
    if (bytes[0] == 'p') preset(text);
    if (bytes[0] == 'd') directions(text);
    if (bytes[0] == 't') time(text);
    if (bytes[0] == 'c')
      require(std::abs(std::stold(Params().set("latitude", text).get("latitude"))) <= 90,
              "a latitude is out of range");
  } catch (const Error& error) {
    require(error.status() == WELKIN_INVALID_INPUT || error.status() == WELKIN_FILE_ERROR, error.what());
  }
}

}  // namespace welkin::test

// For libFuzzer.
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  welkin::test::parse_bytes({data, size});
  return 0;
}
