// The sky in an EXR that Welkin wrote.
#pragma once

#include <optional>
#include <string>

#include "parameters/values.hpp"

namespace welkin::core {

struct BakedSky {
  welkin_params params;
  // Other programs keep the preset when they grade or paint the image, whose pixels then outrank it.
  bool edited = false;
};

// Nothing for an EXR without a preset.
std::optional<BakedSky> baked_sky(const std::string& path);

// Whether it is an EXR of Welkin's with the pixels that it was written with, and no others.
bool is_untouched_exr(const std::string& path);

}  // namespace welkin::core
