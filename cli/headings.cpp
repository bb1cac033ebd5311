#include "headings.hpp"

#include <format>

#include "text/text.hpp"
#include "welkin/error.hpp"

namespace welkin::cli {
namespace {

using Words = std::vector<std::string>;

constexpr std::string_view kElevation = "elevation elevations elev ele el altitude altitudes alt";
constexpr std::string_view kAzimuth = "azimuth azimuths azimut azim azi azm az bearing";
// Angles that may be measured from the zenith, or from the X axis.
constexpr std::string_view kOtherAngles = "zenith theta phi";
constexpr std::string_view kRadians = "rad radian radians";
// What a heading may say besides its angle's name.
constexpr std::string_view kTrimmings =
    "angle angles deg degree degrees in sun solar sky view sample apparent true from of above the horizon "
    "north n "
    "clockwise cw compass col cols column columns";

// The runs of letters, in lower case. A capital after a small letter starts a word, as in SunAzimuth.
Words words_of(std::string_view heading) {
  Words words;
  char before = ' ';
  const auto small = [](char c) { return c >= 'a' && c <= 'z'; };
  const auto capital = [](char c) { return c >= 'A' && c <= 'Z'; };
  for (const char c : heading) {
    if (small(c) || capital(c)) {
      if (!capital(before) && (capital(c) || !small(before))) words.emplace_back();
      words.back() += text::lower({&c, 1});
    }
    before = c;
  }
  return words;
}

auto is_among(std::string_view list) {
  return [list](const std::string& word) { return text::has_word(list, word); };
}

bool mentions(const Words& words, std::string_view list) {
  return std::ranges::any_of(words, is_among(list));
}

std::string without_brackets(std::string_view heading) {
  std::string rest;
  int depth = 0;
  for (const char c : heading) {
    depth += c == '(' || c == '[';
    rest += depth > 0 ? ' ' : c;
    depth -= depth > 0 && (c == ')' || c == ']');
  }
  return rest;
}

Words essential_words(std::string_view heading) {
  Words words = words_of(without_brackets(heading));
  std::erase_if(words, is_among(kTrimmings));
  return words;
}

// Headings that begin with the angle's name come first: "azimuth_deg" is preferred to "Sun azimuth".
std::optional<size_t> column_of(std::span<const std::string_view> cells, std::string_view names) {
  for (const auto words_in : {words_of, essential_words}) {
    const auto names_it = [&](std::string_view cell) {
      const Words words = words_in(cell);
      return !words.empty() && text::has_word(names, words.front());
    };
    const auto count = std::ranges::count_if(cells, names_it);
    if (count == 1) return static_cast<size_t>(std::ranges::find_if(cells, names_it) - cells.begin());
    if (count > 1) break;
  }
  return std::nullopt;
}

void check_degrees(std::string_view heading) {
  if (mentions(words_of(heading), kRadians))
    throw Error(std::format("angles must be in degrees, not {}", text::shown(heading)));
}

// Without its # marks, and without a label such as "columns:".
std::string_view body_of(std::string_view comment) {
  comment = text::trimmed(comment, "# \t");
  const size_t colon = comment.find_first_of(":=");
  const Words label = words_of(comment.substr(0, colon));
  const bool labelled =
      colon != std::string_view::npos && !mentions(label, kElevation) && !mentions(label, kAzimuth);
  return labelled ? comment.substr(colon + 1) : comment;
}

std::optional<Columns> columns_in_comment(std::string_view comment, size_t count) {
  const std::string body = without_brackets(body_of(comment));
  if (count <= 2) {
    // With a number it may be a remark, such as "sun: azimuth 120, elevation 30".
    const Words words = essential_words(body);
    if (words.size() != 2 || !mentions(words, kElevation) || !mentions(words, kAzimuth) ||
        body.find_first_of("0123456789") != std::string::npos)
      return std::nullopt;
    check_degrees(comment);
    return text::has_word(kElevation, words.front()) ? Columns{0, 1, 2} : Columns{1, 0, 2};
  }
  std::vector<std::string_view> cells;
  for (const char separator : {';', '\t', ',', ' '}) {
    text::split_row(body, separator, cells);
    const auto elevation = column_of(cells, kElevation), azimuth = column_of(cells, kAzimuth);
    if (cells.size() != count || !elevation || !azimuth || essential_words(cells[*elevation]).size() > 1 ||
        essential_words(cells[*azimuth]).size() > 1)
      continue;
    if (!mentions(words_of(comment), "deg degrees")) check_degrees(comment);
    return Columns{*elevation, *azimuth, count};
  }
  return std::nullopt;
}

// The usual order is in doubt if the azimuth is named first, as by "azimuth and elevation" or "elevation
// comes after azimuth", or if one angle alone is given the other's place.
bool doubts_the_order(const Words& words) {
  const auto elevation = std::ranges::find_if(words, is_among(kElevation)),
             azimuth = std::ranges::find_if(words, is_among(kAzimuth));
  if (elevation != words.end() && azimuth != words.end()) {
    const auto [earlier, later] = std::minmax(elevation, azimuth);
    return (azimuth < elevation) != std::any_of(earlier, later, is_among("after follows"));
  }
  if (azimuth != words.end()) return mentions(words, "first st");
  return elevation != words.end() && mentions(words, "second nd last");
}

}  // namespace

Columns columns_of_header(std::span<const std::string_view> cells, std::string_view line) {
  const auto find = [&](const char* name, std::string_view names) {
    const auto column = column_of(cells, names);
    if (!column) {
      throw Error(std::format(
          "{} is neither two numbers nor a header with one '{}' column; remove any title above the header",
          text::shown(line), name));
    }
    check_degrees(cells[*column]);
    return *column;
  };
  return {find("elevation", kElevation), find("azimuth", kAzimuth), cells.size()};
}

std::optional<Columns> columns_in_comments(std::span<const std::string> comments, size_t count) {
  std::optional<Columns> found;
  for (const std::string& comment : comments) {
    const auto columns = columns_in_comment(comment, count);
    if (found && columns && *columns != *found)
      throw Error("the comments above it give the columns in two orders; remove one");
    if (columns) found = columns;
  }
  return found;
}

void check_prose(std::span<const std::string> comments) {
  const auto doubt = [](const std::string& comment) {
    return Error(
        std::format("the comment {} leaves the columns in doubt; put a header above the first row, "
                    "'elevation,azimuth' or 'azimuth,elevation'",
                    text::shown(comment)));
  };
  // Comments that name one angle each, as "column 1: azimuth" does, are read together.
  Words together;
  for (const std::string& comment : comments) {
    const Words words = words_of(comment), essential = essential_words(body_of(comment));
    if (mentions(words, "radian radians")) check_degrees(comment);
    // A header for other angles, such as "azimuth, zenith".
    const bool other_header =
        essential.size() == 2 && !text::has_word(kElevation, essential[0]) &&
        (std::ranges::all_of(essential, is_among(kOtherAngles)) ||
         (mentions(essential, kAzimuth) && mentions(essential, kOtherAngles)) ||
         (text::has_word(kAzimuth, essential[0]) && mentions(essential, "height tilt pitch")));
    if (other_header || doubts_the_order(words)) throw doubt(comment);
    if (mentions(words, kElevation) && mentions(words, kAzimuth)) continue;
    together.insert(together.end(), words.begin(), words.end());
    if (mentions(together, kElevation) && mentions(together, kAzimuth) && doubts_the_order(together))
      throw doubt(comment);
  }
}

}  // namespace welkin::cli
