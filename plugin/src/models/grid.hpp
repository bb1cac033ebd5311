// Builds the distribution that kernels/distribution.h samples.
#pragma once

#include <functional>

#include "models/prepared.hpp"

namespace welkin::core {

// Fills one row of nodes with luminance. Called from many threads for a large grid.
using RowOfNodes = std::function<void(int row, float* nodes)>;

// For the shape already in sky.grid.
size_t grid_floats(const SkyGrid& grid);
void add_grid(Built& built, const RowOfNodes& luminance);

// For a sky that is smooth and symmetric about its sun: picks the shape, and evaluates the sky at the nodes.
void add_smooth_grid(Built& built);

}  // namespace welkin::core
