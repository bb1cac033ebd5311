// Preetham, Shirley and Smits 1999, "A Practical Analytic Model for Daylight".
#include "models/perez/preetham.hpp"

#include "daylight/twilight.hpp"
#include "kernels/maths.h"
#include "models/models.hpp"
#include "numerics/angles.hpp"
#include "spectra/published.hpp"

namespace welkin::core {
namespace {

// The Perez coefficients A to E, as slopes and offsets in turbidity.
struct Distribution {
  PerezCoefficients slope, offset;

  [[nodiscard]] PerezCoefficients at(double turbidity) const {
    PerezCoefficients k{};
    for (size_t i = 0; i < k.size(); ++i) k[i] = slope[i] * turbidity + offset[i];
    return k;
  }
};

constexpr Distribution kLuminance{{0.17872, -0.35540, -0.02266, 0.12064, -0.06696},
                                  {-1.46303, 0.42749, 5.32505, -2.57705, 0.37027}};
constexpr Distribution kX{{-0.01925, -0.06651, -0.00041, -0.06409, -0.00325},
                          {-0.25922, 0.00081, 0.21247, -0.89887, 0.04517}};
constexpr Distribution kY{{-0.01669, -0.09495, -0.00792, -0.04405, -0.01092},
                          {-0.26078, 0.00921, 0.21023, -1.65369, 0.05291}};

// Zenith chromaticity: rows for T^2, T and 1; columns for the sun's zenith angle cubed down to 1. The terms
// nearly cancel, so the four-decimal version that circulates is too coarse.
using ZenithFit = std::array<std::array<double, 4>, 3>;
constexpr ZenithFit kZenithX{{{0.00166, -0.00375, 0.00209, 0},
                              {-0.02903, 0.06377, -0.03202, 0.00394},
                              {0.11693, -0.21196, 0.06052, 0.25886}}};
constexpr ZenithFit kZenithY{{{0.00275, -0.00610, 0.00317, 0},
                              {-0.04214, 0.08970, -0.04153, 0.00516},
                              {0.15346, -0.26756, 0.06670, 0.26688}}};

double zenith_chromaticity(const ZenithFit& fit, double turbidity, double theta) {
  const std::array<double, 4> powers{theta * theta * theta, theta * theta, theta, 1};
  return (dot(fit[0], powers) * turbidity + dot(fit[1], powers)) * turbidity + dot(fit[2], powers);
}

PerezSky daytime_sky(double turbidity, double theta) {
  const double chi = (4.0 / 9 - turbidity / 120) * (kPi - 2 * theta);
  const double luminance =
      1000 * ((4.0453 * turbidity - 4.9710) * std::tan(chi) - 0.2155 * turbidity + 2.4192);
  return {kLuminance.at(turbidity),
          kX.at(turbidity),
          kY.at(turbidity),
          {zenith_chromaticity(kZenithX, turbidity, theta), zenith_chromaticity(kZenithY, turbidity, theta),
           luminance}};
}

// The fit ends at sunset; carried on, it turns the sky yellow and then negative. So the sunset sky is kept,
// dimmed, and drawn towards the blue of twilight.
void fade_into_night(PerezSky& sky, double depression) {
  sky.zenith_xyY[2] *= twilight_dimming(depression);
  const double blue = smooth_step(0, 3, depression);
  sky.zenith_xyY[0] = std::lerp(sky.zenith_xyY[0], 0.252, blue);
  sky.zenith_xyY[1] = std::lerp(sky.zenith_xyY[1], 0.256, blue);
  for (const size_t amplitude : {size_t{0}, size_t{2}, size_t{4}}) {
    sky.x[amplitude] *= 1 - 0.75 * blue;
    sky.y[amplitude] *= 1 - 0.75 * blue;
  }
}

// The paper's sun at the top of the atmosphere, W/(m2 nm). Its table is Thekaekara's irradiance times
// 14785 /sr. Beyond its 380 to 750 nm it follows the shape of the ASTM spectrum.
double extraterrestrial(double nm) {
  const double inside = std::clamp(nm, 380.0, 750.0);
  return kPreethamSun(inside) / 14785 * kSolarIrradiance(nm) / kSolarIrradiance(inside);
}

// The optical depth of a band of saturating lines; `path` is the absorption coefficient times the amount.
float band_depth(float path, float strength, float saturation) {
  return strength * path * welkin_exp2(-0.45F * welkin_log2(1 + saturation * path));
}

}  // namespace

// The air mass multiplies each optical depth. The paper's appendix can be misread as putting it in the
// exponent of the wavelength.
Curve preetham_beam(double turbidity, const SunPlace& sun) {
  constexpr double kOzone = 0.35, kWater = 2;  // cm
  static const Curve top = curve_of(extraterrestrial);
  static const Curve clear =
      curve_of([](double nm) { return 0.008735 * std::pow(nm / 1000, -4.08) + kOzone * kPreethamOzone(nm); });
  static const Curve haze = curve_of([](double nm) { return std::pow(nm / 1000, -1.3); });
  static const Curve gases = curve_of(kPreethamGases);
  static const Curve water = curve_of([](double nm) { return nm < 690 ? 0 : kWater * kPreethamWater(nm); });
  const auto mass = static_cast<float>(relative_air_mass(sun.elevation));
  const auto beta = static_cast<float>(0.04608365822050 * turbidity - 0.04586025928522);
  const auto nearness = static_cast<float>(1 / (sun.distance * sun.distance));
  Curve irradiance;
  for (size_t i = 0; i < irradiance.size(); ++i) {
    const float depth = mass * (clear[i] + beta * haze[i]) + band_depth(mass * gases[i], 1.41F, 118.93F) +
                        band_depth(mass * water[i], 0.2385F, 20.07F);
    irradiance[i] = nearness * top[i] * welkin_exp2(-WELKIN_LOG2_E * depth);
  }
  return irradiance;
}

static void build_preetham(Built& built, const BuildInputs& inputs) {
  const welkin_params& params = inputs.params;
  const SunPlace& sun = inputs.sun;
  const double turbidity = params[param::turbidity];
  PerezSky sky = daytime_sky(turbidity, kPi / 2 - std::max(sun.elevation, 0.0));
  if (sun.elevation < 0) fade_into_night(sky, -degrees(sun.elevation));
  sky.zenith_xyY[2] /= sun.distance * sun.distance;
  set_perez_sky(built, sky, sun);
  built.sky.light.physical.turbidity = static_cast<float>(turbidity);
  finish_perez_sky(built, sun, preetham_beam(turbidity, sun), ground_albedo(params));
}

const Model kPreetham{.build = build_preetham, .after_turn = turn_perez_sky};

}  // namespace welkin::core
