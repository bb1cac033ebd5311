#include "models/directions.hpp"

#include "numerics/gauss.hpp"

namespace welkin::core {

// Gauss rules crowd their nodes at their ends, so the ends are put where the sky has its peak and its cusp:
// at the sun's azimuth and elevation.
Skylight integrate_skylight(SkyRef sky, double sun_elevation) {
  // In turns. One side of a mirrored dome stands for both.
  std::vector<GaussNode> azimuths;
  for (const GaussNode& node : gauss_rule<24>()) {
    azimuths.push_back({node.x / 2, sky.sky->mirrored ? node.weight : node.weight / 2});
    if (!sky.sky->mirrored) azimuths.push_back({-node.x / 2, node.weight / 2});
  }
  Directions directions;
  for (const GaussNode& azimuth : azimuths) directions.add_azimuth(static_cast<float>(azimuth.x));
  struct Ring {
    double solid_angle, z;
  };
  std::vector<Ring> rings;
  const double split = std::clamp(sun_elevation, radians(8), radians(82));
  for (const auto& [from, to] : {std::pair{0.0, split}, std::pair{split, kPi / 2}}) {
    for (const GaussNode& node : gauss_rule<16>()) {
      const double elevation = std::lerp(from, to, node.x);
      directions.add_ring({static_cast<float>(std::sin(elevation)), static_cast<float>(std::cos(elevation))});
      rings.push_back({2 * kPi * std::cos(elevation) * (to - from) * node.weight, std::sin(elevation)});
    }
  }
  directions.evaluate(sky);

  Skylight light;
  welkin_vec3 irradiance = welkin_zero3();
  size_t i = 0;
  for (const Ring& ring : rings) {
    welkin_vec3 mean = welkin_zero3();
    for (const GaussNode& azimuth : azimuths)
      mean = mean + directions.rgb(i++) * static_cast<float>(azimuth.weight);
    irradiance = irradiance + mean * static_cast<float>(ring.solid_angle * ring.z);
    light.metered_luminance += welkin_luminance(mean) * ring.solid_angle / (2 * kPi);
  }
  light.irradiance = widened(irradiance);
  return light;
}

}  // namespace welkin::core
