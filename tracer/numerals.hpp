// Numbers in an OBJ file, which exporters print in their user's locale: 1234.5, 1234,5, 1,234.5 or 1.234,5.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace welkin::tracer {

// The digits of a whole number whose thousands are set apart, as in 12,345; otherwise the word as it is.
std::string without_groups(std::string_view word);

// A number such as 1,234 may be about one or about a thousand, and only the rest of the file can tell.
class Numerals {
 public:
  // Such a number is a decimal, unless its mark is `thousands`.
  explicit Numerals(char thousands = 0) : thousands_(thousands) {}

  // Nothing unless it is finite.
  std::optional<double> read(std::string_view word, unsigned line);

  // The mark that the file turned out to put between thousands, if numbers were misread for want of knowing
  // it; otherwise 0. Throws if the file leaves that open.
  [[nodiscard]] char misread_mark() const;

 private:
  struct Use {
    bool for_decimals = false, for_thousands = false;
    std::string doubtful;  // the first such number
    unsigned line = 0;
  };

  Use& use_of(char mark) { return uses_[mark == ',']; }

  char thousands_;
  std::array<Use, 2> uses_;  // of the point and the comma
};

}  // namespace welkin::tracer
