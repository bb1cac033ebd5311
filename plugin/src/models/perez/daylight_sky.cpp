#include "models/perez/daylight_sky.hpp"

#include "models/perez/preetham.hpp"
#include "numerics/angles.hpp"

namespace welkin::core {

// Cloud is D65. A clear sky runs along the daylight locus, from deep blue overhead to nearly white at the
// horizon and around the sun; where those two meet it is warm.
void set_daylight_sky(Built& built, const Daylight& daylight, const SunPlace& sun) {
  constexpr double kGlowFall = -3.5;
  const double blue = daylight.blueness, height = std::sqrt(std::max(std::sin(sun.elevation), 0.0));
  const double glow_x = 0.19 * blue, glow_y = std::lerp(0.145, 0.2, height) * blue,
               at_zenith = std::exp(kGlowFall * (kPi / 2 - sun.elevation));
  const PerezSky sky{daylight.shape,
                     {-0.2 * blue, -0.2, glow_x, kGlowFall, 0},
                     {-0.226 * blue, -0.2, glow_y, kGlowFall, 0},
                     {std::lerp(0.3127, 0.25, blue) * (1 + glow_x * at_zenith),
                      std::lerp(0.329, 0.262, blue) * (1 + glow_y * at_zenith), 1}};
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

}  // namespace welkin::core
