// The start of a file, which tells its format and holds its stamp.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace welkin::core {

inline constexpr std::string_view kExrMagic = "\x76\x2f\x31\x01", kPngMagic = "\x89PNG";

// Empty for anything but a readable, regular file: a pipe can be read only once.
inline std::string first_bytes(const std::filesystem::path& path) {
  constexpr std::streamsize kMost = 8192;
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return "";
  std::string bytes(kMost, '\0');
  bytes.resize(static_cast<size_t>(std::ifstream(path, std::ios::binary).read(bytes.data(), kMost).gcount()));
  return bytes;
}

}  // namespace welkin::core
