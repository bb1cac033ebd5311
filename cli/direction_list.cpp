#include "direction_list.hpp"

#include <format>

#include "welkin/error.hpp"
#include "welkin/text.hpp"

namespace welkin::cli {
namespace {

constexpr size_t kLongestLine = 65536;
constexpr std::string_view kElevation = "elevation elev el altitude", kAzimuth = "azimuth azi az";

// Whether a heading names an angle, alone or with a unit: "Elevation (deg)", "azimuth_deg".
bool names(std::string_view heading, std::string_view words) {
  const std::string lower = text::lower(heading);
  return text::has_word(
      words, std::string_view(lower).substr(0, lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz")));
}

// A spreadsheet's error, such as #VALUE! or #N/A, is a broken row and no comment.
bool is_comment(std::string_view line) {
  const std::string_view cell = line.substr(0, line.find_first_of(",;\t \""));
  return cell.starts_with('#') && !cell.ends_with('!') && !cell.ends_with('?') && cell != "#N/A";
}

// As NumPy and gnuplot write it: "# azimuth elevation". Prose begins with other words than the two angles.
bool is_commented_header(std::string_view line) {
  if (!line.starts_with('#')) return false;
  const std::string names_only =
      text::replaced(text::replaced(text::replaced(line, ';', ' '), ',', ' '), '\t', ' ');
  std::vector<std::string_view> words;
  text::split_row(text::trimmed(names_only, "# "), ' ', words);
  std::erase_if(words, [](std::string_view word) { return word.starts_with('(') || word.starts_with('['); });
  return words.size() == 2 && ((names(words[0], kElevation) && names(words[1], kAzimuth)) ||
                               (names(words[0], kAzimuth) && names(words[1], kElevation)));
}

}  // namespace

void DirectionList::refuse(const std::string& reason) const {
  throw Error(std::format("line {} of the directions: {}", line_number_, reason));
}

bool DirectionList::read_line() {
  line_.clear();
  ++line_number_;
  int c = getc_unlocked(input_);
  if (after_return_ && c == '\n') c = getc_unlocked(input_);
  for (; c != EOF && c != '\n' && c != '\r'; c = getc_unlocked(input_)) {
    if (c == 0) refuse("it is not UTF-8 text; save it as CSV in UTF-8");
    if (line_.size() == kLongestLine) refuse(std::format("it is over {} bytes long", kLongestLine));
    line_.push_back(static_cast<char>(c));
  }
  if (c == EOF && std::ferror(input_)) refuse(std::generic_category().message(errno));
  after_return_ = c == '\r';
  line_.erase(0, text::bom_size(line_));
  return c != EOF || !line_.empty();
}

void DirectionList::split_line() {
  text::split_row(line_, separator_, fields_);
  while (!fields_.empty() && fields_.back().empty()) fields_.pop_back();
}

std::optional<double> DirectionList::number(std::string_view field) const {
  if (field.ends_with("°")) field.remove_suffix(std::string_view("°").size());
  return text::cell_number(field);
}

void DirectionList::read_header() {
  const auto column_of = [&](const char* name, std::string_view words) {
    const auto matches = [&](std::string_view heading) { return names(heading, words); };
    const auto found = std::ranges::find_if(fields_, matches);
    if (std::ranges::count_if(fields_, matches) != 1) {
      refuse(std::format(
          "{} is neither two numbers nor a header with one '{}' column; remove any title above the header",
          text::shown(line_), name));
    }
    if (text::lower(*found).find("rad") != std::string::npos)
      refuse(std::format("angles must be in degrees, not {}", text::shown(*found)));
    return static_cast<size_t>(found - fields_.begin());
  };
  elevation_column_ = column_of("elevation", kElevation);
  azimuth_column_ = column_of("azimuth", kAzimuth);
  columns_ = fields_.size();
}

double DirectionList::angle(size_t column, const char* name, double limit) const {
  const std::string_view field = column < fields_.size() ? fields_[column] : "";
  const auto value = number(field);
  if (!value || std::abs(*value) > limit)
    refuse(std::format("{} must be a number from {} to {} degrees, not {}", name, -limit, limit,
                       text::shown(field)));
  return *value;
}

std::optional<Angles> DirectionList::next() {
  while (read_line()) {
    const std::string_view content = text::trimmed(line_, " \t,;\"");
    const bool first = separator_ == 0;
    if (first && is_commented_header(content)) {
      line_.erase(0, line_.find_first_not_of("# \t"));
    } else if (content.empty() || is_comment(content) || content.starts_with("sep=")) {
      continue;
    }
    if (first) {
      // A comma separates only where nothing else does.
      for (const char candidate : {';', '\t', ',', ' '}) {
        separator_ = candidate;
        split_line();
        if (fields_.size() > 1 && (candidate != '\t' || !fields_[0].ends_with(','))) break;
      }
      if (std::ranges::none_of(fields_, [&](std::string_view field) { return number(field).has_value(); })) {
        read_header();
        continue;
      }
    }
    split_line();
    if (fields_.size() > columns_) {
      refuse(
          std::format("{} has {} values where {} are expected; name the columns in a header, and use ';' "
                      "between decimal commas",
                      text::shown(line_), fields_.size(), columns_));
    }
    return Angles{angle(elevation_column_, "elevation", 90), angle(azimuth_column_, "azimuth", 720)};
  }
  return std::nullopt;
}

}  // namespace welkin::cli
