#include "parameters/coordinate.hpp"

#include <array>

#include "text/text.hpp"

namespace welkin::core {
namespace {

// The marks that may follow degrees, minutes and seconds, with those that word processors put in their place.
constexpr std::array<std::string_view, 3> kMarks{"° º ˚ deg d :", "' ′ ’ ´ :", "\" ″ ” '' ′′ ’’"};

class Reader {
 public:
  explicit Reader(std::string_view text) : rest_(text) {}

  // Passes over blanks and the longest of the words that comes next, if any does.
  bool take(std::string_view words) {
    rest_ = text::trimmed(rest_);
    size_t longest = 0;
    for (const std::string_view word : text::split(words, ' '))
      longest = std::max(longest, rest_.starts_with(word) ? word.size() : 0);
    rest_ = text::trimmed(rest_.substr(longest));
    return longest > 0;
  }

  std::optional<double> number() {
    const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789.,"));
    rest_.remove_prefix(digits.size());
    return digits.ends_with(',') ? std::nullopt : text::number(text::replaced(digits, ',', '.'));
  }

  [[nodiscard]] bool at_digit() const { return !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9'; }
  [[nodiscard]] bool at_end() const { return rest_.empty(); }

 private:
  std::string_view rest_;
};

}  // namespace

std::optional<double> parse_coordinate(std::string_view typed, std::string_view hemispheres) {
  if (const auto plain = text::number(typed)) return plain;
  const std::string lower = text::lower(typed);
  Reader reader(lower);
  const auto hemisphere = [&] {
    return reader.take(hemispheres.substr(0, 1)) ? 1 : reader.take(hemispheres.substr(1)) ? -1 : 0;
  };
  const int sign = reader.take("+") ? 1 : reader.take("- −") ? -1 : hemisphere();

  double value = 0, unit = 1;
  for (const std::string_view marks : kMarks) {
    const auto part = reader.number();
    if (!part || (unit < 1 && *part >= 60)) return std::nullopt;
    value += *part * unit;
    unit /= 60;
    reader.take(marks);
    // Only the last part may have decimals.
    if (!reader.at_digit() || *part != std::floor(*part)) break;
  }
  // A sign and a letter together, as in -33 S, could mean either side.
  const int letter = hemisphere();
  if (!reader.at_end() || (sign != 0 && letter != 0)) return std::nullopt;
  return sign + letter < 0 ? -value : value;
}

}  // namespace welkin::core
