// The flags that several commands share.
#include "commands.hpp"
#include "text/text.hpp"
#include "welkin/files.h"

#include <format>

#include "system/console.hpp"

namespace welkin::cli {

void refuse_flags(const CommandLine& line, std::string_view flags, std::string_view circumstance) {
  for (const std::string_view flag : text::split(flags, ' ')) {
    if (line.has(std::string(flag))) throw Error(std::format("{} is not used {}", flag, circumstance));
  }
}

bool prints_output(const CommandLine& line) {
  const std::string output = line.text("--output");
  return output == "-" || output == core::kStandardOutputPath;
}

bool writes(const CommandLine& line, std::string_view extension) {
  return text::lower(line.text("--output")).ends_with(extension);
}

void check_output(const CommandLine& line) {
  if (!line.has("--output")) throw Error("there is no file to write: give -o FILE");
  if (!prints_output(line))
    check(welkin_check_not_input(line.params.handle(), line.text("--output").c_str()));
}

std::optional<welkin_period> period_of(const CommandLine& line) {
  if (line.has("--until") ? !line.params.is_set("time") : line.has("--time"))
    throw Error("a period needs both --time and --until; give neither for the whole file");
  if (!line.has("--until")) return std::nullopt;
  return welkin_period{line.params.time(), line.params.time(line.text("--until").c_str())};
}

std::vector<float> wavelengths_of(const CommandLine& line) {
  constexpr size_t kMost = 5000;
  const std::string list = line.text("--wavelengths");
  std::vector<float> wavelengths;
  for (const std::string_view field : text::split(list, ',')) {
    const auto nm = text::number(field);
    if (!nm || *nm < 360 || *nm > 830)
      throw Error(
          std::format("--wavelengths must be numbers from 360 to 830 nm, not {}", text::shown(field)));
    wavelengths.push_back(static_cast<float>(*nm));
  }
  if (line.has("--wavelengths") && (wavelengths.empty() || wavelengths.size() > kMost))
    throw Error(std::format("--wavelengths takes from 1 to {} numbers", kMost));
  return wavelengths;
}

}  // namespace welkin::cli
