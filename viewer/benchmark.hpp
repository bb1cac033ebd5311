#pragma once

#include "command_line/command_line.hpp"
#include "gl/display.hpp"
#include "gl/window.hpp"

namespace welkin::viewer {

// Prints the time of frames that fill the window, from a change to a texture that is ready to show.
void benchmark(Window& window, Display& display, const CommandLine& line);

}  // namespace welkin::viewer
