#include "formats/atomic_file.hpp"

#include <unistd.h>

#include <format>
#include <random>

#include "parameters/read_file.hpp"

namespace welkin::core {

namespace fs = std::filesystem;

AtomicFile::AtomicFile(std::string path) : path_(std::move(path)) {
  std::error_code error;
  // Through a symbolic link, so that the link survives.
  destination_ = fs::weakly_canonical(path_, error);
  if (error) throw file_error("write", path_, error.message());
  const fs::file_status existing = fs::status(destination_, error);
  if (fs::exists(existing)) {
    if (!fs::is_regular_file(existing)) throw file_error("write", path_, "it is not a regular file");
    if (access(destination_.c_str(), W_OK) != 0) throw file_error("write", path_);
  }
  std::random_device entropy;
  temporary_ =
      destination_.parent_path() /
      std::format(".{}.welkin-{:08x}.part", destination_.filename().string().substr(0, 200), entropy());
  stream_.open(temporary_, std::ios::binary);
  check();
  if (fs::exists(existing)) fs::permissions(temporary_, existing.permissions(), error);
}

AtomicFile::~AtomicFile() {
  std::error_code ignored;
  fs::remove(temporary_, ignored);
}

void AtomicFile::check() const {
  if (!stream_) throw file_error("write", path_);
}

void AtomicFile::commit() {
  stream_.close();
  check();
  // On the disk before the rename, or a power cut could leave an empty file in place of the old one.
  const File written(std::fopen(temporary_.c_str(), "ab"));
  if (!written || fsync(fileno(written.get())) != 0 ||
      std::rename(temporary_.c_str(), destination_.c_str()) != 0)
    throw file_error("write", path_);
}

}  // namespace welkin::core
