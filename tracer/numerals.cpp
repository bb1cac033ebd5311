#include "numerals.hpp"

#include <format>
#include <welkin/error.hpp>
#include "text/text.hpp"

namespace welkin::tracer {
namespace {

// Also the Swiss apostrophes, the French no-break spaces, and the Arabic mark.
constexpr std::array<std::string_view, 7> kGroupMarks{",", ".", "'", "\u2019", "\u00A0", "\u202F", "\u066C"};
constexpr std::string_view kArabicDecimalMark = "\u066B";

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_mark(char c) { return c == '.' || c == ','; }

// With one to three digits before its mark, the first of them not 0, and three after.
bool could_be_thousands(std::string_view word, size_t mark) {
  if (word.size() != mark + 4) return false;
  const std::string_view lead = text::trimmed(word.substr(0, mark), "+-");
  return !lead.empty() && lead.size() <= 3 && lead[0] != '0' &&
         std::ranges::all_of(word.substr(mark + 1), is_digit);
}

}  // namespace

std::string without_groups(std::string_view word) {
  for (const std::string_view mark : kGroupMarks) {
    std::string digits(word);
    for (size_t group = 3 + mark.size(), at = digits.size();
         at > group && digits.compare(at - group, mark.size(), mark) == 0; at -= group)
      digits.erase(at - group, mark.size());
    if (digits.size() < word.size()) return digits;
  }
  return std::string(word);
}

std::optional<double> Numerals::read(std::string_view word, unsigned line) {
  // As in a list: 1.5, 2, 3.
  if (word.ends_with(',')) word.remove_suffix(1);
  const auto first = static_cast<size_t>(std::ranges::find_if(word, is_mark) - word.begin());
  const auto note_decimal = [&] {
    Use& use = use_of(word[first]);
    if (!could_be_thousands(word, first)) {
      use.for_decimals = true;
    } else if (use.doubtful.empty()) {
      use.doubtful = word;
      use.line = line;
    }
  };
  const bool marked = first < word.size();
  if (marked && word[first] == thousands_ && could_be_thousands(word, first))
    return text::number(without_groups(word));
  if (const auto plain = marked && word[first] == ',' ? text::cell_number(word) : text::number(word)) {
    if (marked) note_decimal();
    return plain;
  }
  if (std::ranges::none_of(word, is_digit)) return std::nullopt;

  // The last mark starts the decimals, unless it is the same as an earlier one.
  size_t end = word.find(kArabicDecimalMark), mark_size = kArabicDecimalMark.size();
  if (end == std::string_view::npos) {
    end = word.find_last_of(".,");
    mark_size = 1;
    if (!marked || (end != first && word[end] == word[first])) end = word.size();
  }
  const std::string_view decimals = end < word.size() ? word.substr(end + mark_size) : "0";
  const auto number = text::number(std::format("{}.{}", without_groups(word.substr(0, end)), decimals));
  if (number && marked && first < end) use_of(word[first]).for_thousands = true;
  return number;
}

char Numerals::misread_mark() const {
  for (const char mark : {',', '.'}) {
    const Use &use = uses_[mark == ','], &other = uses_[mark != ','];
    if (use.doubtful.empty() || use.for_decimals) continue;
    if (use.for_thousands) return mark;
    if (other.for_decimals || (!other.doubtful.empty() && !other.for_thousands)) {
      throw Error(
          std::format("line {}: {} may have decimals or thousands, since other numbers have a decimal {}; "
                      "export it with no separator between thousands",
                      use.line, text::shown(use.doubtful), mark == ',' ? "point" : "comma"));
    }
  }
  return 0;
}

}  // namespace welkin::tracer
