
#include <format>
#include <print>

#include "commands.hpp"
#include "welkin/text.hpp"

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
  for (Command& command : commands) {
    if (names.emplace_back(command.program.name) != name) continue;
    command.program.name.insert(0, "welkin ");
    if (const auto line = parse_command_line(command.program, arguments.subspan(1))) command.run(*line);
    return;
  }
  throw Error(
      std::format("unknown command {}; did you mean '{}'?", text::shown(name), text::nearest(name, names)));
}

}  // namespace
}  // namespace welkin::cli

int main(int argc, char** argv) {
  return welkin::run_main(
      "welkin", [&] { welkin::cli::dispatch(std::span(argv, static_cast<size_t>(argc)).subspan(1)); });
}
