// The subcommands, a file each.
#pragma once

#include "command_line/command_line.hpp"

namespace welkin::cli {

struct Command {
  Program program;
  void (*run)(const CommandLine&);
};

Command info_command();
Command eval_command();
Command bake_command();
Command export_command();
Command render_command();
Command matrix_command();
Command presets_command();
Command devices_command();

// Reading text and encoding images take far longer than the sky does on the CPU, so only `render` wins back
// the half second that opening a GPU costs.
inline constexpr bool kGpuPays = false;

inline const Flag kNoSun{"--no-sun", "", "Leave out the sun's disc; the ground stays sunlit"};
inline int parts_of(const CommandLine& line) {
  return line.has("--no-sun") ? WELKIN_SKY : WELKIN_SUN_AND_SKY;
}

// Throws if any of the flags, separated by spaces, was given.
void refuse_flags(const CommandLine& line, std::string_view flags, std::string_view circumstance);

// Whether -o is `-`, or the device that stands for standard output.
bool prints_output(const CommandLine& line);

// Whether -o ends in this extension, in any letter case.
bool writes(const CommandLine& line, std::string_view extension);

// Throws unless -o is given, and is not an input.
void check_output(const CommandLine& line);

// From --time and --until; none, for the whole weather file, if neither is given.
std::optional<welkin_period> period_of(const CommandLine& line);

// From --wavelengths; empty if it is not given.
std::vector<float> wavelengths_of(const CommandLine& line);

}  // namespace welkin::cli
