// Paths run from the observer. Each ray is cut into short pieces of even density; one piece, drawn from those
// in sunlight, adds the sun's light, and the path goes on from another, or from the ground.
#include "atmosphere/monte_carlo.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <random>
#include <vector>

namespace welkin::test {
namespace {

constexpr double kPi = std::numbers::pi, kRadius = 6360, kTop = kRadius + 128;
constexpr int kPieces = 96, kSunPieces = 64;

struct Vector {
  double x, y, z;
  Vector operator+(const Vector& b) const { return {x + b.x, y + b.y, z + b.z}; }
  Vector operator*(double s) const { return {x * s, y * s, z * s}; }
};

double dot(const Vector& a, const Vector& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
Vector cross(const Vector& a, const Vector& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
Vector unit(const Vector& v) { return v * (1 / std::sqrt(dot(v, v))); }

Vector direction_at(double elevation, double azimuth) {
  const double e = elevation * kPi / 180, a = azimuth * kPi / 180;
  return {std::cos(e) * std::sin(a), std::cos(e) * std::cos(a), std::sin(e)};
}

double henyey_greenstein(double g, double cosine) {
  return (1 - g * g) / (4 * kPi * std::pow(1 + g * g - 2 * g * cosine, 1.5));
}

struct Ray {
  Vector origin, direction;

  [[nodiscard]] Vector at(double distance) const { return origin + direction * distance; }
  [[nodiscard]] double nearest() const { return -dot(origin, direction); }
  // The square of half the chord that the ray's line cuts from a sphere.
  [[nodiscard]] double half_chord2(double radius) const {
    return radius * radius - dot(origin, origin) + nearest() * nearest();
  }
  [[nodiscard]] bool hits_ground() const { return nearest() > 0 && half_chord2(kRadius) > 0; }

  // Calls visit(from, to) for each piece. They are shortest where the ray is lowest.
  template <class Visit>
  void each_piece(int count, Visit&& visit) const {
    const double length = std::max(hits_ground() ? nearest() - std::sqrt(half_chord2(kRadius))
                                                 : nearest() + std::sqrt(half_chord2(kTop)),
                                   0.0);
    const double lowest = std::clamp(nearest(), 0.0, length);
    const double first = -std::sqrt(lowest), last = std::sqrt(length - lowest);
    double from = 0;
    for (int i = 1; i <= count; ++i) {
      const double w = std::lerp(first, last, static_cast<double>(i) / count), to = lowest + w * std::abs(w);
      visit(from, to);
      from = to;
    }
  }
};

// The US Standard Atmosphere (Anderson et al. 1986): km, and molecules of air and of ozone in a cubic
// centimetre.
constexpr std::array<std::array<double, 3>, 23> kStandard{{
    {0, 2.546e19, 6.778e11},  {2, 2.092e19, 6.778e11},  {4, 1.703e19, 5.771e11},  {6, 1.372e19, 5.646e11},
    {8, 1.093e19, 6.527e11},  {11, 7.584e18, 1.631e12}, {12, 6.484e18, 2.008e12}, {15, 4.048e18, 2.635e12},
    {18, 2.528e18, 4.015e12}, {20, 1.848e18, 4.769e12}, {23, 1.143e18, 4.768e12}, {25, 8.331e17, 4.267e12},
    {30, 3.828e17, 2.510e12}, {35, 1.760e17, 1.380e12}, {40, 8.304e16, 6.066e11}, {45, 4.087e16, 2.147e11},
    {50, 2.135e16, 6.622e10}, {60, 6.422e15, 7.069e9},  {70, 1.722e15, 5.169e8},  {80, 3.829e14, 1.150e8},
    {90, 7.131e13, 4.995e7},  {100, 1.188e13, 4.756e6}, {120, 5.110e11, 255.7},
}};

// The shares of the vertical columns that lie in one km, every 10 m.
class Profiles {
 public:
  struct Shares {
    double air, aerosol, ozone;
  };

  explicit Profiles(const Scene& scene) {
    Shares columns{};
    for (size_t i = 0; i < shares_.size(); ++i) {
      shares_[i] = unscaled(scene, static_cast<double>(i) * kStep);
      const double width = i == 0 ? kStep / 2 : kStep;
      columns = {columns.air + shares_[i].air * width, 0, columns.ozone + shares_[i].ozone * width};
    }
    for (Shares& shares : shares_)
      shares = {shares.air / columns.air, shares.aerosol, shares.ozone / columns.ozone};
  }

  [[nodiscard]] Shares at(double height) const {
    const double x = std::clamp(height / kStep, 0.0, static_cast<double>(shares_.size() - 2)),
                 t = x - std::floor(x);
    const Shares &a = shares_[static_cast<size_t>(x)], &b = shares_[static_cast<size_t>(x) + 1];
    return {a.air + (b.air - a.air) * t, a.aerosol + (b.aerosol - a.aerosol) * t,
            a.ozone + (b.ozone - a.ozone) * t};
  }

 private:
  static Shares unscaled(const Scene& scene, double height) {
    const double high = scene.stratospheric / std::max(scene.aerosol, 1e-30);
    const double aerosol = (1 - high) * std::exp(-height / scene.aerosol_height) / scene.aerosol_height +
                           high * std::exp(-std::pow((height - 17) / 5, 2) / 2) / (5 * std::sqrt(2 * kPi));
    if (scene.air_height > 0)
      return {std::exp(-height / scene.air_height), aerosol, std::max(15 - std::abs(height - 25), 0.0)};
    size_t row = 1;
    while (row + 1 < kStandard.size() && kStandard[row][0] < height) ++row;
    const auto &below = kStandard[row - 1], &above = kStandard[row];
    const double t = (height - below[0]) / (above[0] - below[0]);
    return {below[1] * std::pow(above[1] / below[1], t), aerosol,
            below[2] * std::pow(above[2] / below[2], t)};
  }

  static constexpr double kStep = 0.01;
  std::vector<Shares> shares_ = std::vector<Shares>(12802);
};

// Per km.
struct Medium {
  double by_air, by_aerosol, extinction;
};

class Tracer {
 public:
  explicit Tracer(const Scene& scene)
      : scene_(scene), profiles_(scene), sun_(direction_at(scene.sun_elevation, 0)) {}

  double path(Ray ray) {
    double radiance = 0;
    for (double weight = 1; weight > 0;) {
      Reservoir lit, next;
      double transmittance = 1, end = 0;
      const double along = uniform();
      ray.each_piece(kPieces, [&](double from, double to) {
        const Medium medium = medium_at(ray.at((from + to) / 2));
        const double stopped = -std::expm1(-medium.extinction * (to - from));
        end = to;
        if (stopped <= 0) return;
        const Vector point = ray.at(from - std::log1p(-along * stopped) / medium.extinction);
        const double scattered =
            transmittance * stopped * (medium.by_air + medium.by_aerosol) / medium.extinction;
        transmittance *= 1 - stopped;
        next.offer(point, scattered, uniform());
        if (!Ray{point, sun_}.hits_ground()) lit.offer(point, scattered, uniform());
      });
      if (lit.total > 0)
        radiance +=
            weight * lit.total * phase(medium_at(lit.point), dot(ray.direction, sun_)) * sunlight(lit.point);

      const double reflected = ray.hits_ground() ? transmittance * scene_.ground_albedo : 0;
      const Vector up = unit(ray.at(end)), ground = up * (kRadius + 1e-7);
      if (reflected > 0 && dot(up, sun_) > 0)
        radiance += weight * reflected * dot(up, sun_) * sunlight(ground) / kPi;

      weight *= next.total + reflected;
      if (weight <= 0) break;
      ray = uniform() * (next.total + reflected) < reflected
                ? Ray{ground, turned(up, std::sqrt(uniform()))}
                : Ray{next.point, scattered_direction(next.point, ray.direction, weight)};
      // Russian roulette, but not while a path in the dark has yet to find the sun.
      const double least = radiance > 0 ? 0.02 : 1e-4;
      if (weight < least) weight = uniform() * least < weight ? least : 0;
    }
    return radiance;
  }

 private:
  // Keeps one of the points on offer, each with a chance in proportion to its weight.
  struct Reservoir {
    Vector point{};
    double total = 0;

    void offer(const Vector& candidate, double weight, double u) {
      total += weight;
      if (u * total < weight) point = candidate;
    }
  };

  double uniform() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }

  [[nodiscard]] Medium medium_at(const Vector& point) const {
    const Profiles::Shares shares = profiles_.at(std::sqrt(dot(point, point)) - kRadius);
    const double air = scene_.air * shares.air, aerosol = scene_.aerosol * shares.aerosol,
                 ozone = scene_.ozone * shares.ozone;
    return {air, aerosol * scene_.aerosol_albedo, air + aerosol + ozone};
  }

  [[nodiscard]] double sunlight(const Vector& point) const {
    const Ray ray{point, sun_};
    double depth = 0;
    ray.each_piece(kSunPieces, [&](double from, double to) {
      for (const double share : {0.2113248654, 0.7886751346})
        depth += medium_at(ray.at(std::lerp(from, to, share))).extinction * (to - from) / 2;
    });
    return std::exp(-depth);
  }

  [[nodiscard]] double phase(const Medium& medium, double cosine) const {
    const double aerosol = std::lerp(henyey_greenstein(scene_.asymmetry, cosine),
                                     henyey_greenstein(0.9, cosine), scene_.aureole);
    return (medium.by_air * 3 * (1 + cosine * cosine) / (16 * kPi) + medium.by_aerosol * aerosol) /
           (medium.by_air + medium.by_aerosol);
  }

  // In the planet's shadow most light comes from the arch of twilight, which the phase function alone seldom
  // finds. So half of the directions there are drawn around it, and the weight makes up for that.
  Vector scattered_direction(const Vector& point, const Vector& before, double& weight) {
    const Medium medium = medium_at(point);
    if (!Ray{point, sun_}.hits_ground()) return turned(before, draw_cosine(medium));
    constexpr double kNarrowness = 0.8;
    const Vector up = unit(point), arch = unit(unit(sun_ + up * -dot(sun_, up)) + up * 0.03);
    const Vector direction = uniform() < 0.5 ? turned(before, draw_cosine(medium))
                                             : turned(arch, draw_henyey_greenstein(kNarrowness));
    const double wanted = phase(medium, dot(before, direction));
    weight *= 2 * wanted / (wanted + henyey_greenstein(kNarrowness, dot(arch, direction)));
    return direction;
  }

  double draw_henyey_greenstein(double g) {
    return (1 + g * g - std::pow((1 - g * g) / (1 - g + 2 * g * uniform()), 2)) / (2 * g);
  }

  double draw_cosine(const Medium& medium) {
    if (uniform() * (medium.by_air + medium.by_aerosol) < medium.by_air) {
      const double z = 4 * uniform() - 2, root = std::cbrt(z + std::sqrt(z * z + 1));
      return root - 1 / root;
    }
    return draw_henyey_greenstein(uniform() < scene_.aureole ? 0.9 : std::max(scene_.asymmetry, 1e-6));
  }

  Vector turned(const Vector& axis, double cosine) {
    const Vector side = unit(cross(axis, std::abs(axis.x) < 0.5 ? Vector{1, 0, 0} : Vector{0, 1, 0}));
    const double sine = std::sqrt(std::max(1 - cosine * cosine, 0.0)), angle = 2 * kPi * uniform();
    return unit(axis * cosine + side * (sine * std::cos(angle)) +
                cross(axis, side) * (sine * std::sin(angle)));
  }

  Scene scene_;
  Profiles profiles_;
  Vector sun_;
  std::mt19937_64 engine_{1};
};

}  // namespace

Estimate traced_radiance(const Scene& scene, double elevation, double azimuth, int paths) {
  Tracer tracer(scene);
  double sum = 0, squares = 0;
  for (int i = 0; i < paths; ++i) {
    const double radiance =
        tracer.path({{0, 0, kRadius + scene.altitude + 1e-7}, direction_at(elevation, azimuth)});
    sum += radiance;
    squares += radiance * radiance;
  }
  const double mean = sum / paths;
  return {mean, std::sqrt(std::max(squares / paths - mean * mean, 0.0) / paths)};
}

}  // namespace welkin::test
