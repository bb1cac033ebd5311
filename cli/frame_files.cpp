#include "frame_files.hpp"

#include <format>

#include "system/files.hpp"
#include "text/text.hpp"
#include "welkin/files.h"

namespace welkin::cli {
namespace {

namespace fs = std::filesystem;

Recipe recipe_of(std::string_view stamp) {
  Recipe recipe;
  for (const std::string_view setting : text::split(stamp, ';')) {
    const size_t mark = setting.find('=');
    recipe.emplace(setting.substr(0, mark), setting.substr(mark + 1));
  }
  return recipe;
}

// What an unfinished file, .NAME.welkin-XXXXXXXX.part, was to become. Nothing for any other name.
std::optional<std::string> intended_name(std::string_view name) {
  constexpr std::string_view kMark = ".welkin-", kEnd = ".part";
  constexpr size_t kDigits = 8;
  const size_t mark = name.rfind(kMark);
  if (!name.starts_with('.') || mark == 0 || mark == std::string_view::npos) return std::nullopt;
  const std::string_view rest = name.substr(mark + kMark.size());
  if (rest.find_first_not_of("0123456789abcdef") != kDigits || rest.substr(kDigits) != kEnd)
    return std::nullopt;
  return std::string(name.substr(1, mark - 1));
}

}  // namespace

Recipe sky_recipe(const Params& params) {
  Recipe recipe;
  const Params defaults;
  for (const welkin_parameter& p : parameters()) {
    const std::string value = params.get(p.name);
    if (text::has_word("description time timezone exposure", p.name) || value == defaults.get(p.name) ||
        welkin_params_check_used(params.handle(), p.name) != WELKIN_OK)
      continue;
    recipe[text::replaced(p.name, '_', '-')] = (p.takes & WELKIN_TAKES_PATH) ? fingerprint({value}) : value;
  }
  // Another version may give another light.
  recipe["version"] = welkin_version();
  return recipe;
}

std::string fingerprint(const std::vector<std::string>& files) {
  uint32_t all = 0;
  for (const std::string& file : files) {
    uint32_t checksum = 0;
    check(welkin_file_checksum(file.c_str(), &checksum));
    all = 31 * all + checksum;
  }
  return files.empty() ? "" : std::format("contents {:08x}", all);
}

std::string stamp_of(const Recipe& recipe) {
  std::vector<std::string> settings;
  for (const auto& [name, value] : recipe) {
    if (!value.empty()) settings.push_back(std::format("{}={}", name, value));
  }
  return text::joined(settings, "; ");
}

bool is_finished(const std::string& path) {
  std::error_code missing;
  return fs::file_size(path, missing) > 0 && !missing;
}

bool is_untouched(const std::string& path) {
  int untouched = 0;
  check(welkin_image_is_untouched(path.c_str(), &untouched));
  return untouched != 0;
}

void check_replaceable(const Params& params, const std::string& path) {
  std::error_code ignored;
  const auto refusal = [&](std::string_view reason) {
    return Error(
        std::format("cannot write {}: {}; move it away, or give another -o", text::shown(path), reason),
        WELKIN_FILE_ERROR);
  };
  check(welkin_check_not_input(params.handle(), path.c_str()));
  // A link of the same name only puts the frame on another disk.
  if (fs::is_symlink(path, ignored) &&
      fs::read_symlink(path, ignored).filename() != fs::path(path).filename())
    throw refusal("it is a link to another file");
  if (is_finished(path) && !is_untouched(path))
    throw refusal("it has been changed, or is not an image that Welkin made");
}

void check_same_recipe(const std::string& path, const Recipe& recipe) {
  const char* stamp = nullptr;
  check(welkin_image_stamp(path.c_str(), &stamp));
  if (!stamp || stamp == stamp_of(recipe)) return;
  constexpr std::string_view kRemedy = "leave out --resume to make the frames again";
  if (!*stamp)
    throw Error(
        std::format("cannot resume: {} does not record its settings; {}", text::shown(path), kRemedy));

  Recipe then = recipe_of(stamp), now = recipe, both = recipe;
  both.insert(then.begin(), then.end());
  const auto shown = [](const std::string& value) {
    return value.empty() ? "the default" : text::shown(value);
  };
  std::vector<std::string> differences;
  for (const auto& [name, ignored] : both) {
    if (then[name] != now[name])
      differences.push_back(std::format("{} {}, not {}", name, shown(then[name]), shown(now[name])));
  }
  // One exposure for all depends on which frames there are, and so on --until.
  const bool only_exposure =
      differences.size() == 1 && then["exposure"] != now["exposure"] && text::number(then["exposure"]);
  throw Error(std::format("cannot resume: {} was made with {}; give {}, or {}", text::shown(path),
                          text::joined(differences, "; "),
                          only_exposure ? "--exposure " + then["exposure"] : "the same settings", kRemedy));
}

Leftovers::Leftovers(const fs::path& folder) {
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
    const auto name = intended_name(entry.path().filename().string());
    if (name && fs::is_regular_file(entry.symlink_status(ignored))) files_.emplace(*name, entry.path());
  }
}

void Leftovers::remove(const fs::path& frame, const Params& params) const {
  std::error_code ignored;
  for (auto [file, end] = files_.equal_range(frame.filename()); file != end; ++file) {
    // A run holds a lock on the file that it is writing.
    if (!core::is_locked(file->second) &&
        welkin_check_not_input(params.handle(), file->second.c_str()) == WELKIN_OK)
      fs::remove(file->second, ignored);
  }
}

}  // namespace welkin::cli
