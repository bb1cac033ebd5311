// The light that the flat solver starts from, traced through the round atmosphere from each level.
#ifndef WELKIN_ATMOSPHERE_PROBES_H
#define WELKIN_ATMOSPHERE_PROBES_H

#include "field.h"
#include "phase.h"
#include "sunlight.h"

// The work buffer. A column of moments has one more entry: the irradiance from above, over 2 pi.
#define WELKIN_FLUX WELKIN_HARMONICS
#define WELKIN_MOMENTS_SIZE (WELKIN_LEVELS * WELKIN_SUN_ANGLES * (WELKIN_HARMONICS + 1) * 8)
#define WELKIN_SOURCE_MOMENTS_AT 0
#define WELKIN_TOTAL_MOMENTS_AT WELKIN_MOMENTS_SIZE
#define WELKIN_PROBED_AT (2 * WELKIN_MOMENTS_SIZE)
#define WELKIN_WORK_SIZE \
  (WELKIN_PROBED_AT + WELKIN_LEVELS * WELKIN_PROBES * WELKIN_SUN_ANGLES * WELKIN_MODES * 8)

#define WELKIN_PROBE_STEPS 16.0f
// Under a sun more than 17 degrees up, the drift is too small to matter.
#define WELKIN_DRIFTING_ANGLES 25
#define WELKIN_PROBE_GROUPS (WELKIN_SUN_ANGLES / WELKIN_COLUMNS_PER_ITEM)

WELKIN_FN int welkin_moments_at(int level, int sun_angle) {
  return (sun_angle * WELKIN_LEVELS + level) * (WELKIN_HARMONICS + 1) * 8;
}
WELKIN_FN int welkin_probed_at(int probe, int sun_angle) {
  return WELKIN_PROBED_AT + (probe * WELKIN_SUN_ANGLES + sun_angle) * WELKIN_MODES * 8;
}

WELKIN_FN float welkin_probe_cosine(int azimuth, int mode) {
  return welkin_cos_turns((float)mode * ((float)azimuth + 0.5f) * (0.5f / WELKIN_PROBE_AZIMUTHS));
}

// An item is one direction from one level, at each azimuth for a group of sun angles.
WELKIN_FN welkin_ray welkin_aim_probes(welkin_atmosphere_ref air, welkin_tables_ref tables, int item,
                                       welkin_fan* fan) {
  const int probe = item / WELKIN_PROBE_GROUPS, level = probe / WELKIN_PROBES;
  const float mu = tables[WELKIN_PROBES_AT + 2 * probe], height = welkin_level_height(air, (float)level);
  for (int column = 0; column < WELKIN_COLUMNS_PER_ITEM; ++column) {
    const float sun_mu = welkin_sun_mu_of(item % WELKIN_PROBE_GROUPS * WELKIN_COLUMNS_PER_ITEM + column);
    const float across = welkin_sqrt((1.0f - mu * mu) * (1.0f - sun_mu * sun_mu));
    WELKIN_UNROLL
    for (int a = 0; a < WELKIN_PROBE_AZIMUTHS; ++a) {
      fan->sun_mu[column * WELKIN_PROBE_AZIMUTHS + a] = sun_mu;
      fan->sun_cos[column * WELKIN_PROBE_AZIMUTHS + a] = mu * sun_mu + across * welkin_probe_cosine(a, 1);
    }
  }
  return welkin_ray_from(height, mu, mu < welkin_horizon_mu(height));
}

// Keeps the Fourier modes in azimuth.
WELKIN_FN void welkin_store_probes(WELKIN_GLOBAL float* work, int item, int band,
                                   const welkin_lanes* radiance) {
  for (int column = 0; column < WELKIN_COLUMNS_PER_ITEM; ++column) {
    const int at = welkin_probed_at(item / WELKIN_PROBE_GROUPS,
                                    item % WELKIN_PROBE_GROUPS * WELKIN_COLUMNS_PER_ITEM + column);
    WELKIN_UNROLL
    for (int m = 0; m < WELKIN_MODES; ++m) {
      welkin_lanes sum = welkin_all_lanes(0.0f);
      WELKIN_UNROLL
      for (int a = 0; a < WELKIN_PROBE_AZIMUTHS; ++a)
        sum += radiance[column * WELKIN_PROBE_AZIMUTHS + a] *
               (welkin_probe_cosine(a, m) * (1.0f / WELKIN_PROBE_AZIMUTHS));
      welkin_store_lanes(work + at + 8 * m + band, sum);
    }
  }
}

// Sunlight that has been scattered or reflected once.
WELKIN_FN void welkin_probe_sunlight(welkin_atmosphere_ref air, welkin_tables_ref tables,
                                     WELKIN_GLOBAL float* work, int item, int band) {
  welkin_fan fan;
  welkin_single single;
  welkin_scatter_once(air, tables, band, welkin_aim_probes(air, tables, item, &fan), WELKIN_PROBE_STEPS, &fan,
                      WELKIN_MOST_RAYS, &single);
  float phase[WELKIN_MOST_RAYS];
  for (int i = 0; i < WELKIN_MOST_RAYS; ++i) phase[i] = welkin_truncated_phase(air, 1.0f - fan.sun_cos[i]);
  for (int i = 0; i < WELKIN_MOST_RAYS; ++i) {
    single.air[i] = single.air[i] * welkin_rayleigh_phase(1.0f - fan.sun_cos[i]) +
                    single.aerosol[i] * phase[i] + single.ground[i] * welkin_lanes_of(&air->albedo, band);
  }
  welkin_store_probes(work, item, band, single.air);
}

// What the flat solver misses: along a ray the sun's angle changes, and in twilight light drifts from the day
// side into the night. This is the field's scattering along the ray, less that of a field that stays the
// same.
WELKIN_FN void welkin_probe_drift(welkin_atmosphere_ref air, welkin_tables_ref tables,
                                  WELKIN_GLOBAL float* work, int item, int band) {
  welkin_fan fan;
  welkin_march march;
  const int first_angle = item % WELKIN_PROBE_GROUPS * WELKIN_COLUMNS_PER_ITEM;
  welkin_lanes drift[WELKIN_MOST_RAYS];
  for (int i = 0; i < WELKIN_MOST_RAYS; ++i) drift[i] = welkin_all_lanes(0.0f);
  welkin_begin_march(welkin_aim_probes(air, tables, item, &fan), 0.5f * WELKIN_PROBE_STEPS, &march);
  for (int s = 0; s < march.count; ++s) {
    const welkin_step step = welkin_next_step(air, s, &march);
    const welkin_place place = step.place;
    const welkin_scattering scattering = welkin_take_step(air, band, step, &march);
    const welkin_lanes weight = welkin_scattering_moment(air, 0, scattering.air, scattering.aerosol);
    const float level = welkin_level_of(air, place.height);
    int index[WELKIN_MOST_RAYS];
    float fraction[WELKIN_MOST_RAYS];
    for (int i = 0; i < WELKIN_MOST_RAYS; ++i) {
      const welkin_sun_angle angle = welkin_sun_angle_of(welkin_sun_mu_at(place, &fan, i));
      index[i] = angle.index;
      fraction[i] = welkin_clamp(angle.fraction, 0.0f, 1.0f);
    }
    // As for sunlight, many rays share the interpolation in height.
    const bool many = WELKIN_MOST_RAYS > WELKIN_SUN_ANGLES;
    welkin_lanes logs[WELKIN_SUN_ANGLES];
    for (int a = 0; many && a < WELKIN_SUN_ANGLES; ++a) logs[a] = welkin_mean_log(tables, band, level, a);
#define WELKIN_LOG_AT(a) (many ? logs[a] : welkin_mean_log(tables, band, level, a))
    for (int column = 0; column < WELKIN_COLUMNS_PER_ITEM && first_angle + column < WELKIN_DRIFTING_ANGLES;
         ++column) {
      const welkin_lanes here = welkin_lanes_exp2(WELKIN_LOG_AT(first_angle + column));
      WELKIN_UNROLL
      for (int a = 0; a < WELKIN_PROBE_AZIMUTHS; ++a) {
        const int i = column * WELKIN_PROBE_AZIMUTHS + a;
        drift[i] += weight * (welkin_lanes_exp2(welkin_lanes_lerp(WELKIN_LOG_AT(index[i]),
                                                                  WELKIN_LOG_AT(index[i] + 1), fraction[i])) -
                              here);
      }
    }
#undef WELKIN_LOG_AT
  }
  welkin_store_probes(work, item, band, drift);
}

// Sums one mode of the probes at one level and sun angle into moments, on top of those there if `add`.
WELKIN_FN void welkin_project_probes(welkin_tables_ref tables, WELKIN_GLOBAL float* work, int item, int band,
                                     bool add) {
  const int groups = item / WELKIN_PROBE_GROUPS, m = groups % WELKIN_MODES, level = groups / WELKIN_MODES;
  float weights[WELKIN_PROBES][WELKIN_DEGREES + 1];
  for (int p = 0; p < WELKIN_PROBES; ++p) {
    const float mu = tables[WELKIN_PROBES_AT + 2 * (level * WELKIN_PROBES + p)],
                weight = tables[WELKIN_PROBES_AT + 2 * (level * WELKIN_PROBES + p) + 1];
    welkin_associated_legendre(m, mu, weights[p]);
    WELKIN_UNROLL
    for (int l = 0; l < WELKIN_DEGREES; ++l) weights[p][l] *= 0.5f * weight;
    weights[p][WELKIN_DEGREES] = weight * welkin_max(mu, 0.0f);
  }
  for (int column = 0; column < WELKIN_COLUMNS_PER_ITEM; ++column) {
    const int sun_angle = item % WELKIN_PROBE_GROUPS * WELKIN_COLUMNS_PER_ITEM + column;
    WELKIN_GLOBAL float* moments =
        work + WELKIN_SOURCE_MOMENTS_AT + welkin_moments_at(level, sun_angle) + band;
    welkin_lanes sums[WELKIN_DEGREES + 1];
    WELKIN_UNROLL
    for (int l = 0; l <= WELKIN_DEGREES; ++l) sums[l] = welkin_all_lanes(0.0f);
    WELKIN_UNROLL
    for (int p = 0; p < WELKIN_PROBES; ++p) {
      const welkin_lanes radiance =
          welkin_load_lanes(work + welkin_probed_at(level * WELKIN_PROBES + p, sun_angle) + 8 * m + band);
      WELKIN_UNROLL
      for (int l = 0; l <= WELKIN_DEGREES; ++l) sums[l] += radiance * weights[p][l];
    }
    WELKIN_UNROLL
    for (int l = 0; l <= WELKIN_DEGREES; ++l) {
      if (l < m || (l == WELKIN_DEGREES && m > 0)) continue;
      WELKIN_GLOBAL float* moment = moments + 8 * (l == WELKIN_DEGREES ? WELKIN_FLUX : welkin_harmonic(l, m));
      welkin_store_lanes(moment, add ? welkin_load_lanes(moment) + sums[l] : sums[l]);
    }
  }
}

#endif
