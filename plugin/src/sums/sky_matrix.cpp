#include "sums/sky_matrix.hpp"

#include <numeric>

#include "cpu/loops.hpp"
#include "numerics/angles.hpp"
#include "spectra/colour_space.hpp"
#include "system/threads.hpp"

namespace welkin::core {

SkyMatrix::SkyMatrix(const welkin_params& params, const welkin_period* period, Quantity quantity,
                     int subdivisions, int parts)
    : steps_(steps_of(params, period, quantity)),
      quantity_(quantity),
      parts_(parts),
      points_across_(subdivisions == 1  ? 3
                     : subdivisions < 4 ? 2
                                        : 1) {
  const double height = kPi / 2 / (7 * subdivisions + 0.5);
  size_t row = 1;
  for (const int patches : {30, 30, 24, 24, 18, 12, 6}) {
    for (int i = 0; i < subdivisions; ++i) {
      const double bottom = height * static_cast<double>(rings_.size());
      row +=
          rings_.emplace_back(Ring{row, static_cast<size_t>(patches * subdivisions), bottom, bottom + height})
              .patches;
    }
  }
  rings_.push_back({row, 1, kPi / 2 - height / 2, kPi / 2});
  if (points_across_ > 1) normalise_to_patches();

  for (const Step& step : steps_.lit) {
    if ((parts & WELKIN_SUN) && step.direct[1] > 0) share_out_sun(step);
  }
  std::ranges::stable_sort(suns_, {}, &SunShare::row);
}

double SkyMatrix::Ring::solid_angle() const {
  return 2 * kPi / static_cast<double>(patches) * (std::sin(top) - std::sin(bottom));
}

welkin_vec3 SkyMatrix::in_units(welkin_vec3 rgb) const {
  return quantity_ == Quantity::kSolar ? welkin_v3(rgb.y, rgb.y, rgb.y) : radiance_units(rgb);
}

// Among the four nearest patches, so that the light's centre stays where the sun is.
void SkyMatrix::share_out_sun(const Step& step) {
  const double y = std::clamp(step.sun_elevation / rings_[0].top - 0.5, 0.0,
                              static_cast<double>(rings_.size()) - 1.000001);
  for (const size_t upper : {0U, 1U}) {
    const Ring& ring = rings_[static_cast<size_t>(y) + upper];
    const auto patches = static_cast<double>(ring.patches);
    const double x = wrapped_degrees(degrees(step.sun_azimuth)) / 360 * patches;

    for (const size_t right : {0U, 1U}) {
      const double share = (1 - std::abs(y - std::floor(y) - static_cast<double>(upper))) *
                           (1 - std::abs(x - std::floor(x) - static_cast<double>(right)));
      suns_.push_back({ring.first_row + (static_cast<size_t>(x) + right) % ring.patches, step.column,
                       in_units(narrowed(step.direct)) * static_cast<float>(share / ring.solid_angle())});
    }
  }
}

const SkyMatrix::Ring& SkyMatrix::ring_of(size_t row) const {
  return *(std::ranges::upper_bound(rings_, row, {}, &Ring::first_row) - 1);
}

template <class Take>
void SkyMatrix::each_sky(size_t first_row, size_t count, std::span<const Step> steps, Take&& take) const {
  // Each patch's points cut it into parts of equal solid angle.
  const size_t points = points_across_ * points_across_, size = count * points;
  std::vector<float> planes(6 * size);
  const auto fraction = [&](size_t i) {
    return (static_cast<double>(i % points_across_) + 0.5) / static_cast<double>(points_across_);
  };
  for (size_t i = 0; i < size; ++i) {
    const size_t point = i / count, row = std::max<size_t>(first_row + i % count, 1);
    const Ring& ring = ring_of(row);
    const double z = ring.patches * points == 1
                         ? 1
                         : std::lerp(std::sin(ring.bottom), std::sin(ring.top), fraction(point));
    const double azimuth =
        2 * kPi * (static_cast<double>(row - ring.first_row) - 0.5 + fraction(point / points_across_)) /
        static_cast<double>(ring.patches);
    planes[i] = static_cast<float>(std::sqrt(1 - z * z) * std::sin(azimuth));
    planes[size + i] = static_cast<float>(std::sqrt(1 - z * z) * std::cos(azimuth));
    planes[2 * size + i] = static_cast<float>(z);
  }
  float *r = &planes[3 * size], *g = r + size, *b = g + size;
  const RadianceBatch batch{
      WELKIN_SKY, Colour::kRgb, {planes.data(), &planes[size], &planes[2 * size]}, {r, g, b}};
  for (const Step& step : steps) {
    loops().radiance({&step.sky, nullptr}, 0, size, batch);
    for (size_t point = 1; point < points; ++point) {
      for (float* channel : {r, g, b})
        std::transform(channel, channel + count, channel + point * count, channel, std::plus());
    }
    take(step, batch.colours);
  }
}

// Over coarse patches a sky's light on the ground comes out a few percent wrong, unless it is scaled to them.
void SkyMatrix::normalise_to_patches() {
  std::vector<float> weights;
  for (size_t row = 1; row < rows(); ++row) {
    const Ring& ring = ring_of(row);
    weights.push_back(static_cast<float>(ring.solid_angle() * std::sin((ring.bottom + ring.top) / 2)));
  }
  parallel_ranges(steps_.lit.size(), 256, [&](size_t first, size_t end) {
    each_sky(1, weights.size(), std::span(steps_.lit).subspan(first, end - first),
             [&](const Step& step, welkin_out3 sums) {
               const auto sum = [&](const float* channel) {
                 return std::transform_reduce(weights.begin(), weights.end(), channel, 0.0F);
               };
               const float found = welkin_luminance({sum(sums.x), sum(sums.y), sum(sums.z)});
               steps_.lit[first++].sky.light.physical.zenith_Y *=
                   static_cast<float>(step.diffuse) / (found + WELKIN_TINY);
             });
  });
}

void SkyMatrix::fill_sky(size_t first_row, size_t count, float* rgb) const {
  each_sky(first_row, count, steps_.lit, [&](const Step& step, welkin_out3 sums) {
    for (size_t i = 0; i < count; ++i) {
      const welkin_vec3 radiance = in_units({sums.x[i], sums.y[i], sums.z[i]});
      sums.x[i] = radiance.x;
      sums.y[i] = radiance.y;
      sums.z[i] = radiance.z;
    }
    for (size_t i = 0; i < count; ++i)
      std::ranges::copy(std::array{sums.x[i], sums.y[i], sums.z[i]}, rgb + 3 * (i * columns() + step.column));
    if (first_row == 0) store(widened(in_units(narrowed(step.ground))), rgb + 3 * step.column);
  });
}

void SkyMatrix::fill(size_t first_row, size_t count, float* rgb) const {
  if (parts_ & WELKIN_SKY) {
    fill_sky(first_row, count, rgb);
  } else {
    std::fill_n(rgb, 3 * count * columns(), 0.0F);
  }
  for (auto sun = std::ranges::lower_bound(suns_, first_row, {}, &SunShare::row);
       sun != suns_.end() && sun->row < first_row + count; ++sun) {
    float* out = rgb + 3 * ((sun->row - first_row) * columns() + sun->column);
    store(widened(welkin_load3(out) + sun->radiance), out);
  }
}

}  // namespace welkin::core
