#include "sequence.hpp"
#include "welkin/text.hpp"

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
  explicit Sequence(const CommandLine& line) : params_(line.params), pattern_(line.text("--output")) {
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
  }

  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] Params params(int frame) const {
    return Params(params_).move_to(start_ + (frame - 1) * step_);
  }
  [[nodiscard]] std::string path(int frame) const {
    return std::string(pattern_).replace(marks_at_, marks_, std::format("{:0{}}", frame, marks_));
  }

  // Exposes for the brightest of some frames, spread so that no daily rhythm can hide from them. They are
  // prepared on the CPU, so that all machines of a farm agree.
  void freeze_exposure() {
    constexpr int kMetered = 48;
    std::optional<Light> light;
    std::optional<double> highest;
    for (int i = 0; i < std::min(count_, kMetered); ++i) {
      const int frame =
          1 + (count_ <= kMetered ? i : static_cast<int>(std::fmod(i * std::numbers::phi, 1) * count_));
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
  Params params_;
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

// What killed runs left in the folder, by the file that each was to become; see <welkin/files.h>.
std::multimap<fs::path, fs::path> unfinished_files(const fs::path& folder) {
  std::multimap<fs::path, fs::path> files;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
    const std::string name = entry.path().filename().string();
    const size_t mark = name.rfind(".welkin-");
    if (name.starts_with('.') && name.ends_with(".part") && mark != std::string::npos)
      files.emplace(name.substr(1, mark - 1), entry.path());
  }
  return files;
}

}  // namespace

std::vector<Flag> with_sequence_flags(std::vector<Flag> flags) {
  flags.insert(flags.end(),
               {{"--until", "TIME", "Make a sequence from --time to this, into files such as sky.####.exr"},
                {"--step", "LENGTH", "Between frames, such as 30s, 10m, 1h or 7d"},
                {"--frames", "A-B", "Make only these frames; the first is 1"},
                {"--resume", "", "Skip frames whose files exist"},
                {"--exposure-per-frame", "", "Meter each frame, where one exposure would hold for all"}});
  return flags;
}

void for_each_frame(const CommandLine& line, welkin_device* device, const char* work,
                    const std::function<void(const Light&, const std::string& path, Progress&)>& write) {
  Progress progress(work);
  if (!line.has("--until")) {
    refuse_flags(line, "--step --frames --resume --exposure-per-frame", "without --until");
    return write(Light(line.params, nullptr, device), line.text("--output"), progress);
  }
  Sequence sequence(line);
  const auto [first, last] = slice_of(line, sequence.count());
  if (line.params.get("exposure") != "auto") {
    refuse_flags(line, "--exposure-per-frame", "with a fixed exposure; add --exposure auto");
  } else if (!line.has("--exposure-per-frame")) {
    sequence.freeze_exposure();
  }
  const auto unfinished = line.has("--resume") ? unfinished_files(fs::path(sequence.path(1)).parent_path())
                                               : std::multimap<fs::path, fs::path>();
  std::optional<Light> light;
  for (int frame = first; frame <= last; ++frame) {
    const fs::path path = sequence.path(frame);
    std::error_code missing;
    // Files appear whole, so one that exists is finished, unless it is a farm's empty placeholder.
    if (line.has("--resume") && fs::file_size(path, missing) > 0 && !missing) continue;
    progress.begin_part(frame - first, last - first + 1);
    try {
      light = Light(sequence.params(frame), light ? &*light : nullptr, device);
      write(*light, path.string(), progress);
    } catch (const Error& error) {
      throw Error(std::format("frame {}: {}", frame, error.what()), error.status());
    }
    for (auto [stale, end] = unfinished.equal_range(path.filename()); stale != end; ++stale)
      fs::remove(stale->second, missing);
  }
}

}  // namespace welkin::cli
