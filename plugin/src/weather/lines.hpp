// The lines of a weather file and the values on them, with errors that name the line.
#pragma once

#include <string>
#include <string_view>

namespace welkin::core {

// What a measured value may be. Values below `lowest` and from `missing_code` up stand for a missing one.
struct Limits {
  double lowest, highest, missing_code;
  bool is_light;  // then a value a little below zero is a sensor's reading of darkness
};

inline constexpr Limits kIrradiance{-8, 2000, 9999, true}, kIlluminance{-1000, 250000, 999900, true},
    kCelsius{-90, 70, 99, false};

class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  // Moves to the next line that holds anything. False at the end.
  bool next();
  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] int number() const { return number_; }

  [[noreturn]] void refuse(const std::string& reason) const;
  [[nodiscard]] int whole(std::string_view cell, std::string_view name, int least, int most) const;
  // NaN if it is missing.
  [[nodiscard]] float measurement(std::string_view cell, std::string_view name, const Limits& limits) const;

 private:
  std::string_view rest_, text_;
  int number_ = 0;
};

}  // namespace welkin::core
