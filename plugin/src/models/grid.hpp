// Builds the distribution that kernels/sampling/distribution.h samples.
#pragma once

#include <functional>

#include "sky/prepared.hpp"

namespace welkin::core {

// Fills one row of nodes with luminance. Called from many threads for a large grid.
using RowOfNodes = std::function<void(int row, float* nodes)>;

// For the shape already in sky.grid.
size_t grid_floats(const SkyGrid& grid);
void add_grid(Built& built, const RowOfNodes& luminance);

// Fine is for a dome with an aureole, or a narrow arch of twilight.
enum class Detail { kCoarse, kFine };

// For a smooth dome: picks the shape, and evaluates the dome at the nodes.
void add_smooth_grid(Built& built, Detail detail);

}  // namespace welkin::core
