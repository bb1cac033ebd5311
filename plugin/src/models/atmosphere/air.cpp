#include "models/atmosphere/air.hpp"

#include "kernels/atmosphere/field.h"
#include "kernels/atmosphere/phase.h"
#include "numerics/gauss.hpp"
#include "parameters/values.hpp"

namespace welkin::core {
namespace {

// The stratosphere's optical depth at 550 nm between volcanic eruptions. Thinner air carries less.
constexpr double kBackgroundAerosol = 0.005;

void describe_layers(AtmosphereLight& air, const welkin_params& params, double aerosol_depth) {
  const double air_height = params[param::air_height].value_or(0);
  air.standard = air_height == 0 ? 1 : 0;
  air.air_height = air.standard ? WELKIN_STANDARD_AIR_HEIGHT : static_cast<float>(air_height);
  air.aerosol_height = static_cast<float>(params[param::aerosol_height]);
  const double high = params[param::stratospheric_depth].value_or(
      air.standard ? kBackgroundAerosol * std::min(params[param::air], 1.0) : 0);
  air.stratospheric_share = high == 0 ? 0 : static_cast<float>(high / std::max(aerosol_depth, high));
}

// Splits the aerosol's phase function into a forward peak, which the field counts as no scattering, and a
// rest that its short series can hold. Any split that keeps c_0 - c_1 carries light equally far.
//
// Delta-M (Wiscombe 1977) takes the peak's share f as the first Legendre moment that is dropped, and c_l - f
// as the rest. That is best while the rest is broad. A narrow rest rings, and the field's few azimuths cannot
// follow it. So that gives way to a broad Henyey-Greenstein lobe, of weight (1 - c_1) / (1 - g).
void split_phase_function(AtmosphereLight& air) {
  const auto moment = [&](int degree) {
    return std::lerp(std::pow(double{air.asymmetry}, degree),
                     std::pow(double{WELKIN_AUREOLE_ASYMMETRY}, degree), double{air.aureole});
  };
  // Mean cosines: of the lobe, and of delta-M's rest where it begins to give way and where it is gone.
  constexpr double kBroadLobe = 0.75, kBroadRest = 0.76, kNarrowRest = 0.85;
  const double dropped = moment(WELKIN_DEGREES), lobe_weight = (1 - moment(1)) / (1 - kBroadLobe);
  const double narrow = smooth_step(kBroadRest, kNarrowRest, (moment(1) - dropped) / (1 - dropped));
  for (int l = 0; l < WELKIN_DEGREES; ++l) {
    const double lobe = lobe_weight * (std::pow(kBroadLobe, l) - std::pow(kBroadLobe, WELKIN_DEGREES));
    air.moments.s[l] = static_cast<float>(std::lerp(moment(l) - dropped, lobe, narrow));
  }
  air.peak_share = 1 - air.moments.s[0];
}

// The peak_cut at which welkin_peak_phase integrates to peak_share, by Newton's method on the logarithms. The
// integral is taken in x, where the versine is 2 x^4, so that its points crowd into the peak.
float peak_cut_of(const AtmosphereLight& air) {
  if (air.peak_share < 1e-6F) return 0;
  constexpr size_t kPoints = 32;
  std::array<float, kPoints> phases{}, solid_angles{};
  for (size_t i = 0; i < kPoints; ++i) {
    const auto [x, weight] = gauss_rule<kPoints>()[i];
    phases[i] = welkin_aerosol_phase(&air, static_cast<float>(2 * x * x * x * x));
    solid_angles[i] = static_cast<float>(2 * kPi * 8 * x * x * x * weight);
  }
  // The start is the answer for a low cut, where the peak is phase^3 cut^2 / 2. It is too low, and the
  // integral is concave in these logarithms, so the steps rise to the root.
  double cubes = 0;
  for (size_t i = 0; i < kPoints; ++i) cubes += double{phases[i]} * phases[i] * phases[i] * solid_angles[i];
  double cut = std::sqrt(2 * air.peak_share / cubes);
  for (int step = 0; step < 6; ++step) {
    double share = 0, slope = 0;
    for (size_t i = 0; i < kPoints; ++i) {
      const double over2 = std::pow(phases[i] * cut, 2), kept = 1 / std::sqrt(1 + over2);
      share += phases[i] * solid_angles[i] * (1 - kept);
      slope += phases[i] * solid_angles[i] * over2 * kept * kept * kept;
    }
    cut *= std::pow(air.peak_share / share, share / slope);
  }
  return static_cast<float>(cut);
}

// Errors grow with the square of the optical depth in a step or between two levels, so thick air gets more of
// both. A shallow haze also draws the steps down to itself.
void choose_fineness(AtmosphereLight& air) {
  // Optical depths, in the band where they are greatest. The air counts half, as its depth is spread over
  // many levels.
  constexpr double kThin = 0.5, kThick = 2, kNoticeableHaze = 0.1;
  // At a fineness of 1 there are this many intervals between levels, which suit a haze of this many km.
  constexpr double kLevelIntervals = 19, kDeepHaze = 1.2, kFinest = 2.4;
  static_assert(kLevelIntervals * kFinest + 2 <= WELKIN_MOST_LEVELS);
  const double aerosol = std::ranges::max(air.aerosol_depth.s), haze = welkin_haze_share(&air) * aerosol;
  const double thick = smooth_step(kThin, kThick, aerosol + std::ranges::max(air.air_depth.s) / 2);
  const double shallow = std::max(1 - air.aerosol_height / kDeepHaze, 0.0) * haze / (haze + kNoticeableHaze);
  air.fineness = static_cast<float>(std::lerp(kFinest, 1, (1 - thick) * (1 - shallow)));
  // So that a vertical ray's first steps shrink to 1 - shallow of their length.
  air.crowding = static_cast<float>(shallow / std::pow(1 - shallow, 2) / WELKIN_TOP);
  // The geometric mean of the haze's height and a tenth of the air's, and down to a third of that for a
  // shallow haze.
  air.level_scale = static_cast<float>(std::sqrt(0.8 * air.aerosol_height) / (1 + 2 * shallow));
  const double intervals = kLevelIntervals * air.fineness;
  air.levels_per_octave = static_cast<float>(intervals / std::log2(1 + WELKIN_TOP / air.level_scale));
  air.levels = static_cast<int>(std::ceil(intervals)) + 1;
  air.sunlight_heights = static_cast<int>(std::ceil(WELKIN_SUNLIGHT_INTERVALS * air.fineness)) + 1;
}

}  // namespace

AtmosphereLight describe_air(const welkin_params& params, const OpticalDepths& depths) {
  const auto number = [&](Key<double> key) { return static_cast<float>(params[key]); };
  AtmosphereLight air{};
  describe_layers(air, params, depths.aerosol_depth);
  air.asymmetry = number(param::aerosol_asymmetry);
  air.aureole = number(param::aureole);
  split_phase_function(air);
  air.peak_cut = peak_cut_of(air);
  air.air_depth = bands_of(depths.air);
  air.aerosol_depth = bands_of(depths.aerosol);
  air.ozone_depth = bands_of(depths.ozone);
  air.albedo = bands_of(depths.albedo);
  const float scattered = number(param::aerosol_albedo);
  for (int band = 0; band < WELKIN_BANDS; ++band) {
    air.aerosol_scattering.s[band] = scattered * air.aerosol_depth.s[band];
    air.aerosol_depth.s[band] *= 1 - scattered * air.peak_share;
  }
  choose_fineness(air);
  air.altitude = number(param::altitude) / 1000;
  return air;
}

// A quadrature over the sphere for each level. Light jumps at the planet's limb, and is brightest just above
// it.
void place_probes(const AtmosphereLight& air, float* probes) {
  for (int level = 0; level < air.levels; ++level) {
    const double limb = welkin_horizon_mu(welkin_level_height(&air, static_cast<float>(level)));
    // The nodes run from `from` to `to` as a parabola, which `crowding` bends from a line to one that starts
    // level.
    const auto add = [&](const auto& rule, double from, double to, double crowding) {
      for (const GaussNode& node : rule) {
        *probes++ = static_cast<float>(std::lerp(from, to, node.x * std::lerp(1.0, node.x, crowding)));
        *probes++ =
            static_cast<float>(std::abs(to - from) * node.weight * std::lerp(1.0, 2 * node.x, crowding));
      }
    };
    add(gauss_rule<8>(), 0, 1, 1);
    add(gauss_rule<3>(), limb, 0, 0);
    add(gauss_rule<5>(), limb, -1, 0.4);
  }
}

// From the top down, by Simpson's rule. The haze's column is known exactly.
void sum_columns(const AtmosphereLight& air, float* columns) {
  const auto put = [&](int entry, welkin_vec3 above) { store(widened(above), columns + 3 * entry); };
  put(2 * air.levels, welkin_zero3());
  float top = WELKIN_TOP;
  welkin_vec3 deep = welkin_zero3(), at_top = welkin_deep_densities(&air, top);
  for (int entry = 2 * air.levels - 1; entry >= 0; --entry) {
    const float height = welkin_level_height(&air, static_cast<float>(entry - 1) / 2);
    const welkin_vec3 here = welkin_deep_densities(&air, height);
    deep =
        deep + (here + welkin_deep_densities(&air, (height + top) / 2) * 4 + at_top) * ((top - height) / 6);
    put(entry,
        deep + welkin_vec3{0, welkin_haze_share(&air) * welkin_falloff(height, air.aerosol_height), 0});
    top = height;
    at_top = here;
  }
}

}  // namespace welkin::core
