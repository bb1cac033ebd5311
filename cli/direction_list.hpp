// Reads rows of elevation and azimuth, as people type them or spreadsheets save them.
#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "headings.hpp"

namespace welkin::cli {

struct Angles {
  double elevation, azimuth;  // degrees
};

class DirectionList {
 public:
  explicit DirectionList(std::FILE* input) : input_(input) {}

  // Nothing at the end. Throws, naming the line, for a row that is not certainly a direction.
  std::optional<Angles> next();

 private:
  bool read_line();
  void split_line();
  void read_header();
  void read_comments();
  [[nodiscard]] std::optional<double> number(std::string_view field) const;
  [[nodiscard]] double angle(size_t column, const char* name, double limit) const;
  [[noreturn]] void refuse(const std::string& reason) const;

  std::FILE* input_;
  std::string line_;
  size_t line_number_ = 0;
  bool after_return_ = false;
  std::vector<std::string_view> fields_;
  char separator_ = 0;  // chosen by the first row
  Columns columns_;
  bool has_header_ = false, has_rows_ = false;
  std::vector<std::string> comments_;  // since the last row
};

}  // namespace welkin::cli
