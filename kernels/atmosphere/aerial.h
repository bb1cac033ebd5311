// Aerial perspective: what the air between the observer and a distant surface does to its light. It marches
// the ray as the sky's own tables were marched, and stops at the surface.
#ifndef WELKIN_AERIAL_H
#define WELKIN_AERIAL_H

#include "../radiance.h"
#include "field.h"
#include "shading.h"

// Distances are compared by their bits, for the reason given at welkin_is_direction.
#define WELKIN_INFINITY_BITS 0x7f800000u
#define WELKIN_NEAREST_METRES 1e-6f
#define WELKIN_FURTHEST_METRES 1e10f

// The surface is seen as its radiance * transmittance + inscatter.
typedef struct {
  welkin_vec3 transmittance;
  welkin_vec3 inscatter;
} welkin_aerial;

// Terrain can lie below an observer at sea level, and has air in front of it all the same. So a segment that
// would end under the sea is lifted until its end lies on it. An infinite one ends there, or in space.
WELKIN_FN welkin_ray welkin_segment(welkin_sky_ref sky, float mu, float metres) {
  const float height = sky->light.atmosphere.altitude, excess = welkin_excess(height);
  const bool infinite = welkin_bits(metres) == WELKIN_INFINITY_BITS;
  const float km = 0.001f * welkin_from_bits((unsigned int)welkin_min_int(
                                (int)welkin_bits(metres), (int)welkin_bits(WELKIN_FURTHEST_METRES)));
  const bool beyond_horizon = km * km >= excess;
  const float lowest =
      beyond_horizon ? sky->horizon_z : welkin_div(excess + km * km, -2.0f * (WELKIN_RADIUS + height) * km);
  if (!infinite) mu = welkin_max(mu, lowest);
  welkin_ray ray = welkin_ray_from(&sky->light.atmosphere, height, mu, mu < sky->horizon_z);
  ray.length = welkin_min(ray.length, km);
  ray.hits_ground = false;
  return ray;
}

// Above the horizon the inscatter tends to the sky's radiance as `metres` grows. The other models have no
// air, and leave light as it is; so does a distance that is not positive.
WELKIN_FN welkin_aerial welkin_aerial_perspective(welkin_sky_ref sky, welkin_tables_ref tables,
                                                  welkin_vec3 direction, float metres) {
  welkin_aerial aerial = {welkin_v3(1.0f, 1.0f, 1.0f), welkin_zero3()};
  const unsigned int nearest = welkin_bits(WELKIN_NEAREST_METRES);
  const bool distant = welkin_bits(metres) - nearest <= WELKIN_INFINITY_BITS - nearest;
  if (!welkin_layout_matches(sky) || sky->type != WELKIN_SKY_ATMOSPHERE || !welkin_is_direction(direction) ||
      !distant)
    return aerial;
  welkin_atmosphere_ref air = &sky->light.atmosphere;
  const welkin_vec3 d = welkin_unit(direction);
  const float mu = welkin_clamp(welkin_upward(sky, d), -1.0f, 1.0f),
              versine = 0.5f * welkin_distance2(welkin_transform(sky->sky_from_world, d),
                                                welkin_panorama_light(&air->panorama));
  const welkin_ray ray = welkin_segment(sky, mu, metres);

  welkin_ray_bundle bundle;
  bundle.sun_mu[0] = air->panorama.sun_z;
  bundle.sun_cos[0] = 1.0f - versine;
  const welkin_phases phases = welkin_phases_at(air, versine);
  float light[WELKIN_BANDS], passed[WELKIN_BANDS], clear[WELKIN_BANDS];
  for (int band = 0; band < WELKIN_BANDS; band += WELKIN_LANES) {
    welkin_single single;
    welkin_lanes diffuse, ground;
    const welkin_lanes transmittance =
        welkin_scatter_once(air, tables, band, ray, air->panorama.steps, &bundle, &phases, 1, true, &single);
    welkin_scatter_field(air, tables, band, ray, 0, 1, &bundle, 1, &diffuse, &ground);
    welkin_lanes light_logs = welkin_lanes_log2(single.aerosol[0] + single.air[0] + diffuse);
    welkin_lanes passed_logs = welkin_lanes_log2(transmittance);
    for (int i = 0; i < WELKIN_LANES; ++i) {
      light[band + i] = WELKIN_LANE(light_logs, i);
      passed[band + i] = WELKIN_LANE(passed_logs, i);
      clear[band + i] = 0.0f;
    }
  }
  const welkin_gas_path gases = welkin_gas_path_of(air, air->panorama.sun_z, ray);
  const welkin_gases no_gases = {0.0f, 0.0f};
  aerial.inscatter =
      welkin_at_least3(welkin_rgb_from_xyz(welkin_bands_to_xyz(air, tables, light, gases.light, false)),
                       0.0f) *
      air->panorama.brightness;
  // Each channel's transmittance is that for sunlight's spectrum.
  const welkin_vec3 through =
      welkin_rgb_from_xyz(welkin_bands_to_xyz(air, tables, passed, gases.passed, false));
  const welkin_vec3 white = welkin_rgb_from_xyz(welkin_bands_to_xyz(air, tables, clear, no_gases, false));
  aerial.transmittance =
      welkin_v3(welkin_clamp(through.x / white.x, 0.0f, 1.0f), welkin_clamp(through.y / white.y, 0.0f, 1.0f),
                welkin_clamp(through.z / white.z, 0.0f, 1.0f));
  return aerial;
}

#endif
