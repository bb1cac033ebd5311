#include "system/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

namespace welkin::core {

namespace fs = std::filesystem;

fs::path home_folder() {
  const char* home = std::getenv("HOME");
  return home ? home : "";
}

fs::path cache_folder() {
  if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache && *cache) return cache;
  const fs::path home = home_folder();
  return home.empty() ? home : home / ".cache";
}

bool holds_open_streams(const fs::path& folder) {
  return folder.filename() == "fd" && folder.native().starts_with("/proc/");
}

bool may_write(const fs::path& path) { return access(path.c_str(), W_OK) == 0; }

std::FILE* create_locked(const fs::path& path) {
  std::FILE* file = std::fopen(path.c_str(), "wxe");
  if (file) flock(fileno(file), LOCK_EX | LOCK_NB);
  return file;
}

bool is_locked(const fs::path& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  const bool locked = flock(file, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  close(file);
  return locked;
}

bool flush_to_disk(std::FILE* file) { return fsync(fileno(file)) == 0; }

}  // namespace welkin::core
