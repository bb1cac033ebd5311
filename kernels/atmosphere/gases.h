// Oxygen and water absorb in lines too narrow for the bands, so they are applied afterwards, for the mean
// path of a ray's light: from the sun to where it is scattered or reflected, then to the observer, and a
// detour for multiple scattering.
#ifndef WELKIN_ATMOSPHERE_GASES_H
#define WELKIN_ATMOSPHERE_GASES_H

#include "ray.h"

// The mean is weighted by the light of the band in which they absorb most.
#define WELKIN_GAS_BAND 6
#define WELKIN_GAS_STEPS 16
// The sun's slant is 1 / sqrt(sin^2 + this): 18 vertical columns at most, or its light would not arrive.
#define WELKIN_LEAST_SLANT_SINE2 0.003f
// The detour, in vertical columns: two for each unit of optical depth, and three at most.
#define WELKIN_DETOUR_PER_DEPTH 2.0f
#define WELKIN_LONGEST_DETOUR 3.0f
// The ground returns about four times as much as air of the same optical depth as its albedo.
#define WELKIN_GROUND_RETURN 4.0f
// Even a black ground has this weight, so that a ray of no length has a path.
#define WELKIN_LEAST_GROUND_RETURN 1e-3f

typedef struct {
  welkin_gases light;   // as amounts, for the ray's own light
  welkin_gases passed;  // for light from beyond its end
} welkin_gas_path;

WELKIN_FN welkin_gas_path welkin_gas_path_of(welkin_atmosphere_ref air, float sun_z, welkin_ray ray) {
  const float by_air = welkin_band(&air->air_depth, WELKIN_GAS_BAND),
              by_aerosol = welkin_band(&air->aerosol_depth, WELKIN_GAS_BAND);
  const float slant = welkin_rsqrt(welkin_max(sun_z, 0.0f) * sun_z + WELKIN_LEAST_SLANT_SINE2) +
                      welkin_min(WELKIN_DETOUR_PER_DEPTH * (by_air + by_aerosol), WELKIN_LONGEST_DETOUR);
  // Each step by itself, in a loop that vectorises: its length, its optical depth, and the gases' columns
  // above it.
  float length[WELKIN_GAS_STEPS], depth[WELKIN_GAS_STEPS], oxygen[WELKIN_GAS_STEPS], water[WELKIN_GAS_STEPS];
  for (int s = 0; s < WELKIN_GAS_STEPS; ++s) {
    const float from = welkin_ray_distance(ray, (float)s * (1.0f / WELKIN_GAS_STEPS)),
                to = welkin_ray_distance(ray, (float)(s + 1) * (1.0f / WELKIN_GAS_STEPS));
    const float height = welkin_ray_height(ray, 0.5f * (from + to));
    const welkin_vec3 deep = welkin_deep_densities(air, height);
    length[s] = to - from;
    depth[s] = (by_air * deep.x + by_aerosol * (deep.y + welkin_haze_density(air, height))) * length[s];
    oxygen[s] = welkin_falloff(height, welkin_oxygen_height(air));
    water[s] = welkin_falloff(height, WELKIN_WATER_HEIGHT);
  }
  welkin_gases sum = {0.0f, 0.0f}, passed = sum;
  float weights = WELKIN_TINY, transmittance = 1.0f;
  for (int s = 0; s < WELKIN_GAS_STEPS; ++s) {
    const welkin_gases step = {oxygen[s] * length[s] * (1.0f / welkin_oxygen_height(air)),
                               water[s] * length[s] * (1.0f / WELKIN_WATER_HEIGHT)};
    // The quotient stands in for 1 - e^-depth, the share of light that the step scatters.
    const float weight =
        transmittance * welkin_div(depth[s], 1.0f + 0.5f * depth[s] + 0.25f * depth[s] * depth[s]);
    sum.oxygen += weight * (passed.oxygen + 0.5f * step.oxygen + oxygen[s] * slant);
    sum.water += weight * (passed.water + 0.5f * step.water + water[s] * slant);
    weights += weight;
    passed.oxygen += step.oxygen;
    passed.water += step.water;
    transmittance *= welkin_exp2(-WELKIN_LOG2_E * depth[s]);
  }
  const float returned =
      WELKIN_GROUND_RETURN * welkin_band(&air->albedo, WELKIN_GAS_BAND) + WELKIN_LEAST_GROUND_RETURN;
  const float ground = ray.hits_ground ? transmittance * returned : 0.0f;
  sum.oxygen = welkin_div(sum.oxygen + ground * (passed.oxygen + slant), weights + ground);
  sum.water = welkin_div(sum.water + ground * (passed.water + slant), weights + ground);
  const welkin_gas_path path = {welkin_saturated(sum), welkin_saturated(passed)};
  return path;
}

#endif
