// From what a march gathers to radiance and colour. The view's tables and aerial perspective both go through
// here, which is why they agree.
#ifndef WELKIN_ATMOSPHERE_SHADING_H
#define WELKIN_ATMOSPHERE_SHADING_H

#include "phase.h"
#include "ray.h"

#define WELKIN_FIELD_STEPS 16.0f

// How much of the aerosol's forward peak is smeared out along a view ray. Single scattering with the exact
// phase function and the delta-M transmittance (Nakajima and Tanaka 1988) draws the peak x times for x
// scatterings into it, but no more than 1 - e^-x of the light can be there.
WELKIN_FN welkin_lanes welkin_peak_lost(welkin_atmosphere_ref air, int band, float mu) {
  const float horizon = welkin_horizon_mu(air->altitude);
  const float view = welkin_column_to_space(air->altitude, welkin_max(mu, horizon), air->aerosol_height);
  const float sun =
      welkin_column_to_space(air->altitude, welkin_max(air->sun_z, horizon), air->aerosol_height);
  const welkin_lanes scattering = welkin_lanes_of(&air->aerosol_scattering, band);
  // Through thick haze, the light comes from about one optical depth away.
  return 1.0f - welkin_mean_transmittance(welkin_lanes_min(scattering * view, scattering * sun + 1.0f) *
                                          air->peak_share);
}

typedef struct {
  float air, aerosol;
  float peak;  // the part of the aerosol's that can be lost
} welkin_phases;

WELKIN_FN welkin_phases welkin_phases_at(welkin_atmosphere_ref air, float versine) {
  welkin_phases phases;
  phases.air = welkin_rayleigh_phase(versine);
  phases.aerosol = welkin_aerosol_phase(air, versine);
  // Beyond 60 degrees from the sun the difference is only the truncated series' ripple.
  const float close = welkin_clamp(1.25f - 2.5f * versine, 0.0f, 1.0f);
  phases.peak = close * close * (3.0f - 2.0f * close) *
                (phases.aerosol - welkin_max(welkin_truncated_phase(air, versine), 0.3f * phases.aerosol));
  return phases;
}

WELKIN_FN welkin_lanes welkin_glow(welkin_phases phases, welkin_lanes peak_lost, welkin_lanes by_aerosol) {
  return by_aerosol * (phases.aerosol - peak_lost * phases.peak);
}

// Oxygen and water absorb in bands too narrow for the eight, so they are applied afterwards, for the mean
// path of the ray's light: from the sun to where it is scattered or reflected, then to the observer, and a
// detour for multiple scattering. The weights are those of the band at which they absorb most.
#define WELKIN_GAS_BAND 6
#define WELKIN_GAS_STEPS 16

typedef struct {
  welkin_gases light;   // as amounts, for the ray's own light
  welkin_gases passed;  // for light from beyond its end
} welkin_gas_path;

WELKIN_FN welkin_gas_path welkin_gas_path_of(welkin_atmosphere_ref air, welkin_ray ray) {
  const float by_air = welkin_band(&air->air_depth, WELKIN_GAS_BAND),
              by_aerosol = welkin_band(&air->aerosol_depth, WELKIN_GAS_BAND);
  // The sun's path through the low air is never longer than this, or its light would not arrive.
  const float slant = welkin_rsqrt(welkin_max(air->sun_z, 0.0f) * air->sun_z + 0.003f) +
                      welkin_min(2.0f * (by_air + by_aerosol), 3.0f);
  welkin_gases sum = {0.0f, 0.0f}, passed = sum;
  float weights = WELKIN_TINY, transmittance = 1.0f;
  for (int s = 0; s < WELKIN_GAS_STEPS; ++s) {
    const float from = welkin_ray_distance(ray, (float)s * (1.0f / WELKIN_GAS_STEPS)),
                to = welkin_ray_distance(ray, (float)(s + 1) * (1.0f / WELKIN_GAS_STEPS));
    const float height = welkin_ray_height(ray, 0.5f * (from + to));
    const welkin_vec3 columns = welkin_densities(air, height) * (to - from);
    const float oxygen = welkin_falloff(height, WELKIN_OXYGEN_HEIGHT),
                water = welkin_falloff(height, WELKIN_WATER_HEIGHT);
    const welkin_gases step = {oxygen * (to - from) * (1.0f / WELKIN_OXYGEN_HEIGHT),
                               water * (to - from) * (1.0f / WELKIN_WATER_HEIGHT)};
    const float depth = by_air * columns.x + by_aerosol * columns.y,
                weight = transmittance * welkin_div(depth, 1.0f + 0.5f * depth + 0.25f * depth * depth);
    sum.oxygen += weight * (passed.oxygen + 0.5f * step.oxygen + oxygen * slant);
    sum.water += weight * (passed.water + 0.5f * step.water + water * slant);
    weights += weight;
    passed.oxygen += step.oxygen;
    passed.water += step.water;
    transmittance *= welkin_exp2(-WELKIN_LOG2_E * depth);
  }
  // The ground returns about four times as much as air of the same optical depth as its albedo.
  const float ground =
      ray.hits_ground ? transmittance * (4.0f * welkin_band(&air->albedo, WELKIN_GAS_BAND) + 1e-3f) : 0.0f;
  sum.oxygen = welkin_div(sum.oxygen + ground * (passed.oxygen + slant), weights + ground);
  sum.water = welkin_div(sum.water + ground * (passed.water + slant), weights + ground);
  const welkin_gas_path path = {welkin_saturated(sum), welkin_saturated(passed)};
  return path;
}

// Sums a spectrum, given as the log2 of its eight bands, into XYZ. If `reflected`, times the ground's albedo.
WELKIN_FN welkin_vec3 welkin_bands_to_xyz(welkin_tables_ref tables, const float logs[8], welkin_gases gases,
                                          bool reflected) {
  welkin_lanes x = welkin_all_lanes(0.0f), y = x, z = x;
  for (int bin = 0; bin < WELKIN_BINS; bin += WELKIN_LANES) {
    welkin_tables_ref bins = tables + WELKIN_BINS_AT + bin;
    // Relative to one band, since the weights sum to 1: less rounding in the dark.
    welkin_lanes exponent = logs[3] -
                            welkin_load_lanes(bins + WELKIN_BINS * WELKIN_OXYGEN_DEPTH) * gases.oxygen -
                            welkin_load_lanes(bins + WELKIN_BINS * WELKIN_WATER_DEPTH) * gases.water;
    WELKIN_UNROLL
    for (int k = 0; k < 8; ++k) exponent += welkin_load_lanes(bins + WELKIN_BINS * k) * (logs[k] - logs[3]);
    welkin_lanes value = welkin_lanes_exp2(welkin_lanes_min(exponent, welkin_all_lanes(20.0f)));
    if (reflected) value *= welkin_load_lanes(bins + WELKIN_BINS * WELKIN_GROUND_ALBEDO);
    x += value * welkin_load_lanes(bins + WELKIN_BINS * WELKIN_SOLAR);
    y += value * welkin_load_lanes(bins + WELKIN_BINS * (WELKIN_SOLAR + 1));
    z += value * welkin_load_lanes(bins + WELKIN_BINS * (WELKIN_SOLAR + 2));
  }
  return welkin_v3(welkin_sum_lanes(x), welkin_sum_lanes(y), welkin_sum_lanes(z));
}

#endif
