#include "sequence.hpp"
#include "text/text.hpp"
#include "welkin/files.h"

#include <filesystem>
#include <format>
#include <numbers>

namespace welkin::cli {
namespace {

namespace fs = std::filesystem;

constexpr int kMostFrames = 10'000'000;

// Seconds, from 10m, 1h30m, 0.5s or ISO 8601's PT10M.
double step_of(const std::string& typed) {
  constexpr std::array<std::pair<std::string_view, double>, 4> kUnits{{{"s sec second seconds", 1},
                                                                       {"m min minute minutes", 60},
                                                                       {"h hr hour hours", 3600},
                                                                       {"d day days", 86400}}};
  const std::string lower = text::lower(typed);
  std::string_view rest = text::trimmed(lower);
  // In ISO 8601 an M before the T is a month.
  if (rest.starts_with('p') && rest.find('m') >= rest.find('t'))
    rest.remove_prefix(rest.starts_with("pt") ? 2 : 1);
  const auto take = [&](size_t count) {
    return std::exchange(rest, rest.substr(std::min(count, rest.size()))).substr(0, count);
  };
  double seconds = 0;
  while (!rest.empty()) {
    const auto count = text::number(take(rest.find_first_not_of("0123456789.")));
    const std::string_view name = text::trimmed(take(rest.find_first_of("0123456789")), " t");
    const auto* unit =
        std::ranges::find_if(kUnits, [&](const auto& u) { return text::has_word(u.first, name); });
    seconds += count && unit != kUnits.end() ? *count * unit->second : NAN;
  }
  // A capital M alone is as likely a month as a minute.
  if (!(seconds >= 0.001) || (typed.ends_with('M') && !lower.starts_with('p')))
    throw Error(
        std::format("--step must be a length of time with its unit, such as 30s, 10m, 1h or 7d, not {}",
                    text::shown(typed)));
  return seconds;
}

class Sequence {
 public:
  Sequence(const CommandLine& line, Recipe recipe)
      : params_(line.params), recipe_(std::move(recipe)), pattern_(line.text("--output")) {
    if (!line.has("--step")) throw Error("--until needs --step, such as 10m");
    if (!params_.is_set("time") || text::has_word("environment none", params_.get("model")))
      throw Error("--until needs --time, and a model with a sun");
    start_ = params_.time();
    step_ = step_of(line.text("--step"));
    const double steps = std::floor((params_.time(line.text("--until").c_str()) - start_ + 1e-4) / step_);
    if (steps < 0) throw Error("--until must not be earlier than --time");
    if (steps >= kMostFrames)
      throw Error(std::format("that makes over {} frames; give a longer --step", kMostFrames));
    count_ = static_cast<int>(steps) + 1;

    const size_t last_mark = pattern_.rfind('#');
    if (last_mark == std::string::npos || pattern_.find('/', last_mark) != std::string::npos)
      throw Error("the file name of a sequence needs # marks for the frame's number, such as sky.####.exr");
    marks_at_ = pattern_.find_last_not_of('#', last_mark) + 1;
    marks_ = last_mark + 1 - marks_at_;

    recipe_.merge(sky_recipe(params_));
    // Absolute pixels are the same at any exposure.
    if (line.has("--absolute")) recipe_["absolute"] = "yes";
  }

  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] Recipe recipe(int frame) const {
    Recipe recipe = recipe_;
    recipe["time"] = params_.time_text(time(frame));
    recipe["exposure"] = recipe.contains("absolute") ? "" : params_.get("exposure");
    return recipe;
  }
  [[nodiscard]] Params params(int frame) const { return Params(params_).move_to(time(frame)); }
  [[nodiscard]] std::string path(int frame) const {
    return std::string(pattern_).replace(marks_at_, marks_, std::format("{:0{}}", frame, marks_));
  }

  // Some frames, the first among them, spread so that no daily rhythm can hide from them.
  [[nodiscard]] std::vector<int> spread_frames() const {
    constexpr int kMost = 48;
    std::vector<int> frames;
    for (int i = 0; i < std::min(count_, kMost); ++i)
      frames.push_back(
          1 + (count_ <= kMost ? i : static_cast<int>(std::fmod(i * std::numbers::phi, 1) * count_)));
    return frames;
  }

  // Exposes for the brightest of those. They are prepared on the CPU, so that all machines of a farm agree.
  void freeze_exposure() {
    std::optional<Light> light;
    std::optional<double> highest;
    for (const int frame : spread_frames()) {
      try {
        light = Light(params(frame), light ? &*light : nullptr);
        highest = std::max(highest, light->figure("exposure_ev100"));
      } catch (const Error&) {
        continue;  // It fails again, and is reported, if it is among the frames to make.
      }
    }
    params_.set("exposure", std::round(100 * highest.value_or(15)) / 100);
  }

 private:
  [[nodiscard]] double time(int frame) const { return start_ + (frame - 1) * step_; }

  Params params_;
  Recipe recipe_;
  std::string pattern_;
  size_t marks_at_ = 0, marks_ = 0;
  double start_ = 0, step_ = 0;
  int count_ = 0;
};

// A slice may run past the end, as the last of a farm's equal slices does.
std::pair<int, int> slice_of(const CommandLine& line, int count) {
  if (!line.has("--frames")) return {1, count};
  const std::string typed = line.text("--frames");
  const auto ends = text::split(typed, '-');
  const double first = ends.empty() ? 0 : text::number(ends.front()).value_or(0),
               last = ends.empty() ? 0 : text::number(ends.back()).value_or(0);
  if (ends.size() > 2 || first < 1 || first > count || last < first || first != std::floor(first) ||
      last != std::floor(last))
    throw Error(
        std::format("--frames must be N or A-B among the frames 1-{}, not {}", count, text::shown(typed)));
  return {static_cast<int>(first), static_cast<int>(std::min<double>(last, count))};
}

// Images for people follow the light, as an eye would. Those for renderers keep their ratios.
bool meters_each_frame(const CommandLine& line) {
  if (line.has("--one-exposure")) refuse_flags(line, "--exposure-per-frame", "with --one-exposure");
  return line.has("--exposure-per-frame") || (writes(line, ".png") && !line.has("--one-exposure"));
}

// Before any frame is made, so that a refusal leaves the sequence as it was.
void check_frames(const CommandLine& line, const Sequence& sequence, int first, int last) {
  const auto check_frame = [&](int frame, bool wanted) {
    const std::string path = sequence.path(frame);
    if (!is_finished(path) || !line.has("--resume")) {
      if (wanted) check_replaceable(line.params, path);
    } else {
      check_same_recipe(path, sequence.recipe(frame));
    }
  };
  for (int frame = first; frame <= last; ++frame) check_frame(frame, true);
  // Other slices may have been made with other settings. A sample of them keeps a farm's many jobs cheap.
  for (const int frame : sequence.spread_frames()) check_frame(frame, false);
  for (const int frame : {std::max(first - 1, 1), std::min(last + 1, sequence.count())})
    check_frame(frame, false);
}

}  // namespace

std::vector<Flag> with_sequence_flags(std::vector<Flag> flags) {
  flags.insert(flags.end(),
               {{"--until", "TIME", "Make a sequence from --time to this, into files such as sky.####.exr"},
                {"--step", "LENGTH", "Between frames, such as 30s, 10m, 1h or 7d"},
                {"--frames", "A-B", "Make only these frames; the first is 1"},
                {"--resume", "", "Keep the frames that exist; they must have these settings"},
                {"--exposure-per-frame", "", "Meter each frame [for .png]"},
                {"--one-exposure", "", "Hold the brightest frame's exposure for all [for .exr and .hdr]"}});
  return flags;
}

void for_each_frame(const CommandLine& line, welkin_device* device, const char* work, const Recipe& recipe,
                    const std::function<void(const Light&, const std::string& path, Progress&)>& write) {
  Progress progress(work);
  if (!line.has("--until")) {
    refuse_flags(line, "--step --frames --resume --exposure-per-frame --one-exposure", "without --until");
    return write(Light(line.params, nullptr, device), line.text("--output"), progress);
  }
  Sequence sequence(line, recipe);
  const auto [first, last] = slice_of(line, sequence.count());
  if (line.params.get("exposure") != "auto") {
    refuse_flags(line, "--exposure-per-frame", "with a fixed exposure; add --exposure auto");
  } else if (!meters_each_frame(line)) {
    sequence.freeze_exposure();
  }
  check_frames(line, sequence, first, last);
  std::optional<Leftovers> leftovers;
  if (line.has("--resume")) leftovers.emplace(fs::path(sequence.path(1)).parent_path());
  std::optional<Light> light;
  for (int frame = first; frame <= last; ++frame) {
    const std::string path = sequence.path(frame);
    if (leftovers) leftovers->remove(path, line.params);
    if (line.has("--resume") && is_finished(path)) {
      if (!is_untouched(path)) {
        warn(std::format(
            "{} is kept, but it is damaged, has been changed, or is not an image that Welkin made; "
            "remove it to have it made again",
            text::shown(path)));
      }
      continue;
    }
    progress.begin_part(frame - first, last - first + 1);
    try {
      Params params = sequence.params(frame);
      check(welkin_params_set_stamp(params.handle(), stamp_of(sequence.recipe(frame)).c_str()));
      light = Light(params, light ? &*light : nullptr, device);
      write(*light, path, progress);
    } catch (const Error& error) {
      throw Error(std::format("frame {}: {}", frame, error.what()), error.status());
    }
  }
}

}  // namespace welkin::cli
