
#include <print>

#include "commands.hpp"

namespace welkin::cli {
namespace {

void run(const CommandLine& /*line*/) {
  for (size_t i = 0; const char* name = welkin_preset_name(i); ++i)
    std::print("{:<20}{}\n", name, Params::built_in(name).get("description"));
}

}  // namespace

Command presets_command() { return {{"presets", "List the built-in skies", {}, false}, run}; }

}  // namespace welkin::cli
