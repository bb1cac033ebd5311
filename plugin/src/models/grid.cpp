#include "models/grid.hpp"

#include "cpu/loops.hpp"
#include "kernels/sampling/distribution.h"
#include "models/directions.hpp"
#include "system/threads.hpp"

namespace welkin::core {
namespace {

constexpr size_t kBelts = WELKIN_BELTS, kSectors = WELKIN_SECTORS;

// The mass of some cells, and its first moment in direction.
struct Mass {
  double total = 0;
  Vector3 moment{};
};

// Turns running sums, in place, into the start of each interval. Intervals without mass at the end start at
// 1, so that they are never drawn.
void normalise(float* starts, size_t count, double total) {
  const auto end = static_cast<float>(total);
  for (size_t i = 0; i < count; ++i) starts[i] = starts[i] < end ? starts[i] / end : 1.0F;
  starts[0] = 0;
}

int groups_of(const SkyGrid& grid) {
  return grid.columns > 2 * WELKIN_GROUP ? (grid.columns + WELKIN_GROUP - 1) / WELKIN_GROUP : 0;
}

class GridBuilder {
 public:
  explicit GridBuilder(Built& built)
      : sky_(built.sky),
        tables_(built.tables.data()),
        patch_rows_(static_cast<size_t>(sky_.grid.rows)),
        patch_columns_(static_cast<size_t>(sky_.grid.columns)),
        rows_(kBelts * patch_rows_),
        columns_(kSectors * patch_columns_),
        strips_(rows_ * kSectors) {
    for (int column = 0; column < static_cast<int>(columns_); ++column) {
      const float left = welkin_column_turns(&sky_, column), right = welkin_column_turns(&sky_, column + 1);
      const float middle = (left + right) / 2 - sky_.grid.azimuth_offset;
      column_.push_back(
          {column < static_cast<int>(sky_.grid.cells_per_turn) ? 1 / sky_.grid.cells_per_turn : 0.0F,
           welkin_sin_turns(middle), welkin_cos_turns(middle)});
    }
  }

  // Returns the luminance integrated over the sphere.
  double weigh(const RowOfNodes& luminance) {
    each_row(rows_ + 1, [&](size_t row) {
      const float span = welkin_row_span(&sky_, static_cast<int>(row));
      // A pole's nodes keep a trace of weight, for a map whose light in that cell is all at the pole.
      const float across = std::max(welkin_ring_of_span(&sky_, sky_.grid.mapping, span).across, 1e-6F);
      luminance(static_cast<int>(row), nodes(row));
      scale_nodes(row, std::abs(welkin_mapping_jacobian(&sky_, sky_.grid.mapping, span, across)));
    });
    each_row(rows_, [&](size_t row) { sum_row(row); });
    double power = 0;
    for (const Mass& strip : strips_) power += strip.total;
    return power;
  }

  void finish(double power) {
    each_row(rows_ + 1, [&](size_t row) { scale_nodes(row, static_cast<float>(1 / power)); });
    for (size_t belt = 0; belt < kBelts; ++belt) {
      for (size_t sector = 0; sector < kSectors; ++sector) sum_patch(belt, sector, power);
    }
  }

 private:
  struct Column {
    float width, sin, cos;
  };

  float* nodes(size_t row) { return tables_ + sky_.grid.nodes_at + row * (columns_ + 1); }

  template <class Body>
  void each_row(size_t count, Body&& body) const {
    parallel_ranges(count, 1 + 32768 / columns_, [&](size_t first, size_t end) {
      for (size_t row = first; row < end; ++row) body(row);
    });
  }

  void scale_nodes(size_t row, float factor) {
    std::for_each_n(nodes(row), columns_ + 1, [=](float& node) { node *= factor; });
  }

  void sum_row(size_t row) {
    const float top = welkin_row_span(&sky_, static_cast<int>(row)),
                bottom = welkin_row_span(&sky_, static_cast<int>(row) + 1);
    const welkin_ring middle = welkin_ring_of_span(&sky_, sky_.grid.mapping, (top + bottom) / 2);
    const float *upper = nodes(row), *lower = nodes(row + 1);
    float* starts = tables_ + sky_.grid.column_cdf_at + row * columns_;
    for (size_t sector = 0; sector < kSectors; ++sector) {
      double sum = 0, east = 0, north = 0;
      for (size_t i = sector * patch_columns_; i < (sector + 1) * patch_columns_; ++i) {
        const double mass = (upper[i] + upper[i + 1] + lower[i] + lower[i + 1]) * column_[i].width;
        starts[i] = static_cast<float>(sum);
        sum += mass;
        east += mass * column_[i].sin;
        north += mass * column_[i].cos;
      }
      normalise(starts + sector * patch_columns_, patch_columns_, sum);
      float* groups = tables_ + welkin_group_cdf_at(&sky_, static_cast<int>(row), static_cast<int>(sector));
      for (size_t i = 0; i < static_cast<size_t>(sky_.grid.groups); ++i)
        groups[i] = starts[sector * patch_columns_ + i * WELKIN_GROUP];
      const double height = (bottom - top) / 4;
      strips_[row * kSectors + sector] = {
          sum * height,
          {east * height * middle.across, north * height * middle.across, sum * height * middle.z}};
    }
  }

  void sum_patch(size_t belt, size_t sector, double power) {
    float* starts = tables_ + sky_.grid.row_cdf_at + (sector * kBelts + belt) * patch_rows_;
    Mass patch;
    for (size_t i = 0; i < patch_rows_; ++i) {
      const Mass& strip = strips_[(belt * patch_rows_ + i) * kSectors + sector];
      starts[i] = static_cast<float>(patch.total);
      patch.total += strip.total;
      for (size_t axis = 0; axis < 3; ++axis) patch.moment[axis] += strip.moment[axis];
    }
    normalise(starts, patch_rows_, patch.total);

    float* out = tables_ + sky_.grid.patches_at + belt * kSectors + sector;
    out[WELKIN_PATCH_MASS] = static_cast<float>(patch.total / power);
    for (size_t axis = 0; axis < 3; ++axis) {
      patch.moment[axis] /= std::max(patch.total, 1e-300);
      out[WELKIN_PATCH_X + axis * kBelts * kSectors] = static_cast<float>(patch.moment[axis]);
    }
    // The RMS distance of the light from its centroid. The cells' own size is added, as they were taken as
    // points.
    const double cell =
        kPi / static_cast<double>(std::min(sky_.grid.cells_per_turn, sky_.grid.cells_per_span));
    out[WELKIN_PATCH_SPREAD] = static_cast<float>(
        kSpreadWeight * std::sqrt(std::max(1 - dot(patch.moment, patch.moment), 0.0) + cell * cell / 4));
    std::ranges::copy(
        std::array{out[WELKIN_PATCH_X], out[WELKIN_PATCH_Y], out[WELKIN_PATCH_Z], out[WELKIN_PATCH_SPREAD]},
        tables_ + sky_.grid.patches_at + WELKIN_PATCH_QUADS + 4 * (belt * kSectors + sector));
  }

  // How far a patch's weight reaches behind the surface, in spreads.
  static constexpr double kSpreadWeight = 0.9;

  const Sky& sky_;
  float* tables_;
  size_t patch_rows_, patch_columns_, rows_, columns_;
  std::vector<Column> column_;
  std::vector<Mass> strips_;  // each row's cells in each sector
};

}  // namespace

size_t grid_floats(const SkyGrid& grid) {
  const size_t rows = kBelts * static_cast<size_t>(grid.rows),
               columns = kSectors * static_cast<size_t>(grid.columns);
  return size_t{WELKIN_PATCHES_SIZE} + rows * kSectors * static_cast<size_t>(1 + groups_of(grid)) +
         rows * columns + (rows + 1) * (columns + 1);
}

void add_grid(Built& built, const RowOfNodes& luminance) {
  SkyGrid& grid = built.sky.grid;
  const int rows = WELKIN_BELTS * grid.rows, columns = WELKIN_SECTORS * grid.columns;
  grid.patches_at = built.tables.allocate(grid_floats(grid));
  grid.row_cdf_at = grid.patches_at + WELKIN_PATCHES_SIZE;
  grid.column_cdf_at = grid.row_cdf_at + rows * WELKIN_SECTORS;
  grid.groups = groups_of(grid);
  grid.group_cdf_at = grid.column_cdf_at + rows * columns;
  grid.nodes_at = grid.group_cdf_at + rows * WELKIN_SECTORS * grid.groups;

  GridBuilder builder(built);
  double power = builder.weigh(luminance);
  grid.power = static_cast<float>(power);
  // A black sky is sampled evenly, so that a host always has a valid pdf.
  if (power < 1e-30)
    power = builder.weigh([&](int /*row*/, float* nodes) { std::fill_n(nodes, columns + 1, 1.0F); });
  builder.finish(power);
}

void add_smooth_grid(Built& built, Detail detail) {
  SkyGrid& grid = built.sky.grid;
  grid.mapping = WELKIN_MAPPING_HORIZON;
  const bool fine = detail == Detail::kFine;
  constexpr float kHighSun = 0.9F;  // the sine of its elevation
  // Rows are furthest apart at the zenith, where a high sun has its peak.
  grid.rows = fine || built.sky.discs[0].direction[2] > kHighSun ? 12 : 4;
  grid.columns = fine ? 6 : 4;
  const int rows = WELKIN_BELTS * grid.rows, columns = WELKIN_SECTORS * grid.columns;
  // One side of a mirrored dome gives both.
  const int evaluated = (built.sky.mirrored ? columns / 2 : columns) + 1;
  grid.cells_per_span = static_cast<float>(rows);
  grid.cells_per_turn = static_cast<float>(columns);

  Directions nodes;
  for (int column = 0; column < evaluated; ++column)
    nodes.add_azimuth(welkin_column_turns(&built.sky, column));
  for (int row = 0; row <= rows; ++row)
    nodes.add_ring(welkin_ring_of_span(&built.sky, grid.mapping, welkin_row_span(&built.sky, row)));
  nodes.evaluate(built.ref());
  std::vector<float> luminance(nodes.size());
  float sum = 0;
  for (size_t i = 0; i < luminance.size(); ++i)
    sum += luminance[i] = welkin_luminance(welkin_at_least3(nodes.rgb(i), 0));
  // There may be light between two black nodes.
  const float least = 1e-5F * sum / static_cast<float>(luminance.size());
  add_grid(built, [&](int row, float* out) {
    const float* ring = luminance.data() + static_cast<std::ptrdiff_t>(row) * evaluated;
    for (int column = 0; column <= columns; ++column)
      out[column] = ring[column < evaluated ? column : columns - column] + least;
  });
}

}  // namespace welkin::core
