#include "command_line/command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <format>

#include "system/console.hpp"
#include "text/text.hpp"
#include "welkin/files.h"

namespace welkin {
namespace {

const char* program_name = "welkin";

std::string flag_of(std::string_view parameter) { return "--" + text::replaced(parameter, '_', '-'); }

std::string with_flags(std::string message) {
  std::vector<std::string> names{"absolute", "device", "half", "until"};
  for (const welkin_parameter& p : parameters()) names.emplace_back(p.name);
  for (const std::string& name : names) {
    const std::string marked = std::format("`{}`", name);
    for (size_t at = 0; (at = message.find(marked, at)) != std::string::npos;)
      message.replace(at, marked.size(), flag_of(name));
  }
  return message;
}

std::string value_form(const welkin_parameter& p) {
  std::vector<std::string> forms;
  if (p.takes & (WELKIN_TAKES_NUMBER | WELKIN_TAKES_WHOLE_NUMBER))
    forms.push_back(std::format("{:g}..{:g}", p.minimum, p.maximum));
  if (p.takes & WELKIN_TAKES_COLOUR) forms.emplace_back("R,G,B");
  if (p.takes & WELKIN_TAKES_PATH) forms.emplace_back("FILE");
  if (p.takes & WELKIN_TAKES_TEXT) forms.emplace_back((p.takes & WELKIN_TAKES_TIME) ? "TIME" : "TEXT");
  if (*p.words) forms.push_back(text::replaced(p.words, ' ', '|'));
  return text::joined(forms, "|");
}

CLI::Option* add(CLI::App& app, const Flag& flag) {
  if (flag.value.empty()) return app.add_flag(flag.names)->description(flag.help)->disable_flag_override();
  return app.add_option(flag.names)
      ->description(flag.help)
      ->type_name(flag.value)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
}

void add_sky_flags(CLI::App& app) {
  app.add_option("SKY")->description(
      "A preset's name or file, a baked .exr, a map, an .epw or a .wea; flags override it");
  const std::string all_models = parameters().front().models;
  for (const welkin_parameter& p : parameters()) {
    const std::string help = std::format("{}{}{}", p.help, *p.unit ? std::format(" ({})", p.unit) : "",
                                         *p.default_value ? std::format(" [{}]", p.default_value) : "");
    add(app, {flag_of(p.name), value_form(p), help})
        ->group(p.models == all_models
                    ? "Any sky"
                    : std::format("For {}", text::joined(text::split(p.models, ' '), ", ")));
  }
}

void refuse_extras(const CLI::App& app, const Program& program) {
  const std::vector<std::string> extras = app.remaining();
  if (extras.empty()) return;
  const auto flag =
      std::ranges::find_if(extras, [](const std::string& word) { return word.starts_with('-'); });
  if (flag == extras.end())
    throw Error(
        std::format("unexpected argument {}; see {} --help", text::shown(extras.front()), app.get_name()));
  std::vector<std::string> known;
  for (const CLI::Option* option : app.get_options()) {
    if (option->nonpositional()) known.push_back(option->get_name());
  }
  const std::string typed = flag->substr(0, flag->find('='));
  std::vector<std::string> owners;
  for (auto [owner, end] = program.flags_elsewhere.equal_range(typed); owner != end; ++owner)
    owners.push_back(owner->second);
  if (!owners.empty())
    throw Error(
        std::format("{} is not a flag of {}, but of {}", typed, program.name, text::joined(owners, ", ")));
  const std::string hint = text::suggestion(text::lower(typed), known, "");
  throw Error(std::format("unknown flag {}{}", text::shown(typed),
                          hint.empty() ? std::format("; see {} --help", program.name) : hint));
}

void read_sky(const CLI::App& app, Params& params) {
  if (app.count("SKY")) check(welkin_params_open(params.handle(), app["SKY"]->results().back().c_str()));
  std::map<std::string, std::string> typed;
  for (const welkin_parameter& p : parameters()) {
    if (const std::string flag = flag_of(p.name); app.count(flag)) typed[flag] = app[flag]->results().back();
  }
  params.set_all(typed);
  for (const auto& setting : typed) check(welkin_params_check_used(params.handle(), setting.first.c_str()));
  const char* warning = nullptr;
  check(welkin_params_read_files(params.handle(), &warning));
  if (*warning) warn(warning);
}

}  // namespace

std::string CommandLine::text(const std::string& flag, const std::string& otherwise) const {
  return has(flag) ? given.at(flag) : otherwise;
}

int CommandLine::whole_number(const std::string& flag, int otherwise, int least, int most) const {
  if (!has(flag)) return otherwise;
  const auto number = text::number(text(flag));
  if (!number || *number < least || *number > most || *number != std::floor(*number)) {
    throw Error(std::format("{} must be a whole number from {} to {}, not {}", flag, least, most,
                            text::shown(text(flag))));
  }
  return static_cast<int>(*number);
}

size_t CommandLine::choice(const std::string& flag, const std::vector<std::string>& choices) const {
  const std::string typed = text::lower(text(flag, choices.front()));
  const auto found = std::ranges::find(choices, typed);
  if (found == choices.end()) {
    throw Error(std::format("{} must be one of {}, not {}{}", flag, text::joined(choices, ", "),
                            text::shown(typed), text::suggestion(typed, choices)));
  }
  return static_cast<size_t>(found - choices.begin());
}

Device CommandLine::device(bool gpu_pays) const {
  const auto index = choose_device(text("--device", "auto"), gpu_pays);
  try {
    return index ? open_device(*index) : nullptr;
  } catch (const Error& error) {
    if (error.status() != WELKIN_COMPILER_CRASHED && text::lower(text("--device", "auto")) != "auto") throw;
    warn(std::format("{}; carrying on with the CPU", error.what()));
    return nullptr;
  }
}

std::optional<CommandLine> parse_command_line(const Program& program, std::span<char*> arguments) {
  CLI::App app(program.summary, program.name);
  app.allow_extras();
  app.get_formatter()->column_width(38);
  std::vector<const CLI::Option*> own;
  for (const Flag& flag : program.flags) own.push_back(add(app, flag));
  own.push_back(
      add(app, {"--device", "auto|cpu|opencl[:N]", "Where to compute; auto takes a GPU where that pays"}));
  if (program.takes_sky) {
    add_sky_flags(app);
    own.push_back(app["SKY"]);
    for (const welkin_parameter& p : parameters()) own.push_back(app[flag_of(p.name)]);
  }
  try {
    app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::CallForHelp&) {
    std::fputs(app.help().c_str(), stdout);
    return std::nullopt;
  } catch (const CLI::ArgumentMismatch& error) {
    const std::string_view reason = error.what();
    throw Error(reason.ends_with("missing")
                    ? std::format("{} needs a value", reason.substr(0, reason.find(':')))
                    : error.what());
  }
  refuse_extras(app, program);

  CommandLine line;
  for (const CLI::Option* option : own) {
    if (option->count()) line.given[option->get_name()] = option->results().back();
  }
  if (program.takes_sky) read_sky(app, line.params);
  return line;
}

int run_main(const char* name, const std::function<void()>& body) {
  program_name = name;
  core::survive_file_size_limit();
  try {
    body();
    if (std::fflush(stdout) != 0 || std::ferror(stdout))
      throw std::system_error(errno, std::generic_category(), "cannot write the output");
    return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", name, with_flags(error.what()).c_str());
    return EXIT_FAILURE;
  }
}

void warn(const std::string& message) {
  std::fprintf(stderr, "%s: warning: %s\n", program_name, with_flags(message).c_str());
}

}  // namespace welkin
