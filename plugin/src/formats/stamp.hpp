// How Welkin knows its own images again. A stamp is a line in an image's header, with a caller's text and the
// checksum of the whole file: "welkin stamp: width=512; checksum=0a1b2c3d".
#pragma once

#include <optional>
#include <string>

#include "formats/atomic_file.hpp"

namespace welkin::core {

// The line for a header, with its checksum still blank. Empty for an empty text.
std::string blank_stamp(const std::string& text);
// Fills in the checksum, once all of the image is written.
void complete_stamp(AtomicFile& file);

// The stamp's text; empty for an image of Welkin's that has none, and nothing for any other file.
std::optional<std::string> stamp_of(const std::filesystem::path& path);
// Whether Welkin wrote the image and it shows no change since. Without a stamp, an EXR's digest tells, or
// else only the header.
bool is_untouched_image(const std::filesystem::path& path);

}  // namespace welkin::core
