// Perez, Seals and Michalsky 1993, "All-weather model for sky luminance distribution", with the luminous
// efficacies of Perez, Ineichen, Seals, Michalsky and Stewart 1990.
#include "daylight/all_weather.hpp"

#include "daylight/twilight.hpp"
#include "numerics/angles.hpp"
#include "numerics/matrix.hpp"

namespace welkin::core {
namespace {

constexpr double kSolarConstant = 1367;  // W/m2, as the fits assume

using Fit = std::array<double, 4>;

struct Bin {
  double clearness_from;
  Fit diffuse_efficacy, direct_efficacy;
  std::array<Fit, 5> coefficients;  // a to e
};

// clang-format off
constexpr auto kBins = std::to_array<Bin>({
  {1, {97.24, -0.46, 12, -8.91}, {57.2, -4.55, -2.98, 117.12},
   {{{1.3525, -0.2576, -0.269, -1.4366}, {-0.767, 0.0007, 1.2734, -0.1233},
     {2.8, 0.6004, 1.2375, 1}, {1.8734, 0.6297, 0.9738, 0.2809},
     {0.0356, -0.1246, -0.5718, 0.9938}}}},
  {1.065, {107.22, 1.15, 0.59, -3.95}, {98.99, -3.46, -1.21, 12.38},
   {{{-1.2219, -0.773, 1.4148, 1.1016}, {-0.2054, 0.0367, -3.9128, 0.9156},
     {6.975, 0.1774, 6.4477, -0.1239}, {-1.5798, -0.5081, -1.7812, 0.108},
     {0.2624, 0.0672, -0.219, -0.4285}}}},
  {1.23, {104.97, 2.96, -5.53, -8.77}, {109.83, -4.9, -1.71, -8.81},
   {{{-1.1, -0.2515, 0.8952, 0.0156}, {0.2782, -0.1812, -4.5, 1.1766},
     {24.7219, -13.0812, -37.7, 34.8438}, {-5, 1.5218, 3.9229, -2.6204},
     {-0.0156, 0.1597, 0.4199, -0.5562}}}},
  {1.5, {102.39, 5.59, -13.95, -13.9}, {110.34, -5.84, -1.99, -4.56},
   {{{-0.5484, -0.6654, -0.2672, 0.7117}, {0.7234, -0.6219, -5.6812, 2.6297},
     {33.3389, -18.3, -62.25, 52.0781}, {-3.5, 0.0016, 1.1477, 0.1062},
     {0.4659, -0.3296, -0.0876, -0.0329}}}},
  {1.95, {100.71, 5.94, -22.75, -23.74}, {106.36, -3.97, -1.75, -6.16},
   {{{-0.6, -0.3566, -2.5, 2.325}, {0.2937, 0.0496, -5.6812, 1.8415},
     {21, -4.7656, -21.5906, 7.2492}, {-3.5, -0.1554, 1.4062, 0.3988},
     {0.0032, 0.0766, -0.0656, -0.1294}}}},
  {2.8, {106.42, 3.83, -36.15, -28.83}, {107.19, -1.25, -1.51, -26.73},
   {{{-1.0156, -0.367, 1.0078, 1.4051}, {0.2875, -0.5328, -3.85, 3.375},
     {14, -0.9999, -7.1406, 7.5469}, {-3.4, -0.1078, -1.075, 1.5702},
     {-0.0672, 0.4016, 0.3017, -0.4844}}}},
  {4.5, {141.88, 1.9, -53.24, -14.03}, {105.75, 0.77, -1.26, -34.44},
   {{{-1, 0.0211, 0.5025, -0.5119}, {-0.3, 0.1922, 0.7023, -1.6317},
     {19, -5, 1.2438, -1.9094}, {-4, 0.025, 0.3844, 0.2656},
     {1.0468, -0.3788, -2.4517, 1.4656}}}},
  {6.2, {152.23, 0.35, -45.27, -7.98}, {101.18, 1.58, -1.1, -8.29},
   {{{-1.05, 0.0289, 0.426, 0.359}, {-0.325, 0.1156, 0.7781, 0.0025},
     {31.0625, -14.5, -46.1148, 55.375}, {-7.2312, 0.405, 13.35, 0.6234},
     {1.5, -0.6426, 1.8564, 0.5636}}}},
});
// clang-format on

constexpr double kClearest = 12.01;

// What the fits are functions of. They hold for a sun above the horizon, and a brightness within these
// limits.
struct Indices {
  Indices(const Irradiance& light, const SunPlace& sun) : zenith(kPi / 2 - std::max(sun.elevation, 0.0)) {
    const double slant = 1.041 * zenith * zenith * zenith;
    clearness = std::min(1 + light.dni / std::max(light.dhi, 1e-30) / (1 + slant), kClearest);
    brightness = std::clamp(
        relative_air_mass(sun.elevation) * light.dhi * sun.distance * sun.distance / kSolarConstant, 0.01,
        0.6);
    water = std::isnan(light.dew_point) ? 2 : std::exp(0.07 * std::min(light.dew_point, 40.0) - 0.075);
  }

  double zenith, clearness, brightness;
  double water;  // cm
};

// The published model jumps from bin to bin. Here two bins are mixed around their edge, within a tenth of the
// narrower one's width on either side. Elsewhere both of these are the same bin.
struct BinMix {
  size_t lower, upper;
  double upper_share;
};

BinMix bins_at(double clearness) {
  const auto width = [](size_t bin) {
    return (bin + 1 < kBins.size() ? kBins[bin + 1].clearness_from : kClearest) - kBins[bin].clearness_from;
  };
  size_t bin = 0;
  for (; bin + 1 < kBins.size(); ++bin) {
    const double edge = kBins[bin + 1].clearness_from, reach = std::min(width(bin), width(bin + 1)) / 10;
    if (clearness <= edge - reach) break;
    if (clearness < edge + reach) return {bin, bin + 1, smooth_step(edge - reach, edge + reach, clearness)};
  }
  return {bin, bin, 0};
}

// lm/W.
struct Efficacies {
  double diffuse, direct;
};

Efficacies efficacies_of(const Indices& sky) {
  // Beyond its data, the fit for the beam falls through zero as a weak sun nears the horizon. It is held at
  // about the least that it gives a sun on the horizon in the three clearest bins.
  constexpr double kLeastDirect = 20;
  const Fit diffuse{1, sky.water, std::cos(sky.zenith), std::log(sky.brightness)},
      direct{1, sky.water, std::exp(5.73 * sky.zenith - 5), sky.brightness};
  const auto [lower, upper, share] = bins_at(sky.clearness);
  return {std::lerp(dot(kBins[lower].diffuse_efficacy, diffuse), dot(kBins[upper].diffuse_efficacy, diffuse),
                    share),
          std::lerp(std::max(dot(kBins[lower].direct_efficacy, direct), kLeastDirect),
                    std::max(dot(kBins[upper].direct_efficacy, direct), kLeastDirect), share)};
}

PerezCoefficients coefficients_of(const Bin& bin, const Indices& sky) {
  // The authors' later correction, which keeps these bins' skies from turning negative.
  const bool corrected = bin.clearness_from > 1 && bin.clearness_from < 2.8;
  const double delta = corrected ? std::max(sky.brightness, 0.2) : sky.brightness, z = sky.zenith;
  PerezCoefficients k{};
  for (size_t i = 0; i < k.size(); ++i) k[i] = dot(bin.coefficients[i], {1, z, delta, delta * z});
  if (&bin == kBins.data()) {
    const Fit &c = bin.coefficients[2], &d = bin.coefficients[3];
    k[2] = std::exp(std::pow(delta * (c[0] + c[1] * z), c[2])) - c[3];
    k[3] = -std::exp(delta * (d[0] + d[1] * z)) + d[2] + delta * d[3];
  }
  // Far from the data they were fitted to, the coefficients make the sky diverge at the horizon, brighten
  // away from the sun or turn negative. These are the nearest that keep both factors positive and bounded.
  auto& [a, b, c, d, e] = k;
  b = std::min(b, -0.02);
  a = std::max(a, -0.98 * std::exp(-b));
  c = std::max(c, -0.5);
  d = std::min(d, 0.0);
  e = std::max(e, -0.45);
  return k;
}

// Two skies can differ several times over, so what scales the light is mixed geometrically: the gradation at
// the zenith, 1 + a exp(b), its steepness b, and the peak at the sun, 1 + c. All keep their sign, so the mix
// stays positive.
PerezCoefficients mixed(const PerezCoefficients& first, const PerezCoefficients& second, double share) {
  if (share == 0) return first;
  const auto [a0, b0, c0, d0, e0] = first;
  const auto [a1, b1, c1, d1, e1] = second;
  const auto geometric = [&](double from, double to) { return from * std::pow(to / from, share); };
  const double b = geometric(b0, b1), at_zenith = geometric(1 + a0 * std::exp(b0), 1 + a1 * std::exp(b1));
  return {(at_zenith - 1) * std::exp(-b), b, geometric(1 + c0, 1 + c1) - 1, std::lerp(d0, d1, share),
          std::lerp(e0, e1, share)};
}

// With the sun on the horizon the fits are beyond their data, and one bin's zenith is all but black; a dawn
// whose clearness drifts through the bins would flicker. So under this many degrees the shape passes into one
// that has no bins, between the overcast bin's and a clear one's by the sky's blueness.
constexpr double kLowestFittedSun = 4;
constexpr size_t kClearSunsetBin = 3;

PerezCoefficients shape_of(const Indices& sky, double blueness) {
  const BinMix bins = bins_at(sky.clearness);
  const PerezCoefficients fitted = mixed(coefficients_of(kBins[bins.lower], sky),
                                         coefficients_of(kBins[bins.upper], sky), bins.upper_share);
  const double low = smooth_step(kLowestFittedSun, 1, 90 - degrees(sky.zenith));
  if (low == 0) return fitted;
  return mixed(fitted,
               mixed(coefficients_of(kBins[0], sky), coefficients_of(kBins[kClearSunsetBin], sky), blueness),
               low);
}

// The DHI that gives a sky of this clearness this illuminance. The efficacy changes by under a fifth as much
// as the DHI does, so dividing by it again and again converges.
double dhi_for_lux(double lux, double clearness, double dew_point, const SunPlace& sun) {
  double dhi = lux / 130;
  for (int i = 0; i < 8; ++i) {
    Indices sky({0, dhi, dew_point}, sun);
    sky.clearness = clearness;
    dhi = lux / efficacies_of(sky).diffuse;
  }
  return dhi;
}

}  // namespace

Daylight all_weather_daylight(const Irradiance& light, const SunPlace& sun) {
  const Indices sky(light, sun);
  const Efficacies efficacy = efficacies_of(sky);
  // Twilight is blue under any cloud, from its long path through ozone.
  const double blueness = std::lerp(smooth_step(0, std::log(6.2), std::log(sky.clearness)), 1,
                                    smooth_step(0, -kWeatherForgotten, degrees(sun.elevation)));
  return {shape_of(sky, blueness), blueness, light.dhi * efficacy.diffuse, light.dni * efficacy.direct};
}

// The efficacies depend on the clearness, and it on the irradiances that they give. Bisection finds the
// clearness that gives itself back.
Irradiance irradiance_for_lux(double direct_lux, double diffuse_lux, const SunPlace& sun) {
  Irradiance light{0, 0, NAN};
  for (double low = 1, high = kClearest; high - low > 1e-5;) {
    const double clearness = (low + high) / 2;
    light.dhi = dhi_for_lux(diffuse_lux, clearness, NAN, sun);
    Indices sky(light, sun);
    sky.clearness = clearness;
    light.dni = direct_lux / efficacies_of(sky).direct;
    (Indices(light, sun).clearness > clearness ? low : high) = clearness;
  }
  return light;
}

// The beam is by Meinel's rule.
Irradiance clear_day_irradiance(const SunPlace& sun) {
  const double top = kSolarConstant / (sun.distance * sun.distance), risen = std::max(sun.elevation, 0.0);
  return {top * std::pow(0.7, std::pow(relative_air_mass(risen), 0.678)), 0.11 * top * diffuse_share(risen),
          NAN};
}

// It is the illuminance that follows the measurements, so the irradiance is found from that.
Irradiance twilight_irradiance(const Irradiance& at_sunset, const SunPlace& sun) {
  if (sun.elevation >= 0) return at_sunset;
  const double depression = -degrees(sun.elevation),
               forgotten = smooth_step(0, kWeatherForgotten, depression);
  const double sunset_lux = at_sunset.dhi * efficacies_of(Indices(at_sunset, sun)).diffuse;
  const double lux =
      std::lerp(sunset_lux * twilight_dimming(depression), twilight_lux(depression), forgotten);

  const Irradiance clear = clear_day_irradiance(sun);
  const Irradiance shape{std::lerp(at_sunset.dni, clear.dni, forgotten),
                         std::lerp(at_sunset.dhi, clear.dhi, forgotten),
                         forgotten < 1 ? std::lerp(at_sunset.dew_point, kUsualDewPoint, forgotten) : NAN};
  const double dhi = dhi_for_lux(lux, Indices(shape, sun).clearness, shape.dew_point, sun);
  return {shape.dhi > 0 ? shape.dni * dhi / shape.dhi : shape.dni, dhi, shape.dew_point};
}

SkyIndices indices_of(const Irradiance& light, const SunPlace& sun) {
  const Indices sky(light, sun);
  return {sky.clearness, sky.brightness};
}

}  // namespace welkin::core
