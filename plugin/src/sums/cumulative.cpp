#include "sums/cumulative.hpp"

#include <numeric>

#include "models/directions.hpp"
#include "sums/steps.hpp"
#include "system/threads.hpp"

namespace welkin::core {
namespace {

// The upper half of a lat-long image.
class Dome {
 public:
  explicit Dome(size_t width) : columns(width), rows(width / 4), values(columns * rows) {}

  [[nodiscard]] double zenith_angle(double row) const { return kPi / 2 * row / static_cast<double>(rows); }
  [[nodiscard]] double solid_angle(size_t row) const {
    const auto top = static_cast<double>(row);
    return 2 * kPi / static_cast<double>(columns) *
           (std::cos(zenith_angle(top)) - std::cos(zenith_angle(top + 1)));
  }

  // Calls visit(row, texel, share) for the four texels around a point, given as fractions of the image.
  template <class Visit>
  void around(double u, double v, Visit&& visit) const {
    const double x = (u - std::floor(u) + 1) * static_cast<double>(columns) - 0.5;
    const double y =
        std::clamp(v * static_cast<double>(rows) - 0.5, 0.0, static_cast<double>(rows) - 1.000001);
    const auto left = static_cast<size_t>(x), upper = static_cast<size_t>(y);
    const double tx = x - std::floor(x), ty = y - std::floor(y);
    for (const auto& [row, share] : {std::pair{upper, 1 - ty}, {upper + 1, ty}}) {
      visit(row, row * columns + left % columns, share * (1 - tx));
      visit(row, row * columns + (left + 1) % columns, share * tx);
    }
  }

  [[nodiscard]] double irradiance() const {
    double sum = 0;
    for (size_t row = 0; row < rows; ++row) {
      const auto first = values.begin() + static_cast<std::ptrdiff_t>(row * columns);
      sum += std::reduce(first, first + static_cast<std::ptrdiff_t>(columns)) * solid_angle(row) *
             std::cos(zenith_angle(static_cast<double>(row) + 0.5));
    }
    return sum;
  }

  size_t columns, rows;
  std::vector<double> values;
};

double centre(size_t index, size_t count) {
  return (static_cast<double>(index) + 0.5) / static_cast<double>(count);
}

Dome sum_of_skies(const std::vector<Step>& steps, size_t width) {
  Dome dome(width);
  parallel_ranges(dome.rows, 1, [&](size_t first, size_t end) {
    for (size_t row = first; row < end; ++row) {
      Directions ring;
      for (size_t i = 0; i < width; ++i) ring.add_azimuth(static_cast<float>(centre(i, width)));
      const double angle = kPi / 2 * centre(row, dome.rows);
      ring.add_ring({static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle))});
      double* sums = &dome.values[row * width];
      for (const Step& step : steps) {
        ring.evaluate({&step.sky, nullptr});
        for (size_t i = 0; i < width; ++i) sums[i] += step.hours * ring.rgb(i).y;
      }
    }
  });
  return dome;
}

// The more skies are summed the smoother the sum, so the coarser the grid that it is taken on.
void add_skies(const std::vector<Step>& steps, Dome& dome) {
  const auto affordable = static_cast<size_t>(std::sqrt(3e8 / static_cast<double>(steps.size() + 1)));
  const Dome coarse =
      sum_of_skies(steps, std::min(dome.columns, std::max<size_t>(affordable / 16 * 16, 128)));
  parallel_ranges(dome.values.size(), 4096, [&](size_t first, size_t end) {
    for (size_t i = first; i < end; ++i) {
      coarse.around(centre(i % dome.columns, dome.columns), centre(i / dome.columns, dome.rows),
                    [&](size_t /*row*/, size_t texel, double share) {
                      dome.values[i] += share * coarse.values[texel];
                    });
    }
  });
  double diffuse = 0;
  for (const Step& step : steps) diffuse += step.hours * step.diffuse;
  const double scale = diffuse / std::max(dome.irradiance(), 1e-300);
  for (double& value : dome.values) value *= scale;
}

// Each disc as a spiral of points, about four to a texel.
void add_suns(const std::vector<Step>& steps, Dome& dome) {
  std::vector<double> per_steradian(dome.rows);
  for (size_t row = 0; row < dome.rows; ++row) per_steradian[row] = 1 / dome.solid_angle(row);
  for (const Step& step : steps) {
    if (step.direct[1] == 0) continue;
    const double radius =
        std::min(step.sun_radius, step.sun_elevation);  // so that all of it is above the horizon
    const double texels = radius / dome.zenith_angle(1), sin_e = std::sin(step.sun_elevation),
                 cos_e = std::cos(step.sun_elevation);
    const int points = static_cast<int>(std::min(12 * texels * texels, 1024.0)) + 1;
    for (int i = 0; i < points; ++i) {
      const double r = radius * std::sqrt(1.0 * i / points), turn = 2.39996323 * i;
      const double right = r * std::cos(turn), over = r * std::sin(turn), forward = cos_e - over * sin_e;
      const double zenith_angle = std::atan2(std::hypot(right, forward), sin_e + over * cos_e);
      dome.around((step.sun_azimuth + std::atan2(right, forward)) / (2 * kPi), zenith_angle / (kPi / 2),
                  [&](size_t row, size_t texel, double share) {
                    dome.values[texel] += share * step.hours * step.direct[1] / points * per_steradian[row];
                  });
    }
  }
}

}  // namespace

RawFloats cumulative_sky(const welkin_params& params, const welkin_period* period, int width, int parts) {
  const std::vector<Step> steps = steps_of(params, period, Quantity::kSolar).lit;
  Dome dome(static_cast<size_t>(width));
  double ground = 0;
  if (parts & WELKIN_SKY) {
    add_skies(steps, dome);
    for (const Step& step : steps) ground += step.hours * step.ground[1];
  }
  if (parts & WELKIN_SUN) add_suns(steps, dome);
  RawFloats rgb(6 * dome.values.size());
  for (size_t i = 0; i < rgb.size(); ++i)
    rgb[i] = static_cast<float>(i < rgb.size() / 2 ? dome.values[i / 3] : ground);
  return rgb;
}

}  // namespace welkin::core
