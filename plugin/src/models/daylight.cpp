#include "models/daylight.hpp"

#include "models/preetham.hpp"
#include "numerics/angles.hpp"

namespace welkin::core {

// The colour runs from D65 under cloud to that of Preetham's clear sky.
void set_daylight_sky(Built& built, const Daylight& daylight, const SunPlace& sun) {
  PerezSky sky = preetham_sky(2.4, sun.elevation);
  const double blue = 0.9 * daylight.blueness;
  sky.zenith_xyY[0] = std::lerp(0.3127, sky.zenith_xyY[0], blue);
  sky.zenith_xyY[1] = std::lerp(0.3290, sky.zenith_xyY[1], blue);
  flatten_colour(sky, blue);
  sky.luminance = daylight.shape;
  sky.zenith_xyY[2] = 1;
  set_perez_sky(built, sky, sun);

  const double scale = daylight.diffuse_lux / welkin_luminance(narrowed(built.skylight.irradiance));
  built.sky.light.physical.zenith_Y *= static_cast<float>(scale);
  built.skylight.metered_luminance *= scale;
  for (double& channel : built.skylight.irradiance) channel *= scale;
}

// A lower sun would be redder than Rec.709 can hold, and so lose its luminance.
Curve daylight_beam(const Daylight& daylight, const SunPlace& sun) {
  Curve beam = preetham_beam(2.4, {std::max(sun.elevation, radians(3))});
  const auto scale = static_cast<float>(daylight.direct_lux / xyz_of(beam)[1]);
  for (float& irradiance : beam) irradiance *= scale;
  return beam;
}

void build_daylight(Built& built, const Daylight& daylight, const SunPlace& sun, const Curve& albedo) {
  set_daylight_sky(built, daylight, sun);
  finish_perez_sky(built, sun, daylight_beam(daylight, sun), albedo);
}

double diffuse_share(double elevation) {
  constexpr double kAtSunset = 0.04;
  return elevation < 0 ? kAtSunset * twilight_dimming(-degrees(elevation))
                       : std::lerp(kAtSunset, 1, std::pow(std::sin(elevation), 0.8));
}

}  // namespace welkin::core
