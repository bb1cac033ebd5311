#include "formats/atomic_file.hpp"

#include <sys/file.h>
#include <unistd.h>

#include <format>
#include <random>

namespace welkin::core {
namespace {

namespace fs = std::filesystem;

// The file at the end of any symbolic links, which need not exist yet. Writing there lets the links survive.
fs::path destination_of(const std::string& typed) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  fs::path path = fs::absolute(typed, error);
  for (int links = 0; !error && links < kMostLinks; ++links) {
    const fs::path folder = fs::canonical(path.parent_path(), error);
    if (error) break;
    // As /dev/stdout and /dev/fd/3 do. Replacing the file behind one would lose what it already holds.
    if (folder.filename() == "fd" && folder.native().starts_with("/proc/"))
      throw file_error("write", typed, "it stands for an open stream, and is not a regular file");
    path = folder / path.filename();
    if (std::error_code missing; !fs::is_symlink(path, missing)) return path;
    path = folder / fs::read_symlink(path, error);
  }
  throw file_error(
      "write", typed,
      (error ? error : std::make_error_code(std::errc::too_many_symbolic_link_levels)).message());
}

}  // namespace

AtomicFile::AtomicFile(std::string path) : path_(std::move(path)), destination_(destination_of(path_)) {
  std::error_code ignored;
  const fs::file_status existing = fs::status(destination_, ignored);
  if (fs::exists(existing)) {
    if (!fs::is_regular_file(existing)) throw file_error("write", path_, "it is not a regular file");
    if (access(destination_.c_str(), W_OK) != 0) throw file_error("write", path_);
  }
  std::random_device entropy;
  temporary_ =
      destination_.parent_path() /
      std::format(".{}.welkin-{:08x}.part", destination_.filename().string().substr(0, 200), entropy());
  held_.reset(std::fopen(temporary_.c_str(), "wxe"));
  if (!held_) throw file_error("write", path_);
  // Tells a run that clears up after killed ones that this file is in use. Not every file system has locks.
  flock(fileno(held_.get()), LOCK_EX | LOCK_NB);
  stream_.open(temporary_, std::ios::binary | std::ios::in);
  if (fs::exists(existing)) fs::permissions(temporary_, existing.permissions(), ignored);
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
  if (fsync(fileno(held_.get())) != 0 || std::rename(temporary_.c_str(), destination_.c_str()) != 0)
    throw file_error("write", path_);
}

}  // namespace welkin::core
