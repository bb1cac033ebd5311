#include "direction_list.hpp"

#include <format>

#include "system/console.hpp"
#include "text/text.hpp"
#include "welkin/error.hpp"

namespace welkin::cli {
namespace {

constexpr size_t kLongestLine = 65536, kMostComments = 1000;

// A spreadsheet's error, such as #VALUE! or #N/A, is a broken row and no comment.
bool is_comment(std::string_view line) {
  const std::string_view cell = line.substr(0, line.find_first_of(",;\t \""));
  return cell.starts_with('#') && !cell.ends_with('!') && !cell.ends_with('?') && cell != "#N/A";
}

}  // namespace

void DirectionList::refuse(const std::string& reason) const {
  throw Error(std::format("line {} of the directions: {}", line_number_, reason));
}

bool DirectionList::read_line() {
  line_.clear();
  ++line_number_;
  int c = core::next_byte(input_);
  if (after_return_ && c == '\n') c = core::next_byte(input_);
  for (; c != EOF && c != '\n' && c != '\r'; c = core::next_byte(input_)) {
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
  try {
    columns_ = columns_of_header(fields_, line_);
  } catch (const Error& error) {
    refuse(error.what());
  }
  has_header_ = true;
}

// Comments are weighed at the next row, which tells how many columns a header would have to name.
void DirectionList::read_comments() {
  try {
    const auto named = columns_in_comments(comments_, fields_.size());
    if (named && has_rows_ && *named != columns_)
      throw Error("the comment above it gives the columns another order than the rows before it had");
    if (!named && columns_ == Columns()) check_prose(comments_);
    columns_ = named.value_or(columns_);
  } catch (const Error& error) {
    refuse(error.what());
  }
  comments_.clear();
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
    if (is_comment(content)) {
      if (!has_header_ && comments_.size() < kMostComments) comments_.emplace_back(content);
      continue;
    }
    if (content.empty() || content.starts_with("sep=")) continue;
    if (first) {
      // A comma separates only where nothing else does.
      text::split_row(line_, ' ', fields_);
      const bool blanks_do = fields_.size() > 1 && std::ranges::all_of(fields_, [&](std::string_view field) {
                               return !field.ends_with(',') && !field.starts_with(',') && number(field);
                             });
      for (const char candidate : {';', '\t', blanks_do ? ' ' : ',', ' '}) {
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
    if (!has_header_ && !comments_.empty()) read_comments();
    has_rows_ = true;
    if (fields_.size() > columns_.count) {
      refuse(
          std::format("{} has {} values where {} are expected; name the columns in a header, and use ';' "
                      "between decimal commas",
                      text::shown(line_), fields_.size(), columns_.count));
    }
    return Angles{angle(columns_.elevation, "elevation", 90), angle(columns_.azimuth, "azimuth", 720)};
  }
  return std::nullopt;
}

}  // namespace welkin::cli
