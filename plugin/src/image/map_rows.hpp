// Images for lighting with, in which light keeps its energy however large the pixels are.
#pragma once

#include "sky/prepared.hpp"

namespace welkin::core {

void draw_map_rows(const welkin_sky& sky, welkin_device& device, const SkyView& view, Rows rows, float* rgba);

}  // namespace welkin::core
