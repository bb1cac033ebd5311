#include <cmath>

#include "sequence.hpp"
#include "welkin/files.h"

namespace welkin::cli {
namespace {

const std::vector<std::string> kProjections{"latlong", "equal-area", "cube", "fisheye"};

// The sum over the weather's records, as an environment light.
Light cumulative_light(const CommandLine& line, const welkin_view& view) {
  refuse_flags(line,
               "--step --frames --resume --exposure-per-frame --one-exposure --white-balance --color-space",
               "with --cumulative");
  // A lat-long image takes the map's texels as they are.
  const bool same = view.projection == WELKIN_LATLONG && view.width % 4 == 0 && view.width >= 8;
  const int width = std::min(same ? view.width : std::max(4 * view.width, 1024), WELKIN_MAX_CUMULATIVE_WIDTH);
  const auto period = period_of(line);
  welkin_map* map = nullptr;
  check(welkin_cumulative_map(line.params.handle(), period ? &*period : nullptr, width, view.parts, &map));
  const std::unique_ptr<welkin_map, decltype(&welkin_map_destroy)> owner(map, welkin_map_destroy);
  Params params;
  params.set("model", "environment").set("exposure", line.params.get("exposure"));
  // Radiance is to read the sum as it stands, so it is labelled as its own unit of 179 lm/W, with EXPOSURE=1.
  if (writes(line, ".hdr")) params.set("gain", 179).set("exposure", std::log2(179 / 1.2));
  check(welkin_params_set_map(params.handle(), map));
  return Light(params);
}

void run(const CommandLine& line) {
  check_output(line);
  welkin_bake_options options{};
  const size_t projection = line.choice("--projection", kProjections);
  constexpr std::array kDefaultWidths{2048, 1024, 512, 1024};
  options.view.projection = static_cast<int>(projection);
  options.view.width = line.whole_number("--width", kDefaultWidths[projection], 1, WELKIN_MAX_IMAGE_WIDTH);
  options.view.parts = parts_of(line);
  options.view.absolute = line.has("--absolute");
  options.half = line.has("--half");

  const Device device = line.device(kGpuPays);
  const auto write = [&](const Light& light, const std::string& path, Progress& progress) {
    options.progress = Progress::report;
    options.user = &progress;
    check(welkin_bake(light.handle(), device.get(), &options, path.c_str()));
  };
  if (!line.has("--cumulative")) {
    const Recipe recipe{{"command", "bake"},
                        {"projection", kProjections[projection]},
                        {"width", std::to_string(options.view.width)},
                        {"no-sun", line.has("--no-sun") ? "yes" : ""},
                        {"half", options.half ? "yes" : ""}};
    return for_each_frame(line, device.get(), "baking", recipe, write);
  }
  const Light sum = cumulative_light(line, options.view);
  if (!writes(line, ".png")) options.view.absolute = writes(line, ".exr");
  Progress progress("baking");
  write(sum, line.text("--output"), progress);
}

}  // namespace

Command bake_command() {
  return {{"bake", "Write a sky as an .exr, .hdr or .png image",
           with_sequence_flags(
               {{"-o,--output", "FILE", "The image to write"},
                {"--width", "N", "In pixels [2048; 1024 for the square projections; 512 for the cube]"},
                {"--projection", "latlong|equal-area|cube|fisheye", "[latlong]"},
                kNoSun,
                {"--absolute", "", "Write cd/m2, not pixels at the sky's exposure"},
                {"--half", "", "Write a 16-bit EXR, if no pixel overflows it"},
                {"--cumulative", "", "Sum the weather file, or --time to --until of it, into Wh/(m2 sr)"}})},
          run};
}

}  // namespace welkin::cli
