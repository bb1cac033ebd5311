// The syntax that Wavefront's OBJ and MTL files share: lines of a keyword and its words.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace welkin::tracer {

class Statements {
 public:
  // Reads the whole file, or throws the reason.
  explicit Statements(const std::filesystem::path& path);
  Statements(const Statements&) = delete;
  Statements& operator=(const Statements&) = delete;

  // Moves to the next statement, whose first word is its keyword. False at the end of the file.
  bool next();
  // Empty after the last, or at a comment.
  std::string_view word();
  // All the words that are left, as the name of a file or material, which may hold blanks and a '#'.
  [[nodiscard]] std::string_view name() const;

  [[nodiscard]] unsigned line() const { return line_; }
  // "line 4: `rule`, not 'the statement'"
  [[nodiscard]] std::string fault(std::string_view rule) const;

 private:
  std::string bytes_, joined_;
  std::string_view unread_, statement_, words_;
  unsigned line_ = 0;
};

}  // namespace welkin::tracer
