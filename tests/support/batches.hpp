// Seeded inputs and outputs for batch calls.
#pragma once

#include <cmath>
#include <numbers>
#include <random>
#include <vector>

#include "welkin/welkin.hpp"

namespace welkin::test {

inline constexpr double kPi = std::numbers::pi;

inline Vec3 towards(double elevation, double azimuth) {
  const double e = elevation * kPi / 180, a = azimuth * kPi / 180;
  return {static_cast<float>(std::cos(e) * std::sin(a)), static_cast<float>(std::cos(e) * std::cos(a)),
          static_cast<float>(std::sin(e))};
}

inline double dot(const Vec3& a, const Vec3& b) {
  return double{a[0]} * b[0] + double{a[1]} * b[1] + double{a[2]} * b[2];
}
inline double luminance(const Vec3& rgb) { return dot(rgb, {0.212639F, 0.715169F, 0.072192F}); }

class Random {
 public:
  explicit Random(unsigned seed = 1) : engine_(seed) {}
  float unit() { return static_cast<float>(engine_() >> 8) / 16777216.0F; }
  double between(double low, double high) { return low + (high - low) * unit(); }
  Vec3 direction() {
    const double elevation = std::asin(between(-1, 1)) * 180 / kPi;
    return towards(elevation, between(0, 360));
  }
  std::vector<float> units(size_t count) {
    std::vector<float> numbers(count);
    for (float& number : numbers) number = unit();
    return numbers;
  }

 private:
  std::mt19937 engine_;
};

// Three planes in one array, as OpenCL buffers hold them.
class Vectors {
 public:
  explicit Vectors(size_t count) : values(3 * count) {}
  Vectors(size_t count, const Vec3& all) : Vectors(count) {
    for (size_t i = 0; i < count; ++i) set(i, all);
  }
  Vectors(size_t count, Random& random) : Vectors(count) {
    for (size_t i = 0; i < count; ++i) set(i, random.direction());
  }

  [[nodiscard]] size_t size() const { return values.size() / 3; }
  [[nodiscard]] Vec3 operator[](size_t i) const {
    return {values[i], values[size() + i], values[2 * size() + i]};
  }
  void set(size_t i, const Vec3& v) {
    for (size_t c = 0; c < 3; ++c) values[c * size() + i] = v[c];
  }
  // Valid until the next call.
  [[nodiscard]] const welkin_in3* in() const {
    return &(in_ = {values.data(), values.data() + size(), values.data() + 2 * size()});
  }
  [[nodiscard]] const welkin_out3* out() {
    return &(out_ = {values.data(), values.data() + size(), values.data() + 2 * size()});
  }

  std::vector<float> values;

 private:
  mutable welkin_in3 in_{};
  welkin_out3 out_{};
};

inline Vectors radiance(const Light& light, const Vectors& directions, int parts = WELKIN_SUN_AND_SKY,
                        welkin_device* device = nullptr) {
  Vectors rgb(directions.size());
  check(welkin_batch_radiance(light.handle(), device, rgb.size(), parts, directions.in(), rgb.out()));
  return rgb;
}

inline std::vector<float> pdfs(const Light& light, const Vectors& directions, const Vectors* normals,
                               int parts, welkin_device* device = nullptr) {
  std::vector<float> result(directions.size());
  check(welkin_batch_pdf(light.handle(), device, result.size(), parts, directions.in(),
                         normals ? normals->in() : nullptr, result.data()));
  return result;
}

struct Samples {
  Samples(size_t count, Random& random)
      : u1(random.units(count)), u2(random.units(count)), directions(count), rgb(count), pdf(count) {}

  Samples& draw(const Light& light, const Vectors* normals, int parts, welkin_device* device = nullptr) {
    check(welkin_batch_sample(light.handle(), device, pdf.size(), parts, u1.data(), u2.data(),
                              normals ? normals->in() : nullptr, directions.out(), pdf.data(), rgb.out()));
    return *this;
  }

  std::vector<float> u1, u2;
  Vectors directions, rgb;
  std::vector<float> pdf;
};

}  // namespace welkin::test
