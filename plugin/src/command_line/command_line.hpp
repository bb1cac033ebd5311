// The command line that Welkin's programs share: a preset, flags from the parameter table, and a device.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "welkin/opencl.hpp"
#include "welkin/welkin.hpp"

namespace welkin {

struct Flag {
  std::string names;  // as "-o,--output"
  std::string value;  // what follows it, for the help; empty for a switch
  std::string help;
};

struct Program {
  std::string name, summary;
  std::vector<Flag> flags;
  bool takes_sky = true;
  std::multimap<std::string, std::string>
      flags_elsewhere{};  // each flag of related programs, with their names
};

struct CommandLine {
  Params params;                             // with its files read
  std::map<std::string, std::string> given;  // the flags by long name, and SKY

  [[nodiscard]] bool has(const std::string& flag) const { return given.contains(flag); }
  [[nodiscard]] std::string text(const std::string& flag, const std::string& otherwise = "") const;
  // These throw with the valid range, or the nearest spelling.
  [[nodiscard]] int whole_number(const std::string& flag, int otherwise, int least, int most) const;
  [[nodiscard]] size_t choice(const std::string& flag,
                              const std::vector<std::string>& choices) const;  // 0 if not given

  // Opens --device. If its compiler crashes, or the GPU that `auto` chose fails, says so and gives the CPU.
  [[nodiscard]] Device device(bool gpu_pays) const;
};

// Nothing if it only printed the help.
std::optional<CommandLine> parse_command_line(const Program& program, std::span<char*> arguments);

// Prints one line for an error, or for output that could not be written. Returns the exit status. Here and in
// a warning, a parameter that the library names as `sun_size` is shown as its flag.
int run_main(const char* name, const std::function<void()>& body);
void warn(const std::string& message);

}  // namespace welkin
