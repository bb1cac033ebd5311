#include "sky/map.hpp"

#include <format>

#include "numerics/angles.hpp"
#include "system/ids.hpp"
#include "system/threads.hpp"
#include "welkin/error.hpp"

namespace welkin::core {
namespace {

// Anything larger would overflow once multiplied by a gain of up to 1e9 and an exposure.
constexpr double kLargestValue = 1e18, kLargestGain = 1e9;
constexpr float kLargestHalf = 65504;

struct RowSummary {
  Vector3 mean{};
  float brightest = 0;
  float largest_finite = 0;  // of the values as they came
  size_t invalid = 0, out_of_gamut = 0;
  bool overflowed = false;
};

// Turns a file's numbers into light.
struct RowCopier {
  float limit;  // more counts as infinite
  float for_infinity;
  std::optional<std::array<float, 9>> to_rec709;

  RowSummary operator()(const float* from, float* to, size_t width) const {
    RowSummary row;
    for (size_t i = 0; i < 3 * width; i += 3) {
      bool sound = true;
      for (size_t c = 0; c < 3; ++c) {
        const float value = from[i + c];
        // Before the conversion, which would spread a NaN or an infinity to the other channels.
        const bool finite = std::abs(value) <= limit;
        to[i + c] = finite ? value : value > 0 ? for_infinity : 0.0F;
        row.largest_finite = std::max(row.largest_finite, finite ? value : 0.0F);
        row.overflowed |= value > limit;
        sound &= finite && value >= 0;
      }
      if (to_rec709) {
        const welkin_vec3 rgb = welkin_transform(to_rec709->data(), welkin_load3(to + i));
        // The rounding of a pure primary is not worth a word.
        const auto [least, most] = std::minmax({rgb.x, rgb.y, rgb.z});
        row.out_of_gamut += sound && least < -0.02F * most ? 1 : 0;
        store(widened(rgb), to + i);
      }
      for (size_t c = 0; c < 3; ++c) row.mean[c] += to[i + c] = std::max(to[i + c], 0.0F);
      row.invalid += sound ? 0 : 1;
      row.brightest = std::max(row.brightest, welkin_luminance(welkin_load3(to + i)));
    }
    for (double& channel : row.mean) channel /= static_cast<double>(width);
    return row;
  }
};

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

std::shared_ptr<const Map> make_map(int width, int height, const float* rgb, const TexelMeaning& meaning) {
  check_map_size(width, height);
  auto map = std::make_shared<Map>();
  map->width = width;
  map->height = height;
  map->id = static_cast<unsigned>(fresh_id());
  const auto columns = static_cast<size_t>(width);
  std::vector<RowSummary> rows(static_cast<size_t>(height));
  map->rgb.resize(3 * columns * rows.size());
  map->luminance = meaning.luminance;
  RowCopier copier{
      static_cast<float>(kLargestValue / std::max(meaning.luminance / kLargestGain, 1.0)), 0, {}};
  if (meaning.to_rec709) store(*meaning.to_rec709, copier.to_rec709.emplace().data());
  const auto copy_row = [&](size_t row) {
    rows[row] = copier(rgb + 3 * columns * row, map->rgb.data() + 3 * columns * row, columns);
  };
  parallel_ranges(rows.size(), 1 + 32768 / columns, [&](size_t first, size_t end) {
    for (size_t row = first; row < end; ++row) copy_row(row);
  });
  // An infinite texel is a sun that overflowed a half float, so it is no dimmer than that or than any other.
  copier.for_infinity =
      std::max(kLargestHalf, std::ranges::max(rows, {}, &RowSummary::largest_finite).largest_finite);
  for (size_t row = 0; row < rows.size(); ++row) {
    if (rows[row].overflowed) {
      copy_row(row);
      map->repairs.for_infinity = copier.for_infinity;
    }
    map->row_means.push_back(rows[row].mean);
    map->repairs.invalid += rows[row].invalid;
    map->repairs.out_of_gamut += rows[row].out_of_gamut;
  }
  find_bright_texels(*map, rows);
  return map;
}

}  // namespace welkin::core
