// The sun's direct light, and its single scattering.
#ifndef WELKIN_ATMOSPHERE_SUNLIGHT_H
#define WELKIN_ATMOSPHERE_SUNLIGHT_H

#include "ray.h"

// Both axes of the table are square roots: of the height, and of mu's excess over the horizon's.
WELKIN_FN void welkin_build_sunlight(welkin_atmosphere_ref air, WELKIN_GLOBAL float* tables, int item,
                                     int band) {
  const int row = item / WELKIN_SUNLIGHT_ANGLES;
  const float y = (float)row * (1.0f / (WELKIN_SUNLIGHT_HEIGHTS - 1)),
              x = (float)(item % WELKIN_SUNLIGHT_ANGLES) * (1.0f / (WELKIN_SUNLIGHT_ANGLES - 1));
  const float height = WELKIN_TOP * y * y, mu = welkin_lerp(welkin_horizon_mu(height), 1.0f, x * x);
  welkin_store_lanes(
      tables + WELKIN_SUNLIGHT_AT + 8 * item + band,
      welkin_optical_depth(air, band, welkin_columns_to_space(air, height, mu)) * -WELKIN_LOG2_E);
}

// Where each ray of a fan reads the table, at one place.
typedef struct {
  int row_at;
  float up;
  int at[WELKIN_MOST_RAYS];
  float along[WELKIN_MOST_RAYS];
  float lit[WELKIN_MOST_RAYS];
} welkin_sun_reads;

// The planet's shadow is softened over `turn`, so that its edge does not jump from step to step, and always
// over the sun's own radius.
WELKIN_FN void welkin_find_sun(welkin_place place, float turn, const welkin_fan* fan, int rays,
                               welkin_sun_reads* reads) {
  const float y =
      welkin_min(welkin_sqrt(place.height * (1.0f / WELKIN_TOP)), 0.9999f) * (WELKIN_SUNLIGHT_HEIGHTS - 1);
  reads->row_at = WELKIN_SUNLIGHT_AT + (int)y * WELKIN_SUNLIGHT_ANGLES * 8;
  reads->up = y - (float)(int)y;
  const float horizon = welkin_horizon_mu(place.height);
  const float per_range = welkin_div(1.0f, 1.0f - horizon), sharpness = welkin_div(1.0f, turn + 0.006f);
  for (int i = 0; i < rays; ++i) {
    const float above = welkin_sun_mu_at(place, fan, i) - horizon;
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
  welkin_tables_ref lower = tables + reads->row_at + band + 8 * angle;
  return welkin_lanes_lerp(welkin_load_lanes(lower), welkin_load_lanes(lower + WELKIN_SUNLIGHT_ANGLES * 8),
                           reads->up);
}

WELKIN_FN welkin_lanes welkin_sunlight(welkin_tables_ref tables, const welkin_sun_reads* reads, int i,
                                       int band) {
  return welkin_lanes_exp2(welkin_lanes_lerp(welkin_sunlight_log(tables, reads, reads->at[i], band),
                                             welkin_sunlight_log(tables, reads, reads->at[i] + 1, band),
                                             reads->along[i])) *
         reads->lit[i];
}

// For each ray: sunlight scattered once, before the phase functions, and reflected once by a white ground.
typedef struct {
  welkin_lanes air[WELKIN_MOST_RAYS], aerosol[WELKIN_MOST_RAYS], ground[WELKIN_MOST_RAYS];
} welkin_single;

// Returns the transmittance of the whole ray.
WELKIN_FN welkin_lanes welkin_scatter_once(welkin_atmosphere_ref air, welkin_tables_ref tables, int band,
                                           welkin_ray ray, float steps, const welkin_fan* fan, int rays,
                                           welkin_single* single) {
  for (int i = 0; i < rays; ++i)
    single->air[i] = single->aerosol[i] = single->ground[i] = welkin_all_lanes(0.0f);
  welkin_march march;
  welkin_sun_reads reads;
  welkin_begin_march(ray, steps, &march);
  for (int s = 0; s < march.count; ++s) {
    const welkin_step step = welkin_next_step(air, s, &march);
    const welkin_scattering scattering = welkin_take_step(air, band, step, &march);
    welkin_find_sun(step.place, step.turn, fan, rays, &reads);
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
      single->air[i] += scattering.air * sunlight;
      single->aerosol[i] += scattering.aerosol * sunlight;
    }
  }
  const welkin_lanes transmittance = welkin_lanes_exp2(march.depth * -WELKIN_LOG2_E);
  if (ray.hits_ground) {
    const welkin_place ground = welkin_place_at(ray, ray.length);
    welkin_find_sun(ground, 0.0f, fan, rays, &reads);
    for (int i = 0; i < rays; ++i) {
      single->ground[i] = transmittance * welkin_sunlight(tables, &reads, i, band) *
                          (welkin_max(welkin_sun_mu_at(ground, fan, i), 0.0f) * (1.0f / WELKIN_PI));
    }
  }
  return transmittance;
}

#endif
