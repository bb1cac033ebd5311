// Staged by hand: a search is a loop of its own, which no compiler vectorises across samples. With a loop
// over welkin_sample_cell, samples take 1.3 times as long, and 3.3 times for a large map.
#include "cpu/simd/cells.hpp"

namespace welkin::core::WELKIN_ISA {
namespace {

// A binary search for each sample. All take each step together, so that their loads overlap.
struct alignas(64) Searches {
  int index[kBlock];
  float low[kBlock], high[kBlock];

  [[nodiscard]] WELKIN_IN_LOOP welkin_choice get(size_t i, const float* u) const {
    return {index[i], low[i], high[i], u[i]};
  }
  WELKIN_IN_LOOP void put(size_t i, welkin_choice choice) {
    index[i] = choice.index;
    low[i] = choice.low;
    high[i] = choice.high;
  }

  // From start(i), among that many intervals, to finish(i, choice).
  template <class CdfAt, class Start, class Finish>
  WELKIN_IN_LOOP void run(const float* tables, size_t count, const float* u, CdfAt cdf_at, int intervals,
                          Start start, Finish finish) {
    WELKIN_INDEPENDENT
    for (size_t i = 0; i < count; ++i) put(i, welkin_search_step(tables, cdf_at(i), intervals, start(i)));
    int left = intervals - intervals / 2;
    for (; left > 2; left -= left / 2) {
      WELKIN_INDEPENDENT
      for (size_t i = 0; i < count; ++i) put(i, welkin_search_step(tables, cdf_at(i), left, get(i, u)));
    }
    // With one interval left, a step changes nothing.
    WELKIN_INDEPENDENT
    for (size_t i = 0; i < count; ++i) finish(i, welkin_search_step(tables, cdf_at(i), left, get(i, u)));
  }
};

}  // namespace

void pick_cells(SkyRef ref, size_t count, CellBlock& block) {
  const Sky sky = *ref.sky;
  Searches searches;
  const auto afresh = [](const float* u) {
    return [u](size_t i) WELKIN_IN_LOOP { return welkin_choice_of(u[i], 1.0F); };
  };
  const auto refine = [](int* place, float* u, int intervals) {
    return [=](size_t i, welkin_choice choice) WELKIN_IN_LOOP {
      place[i] = place[i] * intervals + choice.index;
      u[i] = welkin_remainder(choice);
    };
  };
  const auto rows = [&](size_t i)
                        WELKIN_IN_LOOP { return welkin_row_cdf_at(&sky, block.row[i], block.column[i]); };
  const auto groups = [&](size_t i)
                          WELKIN_IN_LOOP { return welkin_group_cdf_at(&sky, block.row[i], block.column[i]); };
  const auto columns = [&](size_t i) WELKIN_IN_LOOP {
    return welkin_column_cdf_at(&sky, block.row[i], block.column[i]);
  };
  searches.run(ref.tables, count, block.u1, rows, sky.grid.rows, afresh(block.u1),
               refine(block.row, block.u1, sky.grid.rows));
  const auto to_column = refine(block.column, block.u2, sky.grid.columns);
  if (sky.grid.groups == 0)
    return searches.run(ref.tables, count, block.u2, columns, sky.grid.columns, afresh(block.u2), to_column);
  searches.run(ref.tables, count, block.u2, groups, sky.grid.groups, afresh(block.u2),
               [&](size_t i, welkin_choice group) WELKIN_IN_LOOP {
                 group.index = welkin_group_start(&sky, group.index);
                 searches.put(i, group);
               });
  searches.run(
      ref.tables, count, block.u2, columns, WELKIN_GROUP,
      [&](size_t i) WELKIN_IN_LOOP { return searches.get(i, block.u2); }, to_column);
}

}  // namespace welkin::core::WELKIN_ISA
