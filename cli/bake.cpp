#include <filesystem>

#include "commands.hpp"
#include "progress.hpp"
#include "welkin/files.h"

namespace welkin::cli {
namespace {

void run(const CommandLine& line) {
  if (!line.has("--output")) throw Error("bake needs a file to write: give -o FILE");
  const std::string path = line.text("--output");
  std::error_code ignored;
  if (std::filesystem::equivalent(path, line.params.get("map"), ignored))
    throw Error("-o names the map that is being read; give another file");

  welkin_bake_options options{};
  const size_t projection = line.choice("--projection", {"latlong", "equal-area", "cube", "fisheye"});
  constexpr std::array kDefaultWidths{2048, 1024, 512, 1024};
  options.view.projection = static_cast<int>(projection);
  options.view.width = line.whole_number("--width", kDefaultWidths[projection], 1, WELKIN_MAX_IMAGE_WIDTH);
  options.view.parts = parts_of(line);
  options.view.absolute = line.has("--absolute");
  options.half = line.has("--half");

  const Device device = line.device(kGpuPays);
  const Light light(line.params, nullptr, device.get());
  Progress progress("baking");
  options.progress = Progress::report;
  options.user = &progress;
  check(welkin_bake(light.handle(), device.get(), &options, path.c_str()));
}

}  // namespace

Command bake_command() {
  return {{"bake",
           "Write a sky as an .exr, .hdr or .png image",
           {{"-o,--output", "FILE", "The image to write"},
            {"--width", "N", "In pixels [2048; 1024 for the square projections; 512 for the cube]"},
            {"--projection", "latlong|equal-area|cube|fisheye", "[latlong]"},
            kNoSun,
            {"--absolute", "", "Write cd/m2, not pixels at the sky's exposure"},
            {"--half", "", "Write a 16-bit EXR, if no pixel overflows it"}}},
          run};
}

}  // namespace welkin::cli
