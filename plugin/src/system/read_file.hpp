#pragma once

#include <array>
#include <cstdio>
#include <format>
#include <memory>
#include <string>
#include <system_error>

#include "text/text.hpp"
#include "welkin/error.hpp"

namespace welkin::core {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

inline Error file_error(std::string_view action, const std::string& path, std::string_view reason) {
  return Error(std::format("cannot {} {}: {}", action, text::shown(path), reason), WELKIN_FILE_ERROR);
}

// For the reason in errno.
inline Error file_error(std::string_view action, const std::string& path) {
  return file_error(action, path, std::generic_category().message(errno));
}

inline File open_to_read(const std::string& path) {
  File file(std::fopen(path.c_str(), "rb"));
  if (!file) throw file_error("read", path);
  return file;
}

inline std::string read_file(const std::string& path, size_t most_megabytes) {
  const File file = open_to_read(path);
  std::string bytes;
  std::array<char, 65536> block{};
  while (const size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    bytes.append(block.data(), count);
    if (bytes.size() > most_megabytes << 20)
      throw file_error("read", path, std::format("it is over the limit of {} MB", most_megabytes));
  }
  if (std::ferror(file.get())) throw file_error("read", path);
  return bytes;
}

}  // namespace welkin::core
