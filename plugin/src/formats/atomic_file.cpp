#include "formats/atomic_file.hpp"

#include <format>
#include <random>

#include "system/files.hpp"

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
    // Replacing the file behind a stream would lose what it already holds.
    if (holds_open_streams(folder))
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
    if (!may_write(destination_)) throw file_error("write", path_);
  }
  std::random_device entropy;
  temporary_ =
      destination_.parent_path() /
      std::format(".{}.welkin-{:08x}.part", destination_.filename().string().substr(0, 200), entropy());
  // The lock tells a run that clears up after killed ones that this file is in use.
  held_.reset(create_locked(temporary_));
  if (!held_) throw file_error("write", path_);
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
  if (!flush_to_disk(held_.get()) || std::rename(temporary_.c_str(), destination_.c_str()) != 0)
    throw file_error("write", path_);
}

}  // namespace welkin::core
