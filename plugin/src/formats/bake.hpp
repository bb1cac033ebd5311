#pragma once

#include "formats/images.hpp"
#include "sky/prepared.hpp"
#include "welkin/files.h"

namespace welkin::core {

// A view of a sky, to be written to `path`. It refers to the sky, the device and the options.
ImageSource source_of(const welkin_sky& sky, welkin_device& device, const SkyView& view,
                      const welkin_bake_options& options, const std::filesystem::path& path);

}  // namespace welkin::core
