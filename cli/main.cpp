
#include <format>
#include <print>

#include "commands.hpp"
#include "system/console.hpp"
#include "text/text.hpp"
#include "welkin/files.h"

namespace welkin::cli {

namespace {

void print_usage(const std::vector<Command>& commands) {
  std::print("Welkin {}: a physically based sun and sky light.\n\nUsage: welkin COMMAND [SKY] [FLAGS]\n\n",
             welkin_version());
  for (const Command& command : commands)
    std::print("  {:<10}{}\n", command.program.name, command.program.summary);
  std::print("\nSKY is a preset's file or built-in name. 'welkin COMMAND --help' lists the flags.\n");
}

void dispatch(std::span<char*> arguments) {
  std::vector commands{info_command(),   eval_command(),   bake_command(),    export_command(),
                       render_command(), matrix_command(), presets_command(), devices_command()};
  const std::string_view name = arguments.empty() ? "--help" : arguments[0];
  if (text::has_word("--help -h help", name)) return print_usage(commands);
  if (name == "--version") return std::print("welkin {}\n", welkin_version());
  std::vector<std::string> names;
  std::multimap<std::string, std::string> owners;
  for (const Command& command : commands) {
    names.push_back(command.program.name);
    for (const Flag& flag : command.program.flags) {
      for (const std::string_view spelling : text::split(flag.names, ','))
        owners.emplace(spelling, names.back());
    }
  }
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    const std::string hint = text::suggestion(text::lower(name), names);
    throw Error(std::format("unknown command {}{}", text::shown(name),
                            hint.empty() ? "; the commands are " + text::joined(names, ", ") : hint));
  }
  Command& command = commands[static_cast<size_t>(found - names.begin())];
  command.program.name.insert(0, "welkin ");
  command.program.flags_elsewhere = owners;
  auto line = parse_command_line(command.program, arguments.subspan(1));
  if (!line) return;
  // The shell may have pointed standard output at a file that is being read.
  if (name == "eval") check(welkin_params_add_input(line->params.handle(), core::kStandardInputPath));
  check(welkin_check_not_input(line->params.handle(), core::kStandardOutputPath));
  command.run(*line);
}

}  // namespace
}  // namespace welkin::cli

int main(int argc, char** argv) {
  return welkin::run_main(
      "welkin", [&] { welkin::cli::dispatch(std::span(argv, static_cast<size_t>(argc)).subspan(1)); });
}
