// Reading what people type, the same way in the library and in the programs around it.
#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <concepts>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace welkin::text {

inline std::string_view trimmed(std::string_view text, std::string_view blanks = " \t\r\n") {
  const size_t first = text.find_first_not_of(blanks);
  return first == std::string_view::npos ? std::string_view()
                                         : text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

inline std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return result;
}

inline std::string replaced(std::string_view text, char from, char to) {
  std::string result(text);
  std::replace(result.begin(), result.end(), from, to);
  return result;
}

// The trimmed fields between separators; none for an empty text.
inline std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  for (size_t start = 0; !text.empty() && start <= text.size();) {
    const size_t end = std::min(text.find(separator, start), text.size());
    fields.push_back(trimmed(text.substr(start, end - start)));
    start = end + 1;
  }
  return fields;
}

inline bool has_word(std::string_view words, std::string_view word) {
  for (size_t start = 0; start < words.size();) {
    const size_t end = std::min(words.find(' ', start), words.size());
    if (words.substr(start, end - start) == word) return true;
    start = end + 1;
  }
  return false;
}

// A finite number that fills the text, whatever the locale.
inline std::optional<double> number(std::string_view text) {
  text = trimmed(text);
  constexpr std::string_view kTypesetMinus = "\xE2\x88\x92";
  double sign = 1;
  if (text.starts_with('+') || text.starts_with(kTypesetMinus)) {
    sign = text[0] == '+' ? 1 : -1;
    text.remove_prefix(text[0] == '+' ? 1 : kTypesetMinus.size());
    if (text.starts_with('-')) return std::nullopt;
  }
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return sign * value;
}

// The fewest digits that read back as the same number, with an exponent only if it is huge or tiny.
template <std::floating_point Real>
void append_decimal(std::string& text, Real value) {
  const bool plain = value == 0 || (std::abs(value) >= Real(1e-4) && std::abs(value) < Real(1e16));
  char digits[48];
  const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
  text.append(digits, std::to_chars(digits, std::end(digits), value, format).ptr);
}

template <std::floating_point Real>
std::string decimal(Real value) {
  std::string text;
  append_decimal(text, value);
  return text;
}

// Words or numbers, with a separator between them.
template <class Items>
std::string joined(const Items& items, std::string_view separator) {
  std::string text;
  std::string_view before;
  for (const auto& item : items) {
    text += std::exchange(before, separator);
    if constexpr (requires { text.append(item); }) {
      text.append(item);
    } else {
      append_decimal(text, item);
    }
  }
  return text;
}

// A number or a colour as it would be typed, whatever the locale.
inline std::string of_numbers(std::initializer_list<double> values) {
  std::string typed;
  for (const double value : values) {
    char digits[32];
    // A host's float is typed as the short number that it stands for, so that 0.1 is not under a limit of
    // 0.1.
    const auto narrow = static_cast<float>(value);
    const auto printed = narrow == value ? std::to_chars(digits, std::end(digits), narrow)
                                         : std::to_chars(digits, std::end(digits), value);
    typed.append(typed.empty() ? "" : ",").append(digits, printed.ptr);
  }
  return typed;
}

// The cells of a row of a table, without their quotes. Blanks separate only between cells.
inline void split_row(std::string_view row, char separator, std::vector<std::string_view>& cells) {
  cells.clear();
  bool quoted = false;
  for (size_t start = 0, i = 0; i <= row.size(); ++i) {
    if (i < row.size() && row[i] == '"') quoted = !quoted;
    if (i < row.size() && (quoted || row[i] != separator)) continue;
    std::string_view cell = row.substr(start, i - start);
    if (!cell.empty() && (cell.front() <= '"' || cell.back() <= '"')) cell = trimmed(cell, " \t\"");
    if (separator != ' ' || !cell.empty()) cells.push_back(cell);
    start = i + 1;
  }
}

// For a quantity that is never written with a thousands separator, so that a comma in it is a decimal comma.
inline std::optional<double> cell_number(std::string_view cell) {
  return cell.find(',') == std::string_view::npos ? number(cell) : number(replaced(cell, ',', '.'));
}

// Someone's text, made fit for a one-line message.
inline std::string shown(std::string_view text) {
  constexpr size_t kLongest = 200;
  std::string result(text.substr(0, kLongest));
  for (char& c : result) c = static_cast<unsigned char>(c) < ' ' ? '?' : c;
  return "'" + result + (text.size() > kLongest ? "...'" : "'");
}

// The fewest letters to add, drop, change, or swap with the next (the optimal string alignment distance).
inline size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1), above = row, two_above = row;
  std::iota(row.begin(), row.end(), size_t{0});
  for (size_t i = 1; i <= a.size(); ++i) {
    two_above = std::exchange(above, row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
  }
  return row.back();
}

// How far what was typed is from a choice that it may stand for; nothing if that is far-fetched. It may be
// the choice's start, one of its words, or a slip: one edit in a word of 4 to 8 letters, two in a longer one.
inline std::optional<size_t> slip_size(std::string_view typed, std::string_view choice) {
  const auto words = [](std::string_view name) {
    return replaced(replaced(trimmed(name, "-"), '-', ' '), '_', ' ');
  };
  const std::string given = words(typed.substr(0, 64)), meant = words(choice);
  if (given == meant) return 0;
  if (given.size() > 2 && meant.starts_with(given)) return 1;
  const size_t edits = edit_distance(given, meant);
  const bool shuffled = std::is_permutation(given.begin(), given.end(), meant.begin(), meant.end());
  if (edits <= (given.size() > 8 ? 2U : given.size() > 3 || shuffled ? 1U : 0U)) return 1 + edits;
  return given.size() > 3 && has_word(meant, given) ? std::optional<size_t>(3) : std::nullopt;
}

// "; did you mean 'this'?", with the nearest choices if there are one to three; otherwise empty.
template <class Choices>
std::string suggestion(std::string_view typed, const Choices& choices, const std::string& quote = "'") {
  std::vector<std::string> nearest;
  size_t least = std::string::npos;
  for (const auto& choice : choices) {
    const auto size = slip_size(typed, choice);
    if (!size || *size > least) continue;
    if (*size < std::exchange(least, *size)) nearest.clear();
    nearest.push_back(std::string(quote).append(choice).append(quote));
  }
  return nearest.empty() || nearest.size() > 3 ? "" : "; did you mean " + joined(nearest, " or ") + "?";
}

// The length of the UTF-8 byte-order mark that the bytes begin with, or 0.
inline size_t bom_size(std::string_view bytes) { return bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0; }

// Removes the first line, which may end in LF, CRLF or CR, and returns it without its ending.
inline std::string_view take_line(std::string_view& rest) {
  const auto end = static_cast<size_t>(
      std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r'; }) - rest.begin());
  const std::string_view line = rest.substr(0, end);
  rest.remove_prefix(std::min(end + (rest.substr(end).starts_with("\r\n") ? 2 : 1), rest.size()));
  return line;
}

}  // namespace welkin::text
