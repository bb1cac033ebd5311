// The sun's direct light, and its single scattering.
#ifndef WELKIN_ATMOSPHERE_SUNLIGHT_H
#define WELKIN_ATMOSPHERE_SUNLIGHT_H

#include "ray.h"

// The table's rows are those of welkin_place, and its columns are even steps of the square root of mu's
// excess over the horizon's.
WELKIN_FN void welkin_build_sunlight(welkin_atmosphere_ref air, welkin_buffer_ref tables, int item,
                                     int band) {
  const int row = item / WELKIN_SUNLIGHT_ANGLES;
  const float x = (float)(item % WELKIN_SUNLIGHT_ANGLES) * (1.0f / (WELKIN_SUNLIGHT_ANGLES - 1));
  const float height = welkin_distance_of_w((float)row / welkin_sunlight_rows_per_w(air), air->crowding),
              mu = welkin_lerp(welkin_horizon_mu(height), 1.0f, x * x);
  welkin_write_lanes(
      tables, air->sunlight_at + WELKIN_BANDS * item + band,
      welkin_optical_depth(air, band, welkin_columns_to_space(air, height, mu)) * -WELKIN_LOG2_E);
}

// Where each ray of a bundle reads the table, at one place.
typedef struct {
  int row_at;
  float up;
  int at[WELKIN_MOST_RAYS];
  float along[WELKIN_MOST_RAYS];
  float lit[WELKIN_MOST_RAYS];
} welkin_sun_reads;

// The planet's shadow is softened over `turn`, so that its edge does not jump from step to step, and always
// over the sun's own radius.
#define WELKIN_SUN_SOFTNESS 0.006f

WELKIN_FN void welkin_find_sun(welkin_atmosphere_ref air, welkin_place place, float turn,
                               const welkin_ray_bundle* bundle, int rays, welkin_sun_reads* reads) {
  reads->row_at = air->sunlight_at + (int)place.sunlight_row * WELKIN_SUNLIGHT_ANGLES * WELKIN_BANDS;
  reads->up = place.sunlight_row - (float)(int)place.sunlight_row;
  const float horizon = welkin_horizon_mu(place.height);
  const float per_range = welkin_div(1.0f, 1.0f - horizon),
              sharpness = welkin_div(1.0f, turn + WELKIN_SUN_SOFTNESS);
  for (int i = 0; i < rays; ++i) {
    const float above = welkin_sun_mu_at(place, bundle, i) - horizon;
    const float x =
        welkin_sqrt(welkin_clamp(above * per_range, 0.0f, 0.99999f)) * (WELKIN_SUNLIGHT_ANGLES - 1);
    reads->at[i] = (int)x;
    reads->along[i] = x - (float)(int)x;
    reads->lit[i] = welkin_clamp(0.5f + above * sharpness, 0.0f, 1.0f);
  }
}

// log2 of the transmittance at the place's height, for one of the table's angles.
WELKIN_FN welkin_lanes welkin_sunlight_log(welkin_tables_ref tables, const welkin_sun_reads* reads, int angle,
                                           int band) {
  const int lower = reads->row_at + band + WELKIN_BANDS * angle;
  return welkin_lanes_lerp(welkin_read_lanes(tables, lower),
                           welkin_read_lanes(tables, lower + WELKIN_SUNLIGHT_ANGLES * WELKIN_BANDS),
                           reads->up);
}

WELKIN_FN welkin_lanes welkin_sunlight(welkin_tables_ref tables, const welkin_sun_reads* reads, int i,
                                       int band) {
  return welkin_lanes_exp2(welkin_lanes_lerp(welkin_sunlight_log(tables, reads, reads->at[i], band),
                                             welkin_sunlight_log(tables, reads, reads->at[i] + 1, band),
                                             reads->along[i])) *
         reads->lit[i];
}

// The phase functions between the sun and one ray: the air's, and the aerosol's in two parts.
typedef struct {
  float air, broad, peak;
} welkin_phases;

// For each ray: sunlight scattered once, and reflected once by a white ground.
typedef struct {
  welkin_lanes air[WELKIN_MOST_RAYS], aerosol[WELKIN_MOST_RAYS], ground[WELKIN_MOST_RAYS];
} welkin_single;

// Returns the transmittance of the whole ray. Unless the light is `for_the_eye`, it has no peak and all of it
// is put under `air`.
//
// The transmittance counts light that the aerosol's forward peak scatters as not scattered at all. Single
// scattering with the exact phase function on top of it (Nakajima and Tanaka 1988) would draw the peak x
// times for x scatterings into it, where only 1 - e^-x of the light can be. So for the peak, a step counts
// only the light that it is the last to scatter: a share e^-x, for the x between the step and the observer.
WELKIN_FN welkin_lanes welkin_scatter_once(welkin_atmosphere_ref air, welkin_tables_ref tables, int band,
                                           welkin_ray ray, float steps, const welkin_ray_bundle* bundle,
                                           const welkin_phases* phases, int rays, bool for_the_eye,
                                           welkin_single* single) {
  for (int i = 0; i < rays; ++i)
    single->air[i] = single->aerosol[i] = single->ground[i] = welkin_all_lanes(0.0f);
  const welkin_lanes peak_depth = welkin_lanes_of(&air->aerosol_scattering, band) * air->peak_share;
  welkin_lanes passed = welkin_all_lanes(1.0f);  // e^-x
  welkin_march march;
  welkin_sun_reads reads;
  welkin_begin_march(ray, steps, &march);
  for (int s = 0; s < march.count; ++s) {
    const welkin_step step = welkin_next_step(air, s, &march);
    const welkin_scattering scattering = welkin_take_step(air, band, step, &march);
    // Whatever stands in for (1 - e^-x) / x across the step, the shares add up right if `passed` falls to
    // match.
    const welkin_lanes x = peak_depth * step.aerosol, growth = 1.0f + x * (0.5f + x * (1.0f / 6.0f));
    const welkin_lanes mean_passed = passed * growth / (1.0f + x * growth),
                       last = scattering.aerosol * mean_passed;
    passed = welkin_lanes_max(passed - mean_passed * x, welkin_all_lanes(0.0f));
    welkin_find_sun(air, step.place, step.turn, bundle, rays, &reads);
    // With more rays than the table has angles, it pays to interpolate in height once for all.
    const bool many = rays > WELKIN_SUNLIGHT_ANGLES;
    welkin_lanes logs[WELKIN_SUNLIGHT_ANGLES];
    for (int a = 0; many && a < WELKIN_SUNLIGHT_ANGLES; ++a)
      logs[a] = welkin_sunlight_log(tables, &reads, a, band);
    for (int i = 0; i < rays; ++i) {
      if (many && reads.lit[i] == 0.0f) continue;
      const int a = reads.at[i];
      const welkin_lanes sunlight =
          many ? welkin_lanes_exp2(welkin_lanes_lerp(logs[a], logs[a + 1], reads.along[i])) * reads.lit[i]
               : welkin_sunlight(tables, &reads, i, band);
      const welkin_lanes by_air = scattering.air * phases[i].air,
                         by_aerosol = scattering.aerosol * phases[i].broad;
      single->air[i] += (for_the_eye ? by_air : by_air + by_aerosol) * sunlight;
      if (for_the_eye) single->aerosol[i] += (by_aerosol + last * phases[i].peak) * sunlight;
    }
  }
  const welkin_lanes transmittance = welkin_lanes_exp2(march.depth * -WELKIN_LOG2_E);
  if (ray.hits_ground) {
    const welkin_place ground = welkin_place_at(air, ray, ray.length);
    welkin_find_sun(air, ground, 0.0f, bundle, rays, &reads);
    for (int i = 0; i < rays; ++i) {
      single->ground[i] = transmittance * welkin_sunlight(tables, &reads, i, band) *
                          (welkin_max(welkin_sun_mu_at(ground, bundle, i), 0.0f) * (1.0f / WELKIN_PI));
    }
  }
  return transmittance;
}

#endif
