#include "image/map_rows.hpp"

#include <numeric>

#include "image/spots.hpp"
#include "kernels/disc/disc.h"
#include "kernels/image/projection.h"
#include "numerics/angles.hpp"
#include "sky/map.hpp"
#include "system/threads.hpp"

namespace welkin::core {
namespace {

// The points along each side of a pixel that a map is averaged over.
struct Oversampling {
  int across = 1, down = 1;
  // A whole number of points to each texel sums the filter exactly, whatever the shift.
  bool exact = false;
};

Oversampling oversampling(const EnvironmentLight& map, const SkyView& view) {
  const auto enough = [](double texels_per_pixel) {
    return std::max(static_cast<int>(std::ceil(2 * texels_per_pixel)), 1);
  };
  if (view.projection == WELKIN_VIEW_LATLONG) {
    const Oversampling exact{map.width / std::gcd(map.width, view.width),
                             map.height / std::gcd(map.height, view.height), true};
    const Oversampling dense{enough(1.0 * map.width / view.width), enough(1.0 * map.height / view.height)};
    return exact.across <= dense.across && exact.down <= dense.down ? exact : dense;
  }
  const double view_spans = view.projection == WELKIN_VIEW_CUBE      ? 2 / kPi
                            : view.projection == WELKIN_VIEW_FISHEYE ? 1
                                                                     : 1.5;  // half turns
  const int points = enough(view_spans * std::max(map.width / 2, map.height) / view.width);
  return {points, points};
}

// Averages by solid angle, a few rows of points at a time.
void draw_averaged(const welkin_sky& sky, welkin_device& device, const SkyView& view, Rows rows,
                   Oversampling points, float* rgba) {
  SkyView fine = view;
  fine.width *= points.across;
  fine.height *= points.down;
  fine.u_per_pixel = 1 / static_cast<float>(fine.width);
  fine.v_per_pixel = 1 / static_cast<float>(fine.height);
  const auto width = static_cast<size_t>(view.width), fine_width = static_cast<size_t>(fine.width),
             across = static_cast<size_t>(points.across);
  const size_t pixels = width * static_cast<size_t>(rows.end - rows.first);
  std::fill_n(rgba, 4 * pixels, 0.0F);
  const int step = std::max((1 << 19) / fine.width, 1), end = rows.end * points.down;
  RawFloats drawn(4 * fine_width * static_cast<size_t>(step));
  for (int top = rows.first * points.down; top < end; top += step) {
    const int bottom = std::min(top + step, end);
    device.draw(sky, fine, {top, bottom}, drawn.data());
    parallel_ranges(width, 1 + 256 / across, [&](size_t first, size_t last) {
      for (int y = top; y < bottom; ++y) {
        const float v = (static_cast<float>(y) + 0.5F) * fine.v_per_pixel;
        const float* in = drawn.data() + 4 * fine_width * static_cast<size_t>(y - top);
        float* out = rgba + 4 * width * static_cast<size_t>(y / points.down - rows.first);
        for (size_t x = first; x < last; ++x) {
          std::array<float, 4> sum{};
          for (size_t i = x * across; i < (x + 1) * across; ++i) {
            const float weight = welkin_projection_jacobian(
                view.projection, (static_cast<float>(i) + 0.5F) * fine.u_per_pixel, v);
            for (size_t c = 0; c < 4; ++c) sum[c] += weight * in[4 * i + c];
          }
          for (size_t c = 0; c < 4; ++c) out[4 * x + c] += sum[c];
        }
      }
    });
  }
  // Alpha has summed the weights.
  for (size_t i = 0; i < 4 * pixels; ++i) rgba[i] /= rgba[i | 3];
}

std::vector<Spot> bright_spots(const welkin_sky& sky) {
  const Map& map = *sky.built->map;
  const auto width = static_cast<float>(map.width), height = static_cast<float>(map.height);
  std::vector<Spot> spots;
  for (const Map::Texel& texel : map.bright_texels) {
    const float v = std::clamp(
        (static_cast<float>(texel.row) + 0.5F) / height - sky.data.light.environment.shift_v, 0.0F, 1.0F);
    const welkin_vec3 direction =
        welkin_direction_at(v / 2, (static_cast<float>(texel.column) + 0.5F) / width);
    const float reach = std::hypot(2 * WELKIN_PI / width, WELKIN_PI / height);
    spots.push_back({welkin_transform_back(sky.data.sky_from_world, direction), reach, reach / 12, false});
  }
  return spots;
}

std::vector<Spot> disc_spots(const Sky& sky, int parts) {
  std::vector<Spot> spots;
  for (int i = 0; i < sky.disc_count; ++i) {
    const SkyDisc& disc = sky.discs[i];
    if (!(parts & welkin_disc_part(i)) || disc.illuminance <= 0) continue;
    // A setting disc shows only a sliver, which needs finer points.
    const float radius = std::sqrt(disc.chord2), shown = static_cast<float>(disc.rows - 1) / disc.rows_per_z;
    const float detail = disc.lowest_z > sky.horizon_z + 1e-7F
                             ? radius / 48
                             : std::clamp(shown / 256, radius / 1024, radius / 48);
    spots.push_back({welkin_load3(disc.direction), radius, detail, true});
  }
  return spots;
}

}  // namespace

void draw_map_rows(const welkin_sky& sky, welkin_device& device, const SkyView& view, Rows rows,
                   float* rgba) {
  if (view.projection == WELKIN_VIEW_PERSPECTIVE) return device.draw(sky, view, rows, rgba);
  if (sky.built->map && (view.parts & WELKIN_SKY)) {
    const Oversampling points = oversampling(sky.data.light.environment, view);
    if (points.across * points.down == 1) {
      device.draw(sky, view, rows, rgba);
    } else {
      draw_averaged(sky, device, view, rows, points, rgba);
    }
    if (!points.exact) average_near_spots(sky, view, rows, bright_spots(sky), WELKIN_SKY, rgba);
  } else {
    // A computed dome is smooth, and is taken at pixel centres.
    SkyView dome = view;
    dome.parts &= WELKIN_SKY;
    device.draw(sky, dome, rows, rgba);
  }
  // The sky's discs come first, since their pixels are drawn anew and the sun's are added.
  for (const int part : {WELKIN_SKY, WELKIN_SUN}) {
    const std::vector<Spot> discs = disc_spots(sky.data, part & view.parts);
    if (!discs.empty()) average_near_spots(sky, view, rows, discs, part, rgba);
  }
}

}  // namespace welkin::core
