// A block of cells of the sampling grid.
#pragma once

#include "cpu/simd/block.hpp"
#include "kernels/sampling/distribution.h"

namespace welkin::core::WELKIN_ISA {

struct alignas(64) CellBlock {
  int row[kBlock], column[kBlock];
  float u1[kBlock], u2[kBlock];

  [[nodiscard]] WELKIN_IN_LOOP welkin_cell get(size_t i) const { return {row[i], column[i], u1[i], u2[i]}; }
  WELKIN_IN_LOOP void put(size_t i, welkin_cell cell) {
    row[i] = cell.row;
    column[i] = cell.column;
    u1[i] = cell.u1;
    u2[i] = cell.u2;
  }
};

// welkin_sample_cell: refines each belt and sector to a row and a column.
void pick_cells(SkyRef ref, size_t count, CellBlock& block);

}  // namespace welkin::core::WELKIN_ISA
