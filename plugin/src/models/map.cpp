#include "models/map.hpp"

#include <atomic>
#include <format>

#include "cpu/threads.hpp"
#include "numerics/angles.hpp"
#include "welkin/error.hpp"

namespace welkin::core {
namespace {

// Anything larger would overflow once multiplied by a gain and an exposure.
constexpr float kLargestValue = 1e18F;

struct RowSummary {
  Vector3 mean{};
  float brightest = 0;
  size_t repaired = 0;
};

RowSummary copy_row(const float* from, float* to, size_t width) {
  RowSummary row;
  for (size_t i = 0; i < 3 * width; i += 3) {
    bool sound = true;
    for (size_t c = 0; c < 3; ++c) {
      const bool valid = from[i + c] >= 0 && from[i + c] <= kLargestValue;
      to[i + c] = valid ? from[i + c] : 0.0F;
      row.mean[c] += to[i + c];
      sound &= valid;
    }
    row.repaired += sound ? 0 : 1;
    row.brightest = std::max(row.brightest, welkin_luminance(welkin_load3(to + i)));
  }
  for (double& channel : row.mean) channel /= static_cast<double>(width);
  return row;
}

void find_bright_texels(Map& map, const std::vector<RowSummary>& rows) {
  const auto weight = [&](size_t row) {
    return std::sin(kPi * (static_cast<double>(row) + 0.5) / map.height);
  };
  double total = 0;
  for (size_t row = 0; row < rows.size(); ++row)
    total += static_cast<double>(welkin_luminance(narrowed(rows[row].mean))) * map.width * weight(row);
  for (size_t row = 0; row < rows.size(); ++row) {
    const double threshold = 1e-3 * total / weight(row);
    const float* texel = map.rgb.data() + 3 * row * static_cast<size_t>(map.width);
    for (int column = 0; column < map.width && rows[row].brightest > threshold; ++column, texel += 3) {
      if (welkin_luminance(welkin_load3(texel)) > threshold)
        map.bright_texels.push_back({column, static_cast<int>(row)});
    }
  }
}

}  // namespace

void check_map_size(long long width, long long height) {
  if (width < 1 || height < 1 || width > WELKIN_MAX_IMAGE_WIDTH || height > WELKIN_MAX_IMAGE_WIDTH ||
      width * height > WELKIN_MAX_MAP_TEXELS) {
    throw Error(
        std::format("a map must have from 1 to {} texels a side and at most 16384 x 8192 in all, not {} x {}",
                    WELKIN_MAX_IMAGE_WIDTH, width, height));
  }
}

std::shared_ptr<const Map> make_map(int width, int height, const float* rgb) {
  check_map_size(width, height);
  static std::atomic<unsigned> last_id;
  auto map = std::make_shared<Map>();
  map->width = width;
  map->height = height;
  map->id = ++last_id;
  const auto columns = static_cast<size_t>(width);
  std::vector<RowSummary> rows(static_cast<size_t>(height));
  map->rgb.resize(3 * columns * rows.size());
  parallel_ranges(rows.size(), 1 + 32768 / columns, [&](size_t first, size_t end) {
    for (size_t row = first; row < end; ++row)
      rows[row] = copy_row(rgb + 3 * columns * row, map->rgb.data() + 3 * columns * row, columns);
  });
  for (const RowSummary& row : rows) {
    map->row_means.push_back(row.mean);
    map->repaired += row.repaired;
  }
  find_bright_texels(*map, rows);
  return map;
}

}  // namespace welkin::core
