#include "statements.hpp"

#include <format>
#include <fstream>
#include <welkin/error.hpp>
#include "text/text.hpp"

namespace welkin::tracer {
namespace {

constexpr size_t kMostBytes = size_t{2} << 30;

bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }

// A comment that ends in a Windows folder does not run on.
bool runs_on(std::string_view line) {
  while (!line.empty() && is_blank(line.back())) line.remove_suffix(1);
  return line.ends_with('\\') && line.find('#') == std::string_view::npos;
}

}  // namespace

Statements::Statements(const std::filesystem::path& path) {
  std::error_code error;
  const size_t size = std::filesystem::file_size(path, error);
  if (error) throw Error(error.message());
  if (size > kMostBytes) throw Error("it is over the limit of 2 GB");
  bytes_.resize(size);
  if (!std::ifstream(path, std::ios::binary).read(bytes_.data(), std::ssize(bytes_)))
    throw Error(std::generic_category().message(errno));
  unread_ = std::string_view(bytes_).substr(text::bom_size(bytes_));
  if (unread_.starts_with("\xFF\xFE") || unread_.starts_with("\xFE\xFF"))
    throw Error("it is not UTF-8 text; save it as UTF-8");
  if (unread_.substr(0, 128).contains('\0'))
    throw Error("it is not UTF-8 text, and a model is read only from Wavefront OBJ and MTL files");
}

bool Statements::next() {
  if (unread_.empty()) return false;
  joined_.clear();
  for (++line_; runs_on(statement_ = text::take_line(unread_)); ++line_)
    joined_.append(statement_.substr(0, statement_.rfind('\\'))).push_back(' ');
  if (!joined_.empty()) statement_ = joined_.append(statement_);
  words_ = statement_;
  return true;
}

std::string_view Statements::word() {
  const auto end = words_.end(), first = std::ranges::find_if_not(words_, is_blank);
  auto last = first;
  // Windows prints a NaN as -1.#IND, which is not -1 and a comment.
  while (last != end && !is_blank(*last) && (*last != '#' || (last != first && last[-1] == '.'))) ++last;
  words_ = {last, end};
  return {first, last};
}

std::string_view Statements::name() const { return text::trimmed(words_.substr(0, words_.find(" # "))); }

std::string Statements::fault(std::string_view rule) const {
  return std::format("line {}: {}, not {}", line_, rule, text::shown(text::trimmed(statement_)));
}

}  // namespace welkin::tracer
