// CRC-32, by which Welkin tells a file as it wrote it from one that has been changed since.
#pragma once

#include <zlib.h>

#include <filesystem>
#include <format>
#include <string>
#include <string_view>

#include "system/read_file.hpp"

namespace welkin::core {

class Checksum {
 public:
  static constexpr size_t kDigits = 8;

  Checksum& add(std::string_view bytes) {
    if (!bytes.empty()) value_ = crc32_z(value_, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    return *this;
  }

  // From the byte `first` to the end.
  Checksum& add_file(const std::filesystem::path& path, size_t first = 0) {
    const File file = open_to_read(path.string());
    std::fseek(file.get(), static_cast<long>(first), SEEK_SET);
    std::string block(size_t{1} << 18, '\0');
    while (const size_t count = std::fread(block.data(), 1, block.size(), file.get()))
      add({block.data(), count});
    if (std::ferror(file.get())) throw file_error("read", path.string());
    return *this;
  }

  [[nodiscard]] uint32_t value() const { return static_cast<uint32_t>(value_); }
  [[nodiscard]] std::string digits() const { return std::format("{:08x}", value_); }

 private:
  uLong value_ = 0;
};

}  // namespace welkin::core
