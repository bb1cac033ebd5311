// One frame, or the frames of a time-lapse: the flags that `bake` and `render` share.
#pragma once

#include "commands.hpp"
#include "frame_files.hpp"
#include "progress.hpp"

namespace welkin::cli {

// The command's own flags, followed by those of a sequence.
std::vector<Flag> with_sequence_flags(std::vector<Flag> flags);

// Calls `write` for each frame that is wanted. A frame does not depend on which others are made. `recipe` is
// what the command adds to the sky in making a frame.
void for_each_frame(const CommandLine& line, welkin_device* device, const char* work, const Recipe& recipe,
                    const std::function<void(const Light&, const std::string& path, Progress&)>& write);

}  // namespace welkin::cli
