// Which files in a directory an export may replace: those that Welkin wrote there for the same host, and that
// nobody has changed since. A bundle's last text file ends in a comment with the checksums of all its files.
#pragma once

#include <filesystem>

#include "export/hosts.hpp"

namespace welkin::core {

// Adds that comment. `image` is where the bundle's image has been written.
void seal(std::vector<TextFile>& scene, const Host& host, const std::filesystem::path& image);

// Throws if the bundle would replace a file of the user's. Returns the files that look like those of a bundle
// with no checksums: a change to them cannot be ruled out, so they are to be kept.
std::vector<std::filesystem::path> check_replaceable(const Host& host, const std::vector<TextFile>& scene,
                                                     const std::filesystem::path& directory);

// Copies each file to NAME.old.
void keep_copies(const std::vector<std::filesystem::path>& files);

}  // namespace welkin::core
