#include "models/perez/perez_sky.hpp"

#include "kernels/perez/dome.h"
#include "models/directions.hpp"
#include "models/disc.hpp"
#include "models/grid.hpp"

namespace welkin::core {
namespace {

using Bands = std::array<double, WELKIN_BANDS>;

size_t band_of(size_t wavelength) { return wavelength * WELKIN_BANDS / kWavelengths; }

Bands band_sums(const Curve& curve) {
  Bands sums{};
  for (size_t i = 0; i < kWavelengths; ++i) sums[band_of(i)] += curve[i];
  return sums;
}

// The basis curves become their band means. Each observer curve becomes its band sums, changed by the least
// amount that makes its products with the three basis curves, and with a flat spectrum, exact.
PhysicalSkyLight with_projected_bands() {
  const Curve flat = curve_of([](double /*nm*/) { return 1; });
  const std::array<Curve, 4> curves{daylight_basis()[0], daylight_basis()[1], daylight_basis()[2], flat};
  const Bands widths = band_sums(flat);
  std::array<Bands, 4> means{};
  for (size_t c = 0; c < 4; ++c) {
    means[c] = band_sums(curves[c]);
    for (size_t band = 0; band < WELKIN_BANDS; ++band) means[c][band] /= widths[band];
  }
  Matrix<4> gram{};
  for (size_t a = 0; a < 4; ++a) {
    for (size_t b = 0; b < 4; ++b) gram[a][b] = dot(means[a], means[b]);
  }

  PhysicalSkyLight light{};
  const double y_integral = xyz_of(flat)[1] / WELKIN_LUMENS_PER_WATT;
  light.y_integral = static_cast<float>(y_integral);
  const std::array basis{&light.S0, &light.S1, &light.S2},
      responses{&light.observer_X, &light.observer_Y, &light.observer_Z};
  for (size_t channel = 0; channel < 3; ++channel) {
    const Bands sums = band_sums(observer()[channel]);
    std::array<double, 4> shortfall{};
    for (size_t c = 0; c < 4; ++c)
      shortfall[c] = xyz_of(curves[c])[channel] / WELKIN_LUMENS_PER_WATT - dot(means[c], sums);
    const std::array<double, 4> change = times(inverse(gram), shortfall);
    for (size_t band = 0; band < WELKIN_BANDS; ++band) {
      const double added = dot(change, {means[0][band], means[1][band], means[2][band], means[3][band]});
      responses[channel]->s[band] = static_cast<float>((sums[band] + added) / y_integral);
      basis[channel]->s[band] = static_cast<float>(means[channel][band]);
    }
  }
  return light;
}

Curve daylight_of(const PhysicalSkyLight& light, const Vector3& rgb) {
  const welkin_vec3 xyz = welkin_xyz_from_rgb(narrowed(rgb));
  const float sum = xyz.x + xyz.y + xyz.z;
  if (sum < WELKIN_TINY) return {};
  return mix(daylight_basis(), widened(welkin_daylight_weights(&light, {xyz.x / sum, xyz.y / sum, xyz.y})));
}

}  // namespace

void set_perez_sky(Built& built, const PerezSky& perez, const SunPlace& sun) {
  static const PhysicalSkyLight blank = with_projected_bands();
  built.sky.type = WELKIN_SKY_PHYSICAL;
  built.sky.mirrored = 1;
  PhysicalSkyLight& light = built.sky.light.physical = blank;
  light.sun_theta = static_cast<float>(kPi / 2 - sun.elevation);
  store(Vector3{0, std::cos(sun.elevation), std::sin(sun.elevation)}, light.sun_direction);
  for (size_t i = 0; i < 5; ++i) {
    light.perez_Y[i] = static_cast<float>(perez.luminance[i]);
    light.perez_x[i] = static_cast<float>(perez.x[i]);
    light.perez_y[i] = static_cast<float>(perez.y[i]);
  }
  const welkin_perez_angles zenith = welkin_perez_angles_of(&built.sky, {0, 0, 1});
  light.zenith_x = static_cast<float>(perez.zenith_xyY[0]) / welkin_perez(1, light.perez_x, zenith);
  light.zenith_y = static_cast<float>(perez.zenith_xyY[1]) / welkin_perez(1, light.perez_y, zenith);
  light.zenith_Y = static_cast<float>(perez.zenith_xyY[2]) / welkin_perez(1, light.perez_Y, zenith);
  built.skylight = integrate_skylight(built.ref(), sun.elevation);
}

void finish_perez_sky(Built& built, const SunPlace& sun, const Curve& beam, const Curve& albedo) {
  add_sun(built, sun, 2, Sunset::kAtCentre, [&](double /*elevation*/) { return beam; });
  PhysicalSkyLight& light = built.sky.light.physical;
  light.sun_solid_angle = WELKIN_PI * built.sky.discs[0].chord2;
  store(widened(welkin_load3(built.sky.discs[0].irradiance) * (1 / light.sun_solid_angle)),
        light.sun_radiance);

  Curve ground = daylight_of(light, built.skylight.irradiance);
  const auto slant = static_cast<float>(std::max(std::sin(sun.elevation), 0.0));
  for (size_t i = 0; i < kWavelengths; ++i) {
    ground[i] = (std::max(ground[i], 0.0F) + slant * built.sun_irradiance[i]) * albedo[i] / WELKIN_PI;
  }
  store(rgb_of(ground), built.sky.ground);

  built.sky.spectra_at = built.tables.append(daylight_basis(), ground);
  add_smooth_grid(built, Detail::kCoarse);
}

void turn_perez_sky(Sky& sky, const welkin_params& /*params*/, const SunPlace& sun) {
  PhysicalSkyLight& light = sky.light.physical;
  const Vector3 own{0, std::cos(sun.elevation), std::sin(sun.elevation)};
  store(widened(welkin_transform_back(sky.sky_from_world, narrowed(own))), light.sun_direction);
  light.sun_phi = static_cast<float>(sun.azimuth);
}

}  // namespace welkin::core
