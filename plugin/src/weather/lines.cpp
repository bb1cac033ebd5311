#include "weather/lines.hpp"

#include <format>

#include "text/text.hpp"
#include "welkin/error.hpp"

namespace welkin::core {

bool Lines::next() {
  while (!rest_.empty()) {
    text_ = text::take_line(rest_);
    ++number_;
    // 0x1A is the end-of-file mark of DOS.
    if (text::trimmed(text_, " \t,;\"\x1A").empty() || text_.starts_with("sep=")) continue;
    if (text_.size() > 65536) refuse("it is over 65536 bytes long");
    return true;
  }
  return false;
}

void Lines::refuse(const std::string& reason) const {
  throw Error(std::format("line {}: {}", number_, reason));
}

int Lines::whole(std::string_view cell, std::string_view name, int least, int most) const {
  const auto value = text::cell_number(cell);
  if (!value || *value < least || *value > most || *value != std::floor(*value))
    refuse(std::format("the {} must be a whole number from {} to {}, not {}", name, least, most,
                       text::shown(cell)));
  return static_cast<int>(*value);
}

float Lines::measurement(std::string_view cell, std::string_view name, const Limits& limits) const {
  const auto value = text::cell_number(cell);
  if (!value && (cell.empty() || text::has_word("nan na n/a", text::lower(cell)))) return NAN;
  if (!value || (*value > limits.highest && *value < limits.missing_code))
    refuse(std::format("{}, must be a number up to {} or the missing-value code, not {}", name,
                       limits.highest, text::shown(cell)));
  if (*value < limits.lowest || *value >= limits.missing_code) return NAN;
  return static_cast<float>(limits.is_light && *value < 0 ? 0 : *value);
}

}  // namespace welkin::core
