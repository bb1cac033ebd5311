#include "commands.hpp"
#include "progress.hpp"
#include "welkin/files.h"

namespace welkin::cli {
namespace {

void run(const CommandLine& line) {
  std::vector<std::string> targets{"preset"};
  while (const char* host = welkin_export_host(targets.size() - 1)) targets.emplace_back(host);
  if (!line.has("--to")) throw Error("export needs --to, such as --to blender or --to preset");
  const std::string& target = targets[line.choice("--to", targets)];
  check_output(line);
  const std::string path = line.text("--output");
  const Device device = line.device(kGpuPays);
  const Light light(line.params, nullptr, device.get());
  if (target == "preset") {
    refuse_flags(line, "--width --up --absolute", "with --to preset");
    if (prints_output(line)) return static_cast<void>(std::fputs(light.params().json().c_str(), stdout));
    return check(welkin_params_save(light.params().handle(), path.c_str()));
  }
  if (prints_output(line)) throw Error("a host's export is a directory, and cannot be printed");
  Progress progress("exporting");
  const welkin_export_options options{target.c_str(),
                                      line.whole_number("--width", 0, 2, WELKIN_MAX_IMAGE_WIDTH),
                                      line.choice("--up", {"z", "y"}) == 1,
                                      line.has("--absolute"),
                                      Progress::report,
                                      &progress};
  check(welkin_export(light.handle(), device.get(), &options, path.c_str()));
}

}  // namespace

Command export_command() {
  return {{"export",
           "Write a sky and a sun lamp for another renderer, or a preset",
           {{"--to", "TARGET", "preset, blender, mitsuba, usd, luxcore, pbrt or radiance"},
            {"-o,--output", "PATH", "The preset's file (- prints it), or the host's directory"},
            {"--width", "N", "Of the sky's image [2048; 1024 for pbrt; a map's own]"},
            {"--up", "z|y", "The scene's vertical; with y, north is -Z [z]"},
            {"--absolute", "", "Write cd/m2 and lux, not values at the sky's exposure"}}},
          run};
}

}  // namespace welkin::cli
