#include "spectra/curves.hpp"

#include "spectra/published.hpp"

namespace welkin::core {
namespace {

// The daylight spectrum whose colour is exactly RGB (1, 1, 1).
const Curve& white_light() {
  static const Curve white = [] {
    const auto& basis = daylight_basis();
    const Matrix3 colours = transposed({rgb_of(basis[0]), rgb_of(basis[1]), rgb_of(basis[2])});
    return mix(basis, times(inverse(colours), Vector3{1, 1, 1}));
  }();
  return white;
}

// Three soft-edged boxes that sum to 1, mixed so that under D65 they are exactly red, green and blue. The
// edges are where the mixes stay closest to the range from 0 to 1.
const std::array<Curve, 3>& primary_reflectances() {
  static const auto primaries = [] {
    const auto beyond = [](double edge, double nm) { return 1 / (1 + std::exp((edge - nm) / 4)); };
    constexpr double kBlueEdge = 489, kRedEdge = 589;
    const std::array<Curve, 3> boxes{
        curve_of([&](double nm) { return beyond(kRedEdge, nm); }),
        curve_of([&](double nm) { return beyond(kBlueEdge, nm) - beyond(kRedEdge, nm); }),
        curve_of([&](double nm) { return 1 - beyond(kBlueEdge, nm); })};
    Matrix3 colours{};
    for (size_t i = 0; i < 3; ++i) colours[i] = rgb_of(product(boxes[i], white_light()));
    const Matrix3 weights = inverse(colours);
    return std::array{mix(boxes, weights[0]), mix(boxes, weights[1]), mix(boxes, weights[2])};
  }();
  return primaries;
}

}  // namespace

Curve product(const Curve& a, const Curve& b) {
  Curve result;
  for (size_t i = 0; i < result.size(); ++i) result[i] = a[i] * b[i];
  return result;
}

Curve mix(const std::array<Curve, 3>& curves, const Vector3& weights) {
  const welkin_vec3 w = narrowed(weights);
  Curve result;
  for (size_t i = 0; i < result.size(); ++i)
    result[i] = w.x * curves[0][i] + w.y * curves[1][i] + w.z * curves[2][i];
  return result;
}

const std::array<Curve, 3>& observer() {
  static const std::array curves{curve_of(kObserverX), curve_of(kObserverY), curve_of(kObserverZ)};
  return curves;
}

const std::array<Curve, 3>& daylight_basis() {
  static const std::array curves{curve_of(kDaylightS0), curve_of(kDaylightS1), curve_of(kDaylightS2)};
  return curves;
}

Vector3 xyz_of(const Curve& spectrum) {
  constexpr size_t kLanes = 16;  // separate sums, so that the loop vectorises
  Vector3 xyz{};
  for (size_t channel = 0; channel < 3; ++channel) {
    const Curve& response = observer()[channel];
    std::array<float, kLanes> sums{};
    for (size_t i = 0; i < spectrum.size(); i += kLanes) {
      for (size_t lane = 0; lane < kLanes; ++lane) sums[lane] += spectrum[i + lane] * response[i + lane];
    }
    for (const float sum : sums) xyz[channel] += WELKIN_LUMENS_PER_WATT * sum;
  }
  return xyz;
}

Vector3 rgb_of(const Curve& spectrum) { return widened(welkin_rgb_from_xyz(narrowed(xyz_of(spectrum)))); }

const std::array<Curve, 3>& primary_lights() {
  const auto& boxes = primary_reflectances();
  static const std::array lights{product(boxes[0], white_light()), product(boxes[1], white_light()),
                                 product(boxes[2], white_light())};
  return lights;
}

Curve reflectance_of(const Vector3& rgb) {
  const double grey = std::min({rgb[0], rgb[1], rgb[2]});
  Curve curve = mix(primary_reflectances(), {rgb[0] - grey, rgb[1] - grey, rgb[2] - grey});
  for (size_t i = 0; i < kWavelengths; ++i)
    curve[i] = std::clamp(curve[i] + static_cast<float>(grey), 0.0F, 1.0F);
  return curve;
}

}  // namespace welkin::core
