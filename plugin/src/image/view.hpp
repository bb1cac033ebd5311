// From a caller's view to the one that the kernels read.
#pragma once

#include "sky/prepared.hpp"

namespace welkin::core {

// A screen is always sRGB; a file has the sky's colour space.
enum class Target { kScreen, kFile };

int height_of(const welkin_view& view);
SkyView resolve_view(const welkin_sky& sky, const welkin_view& view, Target target);

}  // namespace welkin::core
