// Apart from the narrow lines of oxygen and water, the logarithm of radiance over solar irradiance is close
// to linear in a few features of the wavelength: powers of its logarithm, the depths of air and ozone, and
// the ground's albedo. So a wavelength takes the mix of bands that best has its features, each feature
// weighted by how much the logarithm can vary with it.
#include "models/atmosphere/spectra.hpp"

#include "kernels/atmosphere/tables.h"
#include "models/models.hpp"
#include "spectra/published.hpp"

namespace welkin::core {
namespace {

// Bodhaine et al. 1999, for the column of 2.152e29 molecules on each square metre at sea level.
double air_depth(double nm) {
  const double l2 = nm * nm * 1e-6;
  return 2.152e-3 * (1.0455996 - 341.29061 / l2 - 0.90230850 * l2) / (1 + 0.0027059889 / l2 - 85.968563 * l2);
}

// A Dobson unit is 2.687e20 molecules on each square metre.
double depth_of_dobson_unit(double nm) { return 2.687e-7 * kOzoneCrossSection(nm); }

Curve scaled(Curve curve, double factor) {
  for (float& value : curve) value *= static_cast<float>(factor);
  return curve;
}

constexpr size_t kFeatures = 11;  // the albedo is the last
using Features = std::array<double, kFeatures>;

const std::array<Curve, kFeatures - 1>& fixed_features() {
  static const auto curves = [] {
    std::array<Curve, kFeatures - 1> all{};
    for (size_t i = 0; i < kWavelengths; ++i) {
      const double nm = wavelength_of(i), x = std::log(nm / 550) / 0.4, x2 = x * x;
      const double air = air_depth(nm) / 0.5, ozone = 300 * depth_of_dobson_unit(nm) / 0.04;
      const Features features{100,
                              10 * x,
                              10 * air,
                              3 * ozone,
                              x2,
                              0.29 * x2 * x,
                              0.19 * x2 * x2,
                              0.146 * x2 * x2 * x,
                              0.078 * ozone * x,
                              0.032 * ozone * ozone};
      for (size_t f = 0; f < all.size(); ++f) all[f][i] = static_cast<float>(features[f]);
    }
    return all;
  }();
  return curves;
}

const Curve& feature(const OpticalDepths& depths, size_t index) {
  return index < kFeatures - 1 ? fixed_features()[index] : depths.albedo;
}

// Calls write(k, values) with each of the first 11 numbers of `count` descriptions. read(curve) gives a
// curve's values at their wavelengths.
template <size_t Count, class Read, class Write>
void describe(const OpticalDepths& depths, Read read, Write write) {
  std::array<Features, WELKIN_BANDS> at_bands{};
  std::array<std::array<float, Count>, kFeatures> wanted;
  for (size_t f = 0; f < kFeatures; ++f) {
    const welkin_float8 bands = bands_of(feature(depths, f));
    for (size_t band = 0; band < WELKIN_BANDS; ++band) at_bands[band][f] = bands.s[band];
    wanted[f] = read(feature(depths, f));
  }
  Matrix<WELKIN_BANDS> gram{};
  for (size_t a = 0; a < WELKIN_BANDS; ++a) {
    for (size_t b = 0; b < WELKIN_BANDS; ++b) gram[a][b] = dot(at_bands[a], at_bands[b]);
  }
  const Matrix<WELKIN_BANDS> solver = inverse(gram);
  // The last band takes what is left, so that the weights sum to exactly 1.
  std::array<float, Count> rest;
  rest.fill(1);
  for (size_t band = 0; band + 1 < WELKIN_BANDS; ++band) {
    std::array<float, Count> weights{};
    for (size_t f = 0; f < kFeatures; ++f) {
      double factor = 0;
      for (size_t other = 0; other < WELKIN_BANDS; ++other)
        factor += solver[band][other] * at_bands[other][f];
      for (size_t i = 0; i < Count; ++i) weights[i] += static_cast<float>(factor) * wanted[f][i];
    }
    for (size_t i = 0; i < Count; ++i) rest[i] -= weights[i];
    write(band, weights);
  }
  write(WELKIN_BANDS - 1, rest);
  write(WELKIN_OXYGEN_DEPTH, read(scaled(depths.oxygen, WELKIN_LOG2_E)));
  write(WELKIN_WATER_DEPTH, read(scaled(depths.water, WELKIN_LOG2_E)));
  write(WELKIN_GROUND_ALBEDO, read(depths.albedo));
}

using Bins = std::array<float, WELKIN_BINS>;

// The eye sees little below 405 nm or beyond 690, so each of those ends is one bin.
Bins bin_sums(const Curve& curve) {
  Bins sums{};
  size_t i = 0;
  for (size_t bin = 0; bin < sums.size(); ++bin) {
    const size_t end = bin + 1 < sums.size() ? 45 + 13 * bin : kWavelengths;
    for (; i < end; ++i) sums[bin] += curve[i];
  }
  return sums;
}

}  // namespace

const Curve& solar_irradiance() {
  static const Curve curve = curve_of(kSolarIrradiance);
  return curve;
}

OpticalDepths::OpticalDepths(const welkin_params& params) : albedo(ground_albedo(params)) {
  static const Curve earth = curve_of(air_depth), dobson_unit = curve_of(depth_of_dobson_unit);
  static const Curve astm_oxygen = curve_of(kOxygenDepth), astm_water = curve_of(kWaterDepth);
  static const Curve octaves = curve_of([](double nm) { return std::log2(550 / nm); });
  aerosol_depth = params[param::aerosol_depth].value_or(kDepthPerTurbidity * (params[param::turbidity] - 1));
  const auto angstrom = static_cast<float>(params[param::angstrom]);
  for (size_t i = 0; i < aerosol.size(); ++i)
    aerosol[i] = welkin_scaled_exp2(static_cast<float>(aerosol_depth), angstrom * octaves[i]);
  air = scaled(earth, params[param::air]);
  ozone = scaled(dobson_unit, params[param::ozone]);
  // The path that the tables of ASTM G173 are for: air masses, and cm of water.
  constexpr double kAstmAirMass = 1.5, kAstmWater = 1.42;
  // More air means both more oxygen and broader lines.
  oxygen = scaled(astm_oxygen, params[param::air] / std::sqrt(kAstmAirMass));
  water = scaled(astm_water,
                 std::pow(params[param::water] / (kAstmWater * kAstmAirMass), WELKIN_WATER_SATURATION));
}

void describe_bins(const OpticalDepths& depths, float* bins) {
  static const Curve seen = product(solar_irradiance(), mix(observer(), {1, 1, 1}));
  static const Bins totals = bin_sums(seen);
  static const std::array<Bins, 3> colours = [] {
    std::array<Bins, 3> xyz{};
    for (size_t c = 0; c < 3; ++c)
      xyz[c] = bin_sums(scaled(product(solar_irradiance(), observer()[c]), WELKIN_LUMENS_PER_WATT));
    return xyz;
  }();
  const auto means = [](const Curve& curve) {
    Bins sums = bin_sums(product(curve, seen));
    for (size_t bin = 0; bin < sums.size(); ++bin) sums[bin] /= totals[bin];
    return sums;
  };
  const auto write = [&](size_t k, const Bins& values) { std::ranges::copy(values, bins + k * WELKIN_BINS); };
  describe<WELKIN_BINS>(depths, means, write);
  for (size_t c = 0; c < 3; ++c) write(WELKIN_SOLAR + c, colours[c]);
}

void describe_wavelengths(const OpticalDepths& depths, float* descriptions) {
  const auto write = [&](size_t k, const Curve& values) {
    for (size_t i = 0; i < kWavelengths; ++i) descriptions[i * WELKIN_DESCRIPTION_SIZE + k] = values[i];
  };
  describe<WELKIN_CURVE_SIZE>(depths, [](const Curve& curve) { return curve; }, write);
  write(WELKIN_SOLAR, solar_irradiance());
}

}  // namespace welkin::core
