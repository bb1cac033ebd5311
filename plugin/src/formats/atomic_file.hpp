#pragma once

#include <filesystem>
#include <fstream>
#include <string>

#include "system/read_file.hpp"

namespace welkin::core {

// Writes .NAME.welkin-XXXXXXXX.part beside the destination and renames on commit. Until then, and after any
// failure, the destination is untouched.
class AtomicFile {
 public:
  explicit AtomicFile(std::string path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  std::ofstream& stream() { return stream_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const std::filesystem::path& temporary() const { return temporary_; }
  // Throws if a write has failed.
  void check() const;
  void commit();

 private:
  std::string path_;
  std::filesystem::path destination_, temporary_;
  File held_;  // the temporary file, locked
  std::ofstream stream_;
};

}  // namespace welkin::core
