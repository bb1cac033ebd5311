// What the standard library cannot do with files. Where one of these fails, errno says why.
#pragma once

#include <cstdio>
#include <filesystem>

namespace welkin::core {

// The user's own folders; empty if they are not known.
std::filesystem::path home_folder();
std::filesystem::path cache_folder();

// Whether the entries of this canonical folder stand for a process's open streams, as /dev/stdout does.
bool holds_open_streams(const std::filesystem::path& folder);

bool may_write(const std::filesystem::path& path);

// Opens a file that must not exist yet, and holds a lock on it until it is closed, if its file system has
// locks. Child processes do not inherit it.
std::FILE* create_locked(const std::filesystem::path& path);
bool is_locked(const std::filesystem::path& path);

// Waits until all that has been written to the file, through any stream, is on the disk.
bool flush_to_disk(std::FILE* file);

}  // namespace welkin::core
