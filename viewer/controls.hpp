#pragma once

#include "scene.hpp"

namespace welkin::viewer {

// The panel, whose widgets come from the parameter table, and looking around with the mouse.
void run_controls(Scene& scene);

}  // namespace welkin::viewer
