#include "skylight.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace welkin::hosts {
namespace {

// The table's normals are even steps of the angle from +Z, and of the angle around it from -pi to pi. Both
// ends of each range are nodes.
constexpr size_t kRows = 33, kColumns = 65;
constexpr float kPi = std::numbers::pi_v<float>, kStep = kPi / (kRows - 1);

// The sky as lamps, drawn by its own sampler from a Fibonacci lattice, so that a map's sun is among them.
std::vector<Sample> lamps_of(const Light& light) {
  constexpr int kCount = 4181, kStride = 2584;
  std::vector<Sample> lamps;
  for (int i = 0; i < kCount; ++i) {
    Sample lamp = light.sample((static_cast<float>(i) + 0.5F) / kCount,
                               (static_cast<float>(i * kStride % kCount) + 0.5F) / kCount, {}, WELKIN_SKY);
    if (lamp.pdf == 0) continue;
    for (float& channel : lamp.radiance) channel /= lamp.pdf * kCount;
    lamps.push_back(lamp);
  }
  return lamps;
}

std::vector<Vec3> tabulate(const Light& light) {
  const std::vector<Sample> lamps = lamps_of(light);
  std::vector<Vec3> table(kRows * kColumns);
  for (size_t row = 0; row < kRows; ++row) {
    for (size_t column = 0; column < kColumns; ++column) {
      const float polar = static_cast<float>(row) * kStep, around = static_cast<float>(column) * kStep - kPi;
      const Vec3 normal{std::sin(polar) * std::cos(around), std::sin(polar) * std::sin(around),
                        std::cos(polar)};
      Vec3 sum{};
      for (const auto& [direction, irradiance, pdf] : lamps) {
        const float cosine =
            std::max(std::inner_product(normal.begin(), normal.end(), direction.begin(), 0.0F), 0.0F);
        for (size_t c = 0; c < 3; ++c) sum[c] += cosine * irradiance[c];
      }
      table[row * kColumns + column] = sum;
    }
  }
  return table;
}

}  // namespace

Vec3 Skylight::on(const Vec3& normal) const {
  std::call_once(tabulated_, [this] { table_ = tabulate(light_); });
  const float y = std::atan2(std::hypot(normal[0], normal[1]), normal[2]) / kStep,
              x = (std::atan2(normal[1], normal[0]) + kPi) / kStep;
  if (std::isnan(x + y)) return {};
  const size_t row = std::min(static_cast<size_t>(y), kRows - 2),
               column = std::min(static_cast<size_t>(x), kColumns - 2);
  Vec3 rgb{};
  for (size_t c = 0; c < 3; ++c) {
    const auto along = [&](size_t at) {
      return std::lerp(table_[at][c], table_[at + 1][c], x - static_cast<float>(column));
    };
    rgb[c] = std::lerp(along(row * kColumns + column), along((row + 1) * kColumns + column),
                       y - static_cast<float>(row));
  }
  return rgb;
}

}  // namespace welkin::hosts
