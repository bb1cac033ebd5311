#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "commands.hpp"

namespace welkin::cli {
namespace {

using Json = nlohmann::ordered_json;

// With a float's digits, where a plain conversion would print a double's.
template <class Floats>
Json list_of(const Floats& values) {
  return Json::parse(fmt::format("[{}]", fmt::join(values, ",")));
}

std::string readable(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number()) return fmt::format("{:.6g}", value.get<double>());
  std::vector<std::string> items;
  for (const Json& item : value) items.push_back(readable(item));
  return fmt::format("{}", fmt::join(items, ", "));
}

void run(const CommandLine& line) {
  const std::vector<float> wavelengths = wavelengths_of(line);
  const Light light(line.params, nullptr, line.device(kGpuPays).get());
  Json report{{"model", line.params.get("model")}};
  for (const auto& [name, value] : light.figures()) report[name] = value;
  if (light.figure("sun_elevation")) {
    const welkin_sun sun = light.sun();
    report["sun_direction"] = list_of(sun.direction);
    report["direct_normal_rgb"] = list_of(sun.irradiance);
  }
  if (!wavelengths.empty()) {
    report["wavelengths"] = list_of(wavelengths);
    report["direct_normal_spectrum"] = list_of(light.sun_spectrum(wavelengths));
  }
  if (line.has("--json")) return fmt::print("{}\n", report.dump(2));
  for (const auto& item : report.items()) fmt::print("{:<26}{}\n", item.key(), readable(item.value()));
}

}  // namespace

Command info_command() {
  return {{"info",
           "Print the sun's position and the light that a sky gives",
           {{"--json", "", "Print JSON"},
            {"--wavelengths", "NM,...", "Also the direct normal spectrum, W/(m2 nm)"}}},
          run};
}

}  // namespace welkin::cli
