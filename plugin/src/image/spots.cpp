#include "image/spots.hpp"

#include "cpu/loops.hpp"
#include "kernels/image/display.h"
#include "numerics/angles.hpp"
#include "system/threads.hpp"

namespace welkin::core {
namespace {

using Spots = std::vector<const Spot*>;

// A rectangle of the image, in pixels.
struct Piece {
  double left, top, width, height;
};

// Where a piece lies on the sphere.
struct Footprint {
  welkin_vec3 centre;
  float half_width, half_height;  // upper bounds, as angles

  [[nodiscard]] float radius() const { return half_width + half_height; }
};

class SpotIntegrator {
 public:
  SpotIntegrator(const welkin_sky& sky, const SkyView& view, int part) : sky_(sky), view_(view), part_(part) {
    coarsest_ =
        sky.built->map ? 0.5F * WELKIN_PI / static_cast<float>(sky.data.light.environment.height) : 4.0F;
  }

  // Halves a block of whole pixels until single ones are left, and hands those that touch a spot to `found`.
  template <class Found>
  void find_pixels(const Piece& block, const Spots& spots, Found&& found) const {
    const Footprint print = footprint(block);
    const Spots near = touching(print, spots);
    if (near.empty()) return;
    if (block.width == 1 && block.height == 1) return found(block, near);
    const bool across = block.height == 1 || (block.width > 1 && print.half_width > print.half_height);
    for (const Piece& half : halves(block, across, std::floor((across ? block.width : block.height) / 2)))
      find_pixels(half, near, found);
  }

  [[nodiscard]] welkin_vec3 average(const Piece& pixel, const Spots& spots) const {
    Points points;
    gather(pixel, spots, points);
    points.flush(sky_, part_);
    const double scale = 1 / solid_angle(pixel);
    return narrowed({points.sum[0] * scale, points.sum[1] * scale, points.sum[2] * scale});
  }

 private:
  // Weighted directions, evaluated a batch at a time.
  struct Points {
    static constexpr size_t kBatch = 256;
    std::array<std::array<float, kBatch>, 6> planes;
    std::array<double, kBatch> weights;
    size_t count = 0;
    Vector3 sum{};

    void flush(const welkin_sky& sky, int part) {
      loops().radiance(sky.ref(), 0, count,
                       {part,
                        Colour::kRgbOfAnyGamut,
                        {planes[0].data(), planes[1].data(), planes[2].data()},
                        {planes[3].data(), planes[4].data(), planes[5].data()}});
      for (size_t i = 0; i < count; ++i) {
        for (size_t c = 0; c < 3; ++c) sum[c] += weights[i] * planes[3 + c][i];
      }
      count = 0;
    }
  };

  static std::array<Piece, 2> halves(const Piece& p, bool across, double size) {
    if (across) return {{{p.left, p.top, size, p.height}, {p.left + size, p.top, p.width - size, p.height}}};
    return {{{p.left, p.top, p.width, size}, {p.left, p.top + size, p.width, p.height - size}}};
  }

  [[nodiscard]] float u_of(const Piece& p, double t = 0.5) const {
    return static_cast<float>((p.left + t * p.width) / view_.width);
  }
  [[nodiscard]] float v_of(const Piece& p, double t = 0.5) const {
    return static_cast<float>((p.top + t * p.height) / view_.height);
  }

  [[nodiscard]] double weight(const Piece& p, double s, double t) const {
    return welkin_projection_jacobian(view_.projection, u_of(p, s), v_of(p, t)) * p.width * p.height;
  }

  // By the two-point Gauss rule, in units that weight() shares.
  [[nodiscard]] double solid_angle(const Piece& p) const {
    constexpr double kA = 0.2113248654, kB = 1 - kA;
    return (weight(p, kA, kA) + weight(p, kA, kB) + weight(p, kB, kA) + weight(p, kB, kB)) / 4;
  }

  // From the most that each projection stretches the image's two axes.
  [[nodiscard]] Footprint footprint(const Piece& p) const {
    const auto du = static_cast<float>(p.width / view_.width / 2),
               dv = static_cast<float>(p.height / view_.height / 2);
    float u = u_of(p), v = v_of(p);
    float along_u = 6, along_v = 6;
    if (view_.projection == WELKIN_VIEW_LATLONG) {
      along_u = 2 * WELKIN_PI * welkin_sin_quarter(std::min(0.5F * (std::min(v, 1 - v) + dv), 0.25F));
      along_v = WELKIN_PI;
    } else if (view_.projection == WELKIN_VIEW_CUBE) {
      const bool one_face =
          std::floor(p.top / view_.width) == std::ceil((p.top + p.height) / view_.width) - 1;
      along_u = 2;
      along_v = one_face ? 12 : 1e6F;
    } else if (view_.projection == WELKIN_VIEW_FISHEYE) {
      // The nearest point of the circle stands in for a centre outside it.
      const float inside = std::min(0.499999F / std::max(std::hypot(u - 0.5F, v - 0.5F), 1e-6F), 1.0F);
      u = 0.5F + (u - 0.5F) * inside;
      v = 0.5F + (v - 0.5F) * inside;
      along_u = along_v = WELKIN_PI;
    }
    return {welkin_unit(welkin_view_direction(&view_, u, v)), du * along_u, dv * along_v};
  }

  static bool touches(const Footprint& print, const Spot& spot) {
    const float reach = spot.radius + print.radius();
    return welkin_distance2(print.centre, spot.direction) <= reach * reach;
  }

  static Spots touching(const Footprint& print, const Spots& spots) {
    Spots near;
    std::ranges::copy_if(spots, std::back_inserter(near),
                         [&](const Spot* spot) { return touches(print, *spot); });
    return near;
  }

  void gather(const Piece& piece, const Spots& spots, Points& points) const {
    const Footprint print = footprint(piece);
    float detail = coarsest_;
    for (const Spot* spot : spots) detail = touches(print, *spot) ? std::min(detail, spot->detail) : detail;
    // A disc's rim is split finer, and even in a small pixel, so that it is smooth.
    const auto needs_finer_rim = [&](const Spot* spot) {
      const float from_rim =
          std::abs(std::sqrt(welkin_distance2(print.centre, spot->direction)) - spot->radius);
      return spot->has_rim && from_rim < print.radius() &&
             (print.radius() > spot->radius / 512 || piece.width * piece.height > 0.1);
    };
    if (print.radius() > detail || std::ranges::any_of(spots, needs_finer_rim)) {
      const bool across = print.half_width > print.half_height;
      for (const Piece& half : halves(piece, across, (across ? piece.width : piece.height) / 2))
        gather(half, spots, points);
      return;
    }
    const welkin_vec3 direction = welkin_view_direction(&view_, u_of(piece), v_of(piece));
    points.planes[0][points.count] = direction.x;
    points.planes[1][points.count] = direction.y;
    points.planes[2][points.count] = direction.z;
    points.weights[points.count] = weight(piece, 0.5, 0.5);
    if (++points.count == Points::kBatch) points.flush(sky_, part_);
  }

  const welkin_sky& sky_;
  const SkyView& view_;
  int part_;
  float coarsest_;  // the detail away from all spots
};

}  // namespace

void average_near_spots(const welkin_sky& sky, const SkyView& view, Rows rows, const std::vector<Spot>& spots,
                        int part, float* rgba) {
  const SpotIntegrator integrator(sky, view, part);
  Spots all;
  for (const Spot& spot : spots) all.push_back(&spot);
  std::vector<std::pair<Piece, Spots>> pixels;
  integrator.find_pixels({0, 1.0 * rows.first, 1.0 * view.width, 1.0 * (rows.end - rows.first)}, all,
                         [&](const Piece& pixel, const Spots& near) { pixels.emplace_back(pixel, near); });
  parallel_ranges(pixels.size(), 4, [&](size_t first, size_t end) {
    for (size_t i = first; i < end; ++i) {
      const auto& [pixel, near] = pixels[i];
      float* out = rgba + 4 * static_cast<size_t>((pixel.top - rows.first) * view.width + pixel.left);
      const welkin_vec3 mean = welkin_exposed(&view, integrator.average(pixel, near));
      store(widened(part == WELKIN_SUN ? mean + welkin_load3(out) : mean), out);
    }
  });
}

}  // namespace welkin::core
