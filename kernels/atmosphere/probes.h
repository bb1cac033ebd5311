// The light that the flat solver starts from, traced through the round atmosphere from each level.
#ifndef WELKIN_ATMOSPHERE_PROBES_H
#define WELKIN_ATMOSPHERE_PROBES_H

#include "field.h"
#include "phase.h"
#include "sunlight.h"

#define WELKIN_PROBE_STEPS 16.0f
// Under a sun more than 17 degrees up, the drift is too small to matter.
#define WELKIN_DRIFTING_ANGLES 25
#define WELKIN_PROBE_GROUPS (WELKIN_SUN_ANGLES / WELKIN_COLUMNS_PER_ITEM)

// The work buffer has the moments of the source, those of all light, and then the probes. The moments at one
// level have one more entry: the irradiance from above, over 2 pi.
#define WELKIN_FLUX WELKIN_HARMONICS
#define WELKIN_MOMENTS_STRIDE ((WELKIN_HARMONICS + 1) * WELKIN_BANDS)

WELKIN_FN int welkin_source_at(welkin_atmosphere_ref air, int level, int sun_angle) {
  return (sun_angle * air->levels + level) * WELKIN_MOMENTS_STRIDE;
}
WELKIN_FN int welkin_total_at(welkin_atmosphere_ref air, int level, int sun_angle) {
  return welkin_source_at(air, level, WELKIN_SUN_ANGLES + sun_angle);
}
WELKIN_FN int welkin_probed_at(welkin_atmosphere_ref air, int probe, int sun_angle) {
  return welkin_total_at(air, 0, WELKIN_SUN_ANGLES) +
         (probe * WELKIN_SUN_ANGLES + sun_angle) * WELKIN_MODES * WELKIN_BANDS;
}
WELKIN_FN int welkin_work_size(welkin_atmosphere_ref air) {
  return welkin_probed_at(air, air->levels * WELKIN_PROBES, 0);
}

WELKIN_FN float welkin_probe_cosine(int azimuth, int mode) {
  return welkin_cos_turns((float)mode * ((float)azimuth + 0.5f) * (0.5f / WELKIN_PROBE_AZIMUTHS));
}

// An item is one direction from one level, at each azimuth for a group of sun angles.
WELKIN_FN welkin_ray welkin_aim_probes(welkin_atmosphere_ref air, welkin_tables_ref tables, int item,
                                       welkin_ray_bundle* bundle) {
  const int probe = item / WELKIN_PROBE_GROUPS, level = probe / WELKIN_PROBES;
  const float mu = welkin_read(tables, air->probes_at + 2 * probe),
              height = welkin_level_height(air, (float)level);
  for (int column = 0; column < WELKIN_COLUMNS_PER_ITEM; ++column) {
    const float sun_mu = welkin_sun_mu_of(item % WELKIN_PROBE_GROUPS * WELKIN_COLUMNS_PER_ITEM + column);
    const float across = welkin_sqrt((1.0f - mu * mu) * (1.0f - sun_mu * sun_mu));
    WELKIN_UNROLL
    for (int a = 0; a < WELKIN_PROBE_AZIMUTHS; ++a) {
      bundle->sun_mu[column * WELKIN_PROBE_AZIMUTHS + a] = sun_mu;
      bundle->sun_cos[column * WELKIN_PROBE_AZIMUTHS + a] = mu * sun_mu + across * welkin_probe_cosine(a, 1);
    }
  }
  return welkin_ray_from(air, height, mu, mu < welkin_horizon_mu(height));
}

// Keeps the Fourier modes in azimuth.
WELKIN_FN void welkin_store_probes(welkin_atmosphere_ref air, welkin_buffer_ref work, int item, int band,
                                   const welkin_lanes* radiance) {
  for (int column = 0; column < WELKIN_COLUMNS_PER_ITEM; ++column) {
    const int at = welkin_probed_at(air, item / WELKIN_PROBE_GROUPS,
                                    item % WELKIN_PROBE_GROUPS * WELKIN_COLUMNS_PER_ITEM + column);
    WELKIN_UNROLL
    for (int m = 0; m < WELKIN_MODES; ++m) {
      welkin_lanes sum = welkin_all_lanes(0.0f);
      WELKIN_UNROLL
      for (int a = 0; a < WELKIN_PROBE_AZIMUTHS; ++a)
        sum += radiance[column * WELKIN_PROBE_AZIMUTHS + a] *
               (welkin_probe_cosine(a, m) * (1.0f / WELKIN_PROBE_AZIMUTHS));
      welkin_write_lanes(work, at + WELKIN_BANDS * m + band, sum);
    }
  }
}

// Sunlight that has been scattered or reflected once.
WELKIN_FN void welkin_probe_sunlight(welkin_atmosphere_ref air, welkin_tables_ref tables,
                                     welkin_buffer_ref work, int item, int band) {
  welkin_ray_bundle bundle;
  const welkin_ray ray = welkin_aim_probes(air, tables, item, &bundle);
  welkin_phases phases[WELKIN_MOST_RAYS];
  for (int i = 0; i < WELKIN_MOST_RAYS; ++i) {
    const float versine = 1.0f - bundle.sun_cos[i];
    const welkin_phases without_peak = {welkin_rayleigh_phase(versine), welkin_truncated_phase(air, versine),
                                        0.0f};
    phases[i] = without_peak;
  }
  welkin_single single;
  welkin_scatter_once(air, tables, band, ray, WELKIN_PROBE_STEPS * air->fineness, &bundle, phases,
                      WELKIN_MOST_RAYS, false, &single);
  for (int i = 0; ray.hits_ground && i < WELKIN_MOST_RAYS; ++i)
    single.air[i] += single.ground[i] * welkin_lanes_of(&air->albedo, band);
  welkin_store_probes(air, work, item, band, single.air);
}

// What the flat solver misses: along a ray the sun's angle changes, and in twilight light drifts from the day
// side into the night. This is the field's scattering along the ray, less that of a field that stays the
// same.
WELKIN_FN void welkin_probe_drift(welkin_atmosphere_ref air, welkin_tables_ref tables, welkin_buffer_ref work,
                                  int item, int band) {
  welkin_ray_bundle bundle;
  welkin_march march;
  const int first_angle = item % WELKIN_PROBE_GROUPS * WELKIN_COLUMNS_PER_ITEM;
  welkin_lanes drift[WELKIN_MOST_RAYS];
  for (int i = 0; i < WELKIN_MOST_RAYS; ++i) drift[i] = welkin_all_lanes(0.0f);
  welkin_begin_march(welkin_aim_probes(air, tables, item, &bundle), 0.5f * WELKIN_PROBE_STEPS * air->fineness,
                     &march);
  for (int s = 0; s < march.count; ++s) {
    const welkin_step step = welkin_next_step(air, s, &march);
    const welkin_place place = step.place;
    const welkin_scattering scattering = welkin_take_step(air, band, step, &march);
    const welkin_lanes weight = welkin_scattering_moment(air, 0, scattering.air, scattering.aerosol);
    const float level = welkin_level_of(air, place.height);
    int index[WELKIN_MOST_RAYS];
    float fraction[WELKIN_MOST_RAYS];
    for (int i = 0; i < WELKIN_MOST_RAYS; ++i) {
      const welkin_sun_angle angle = welkin_sun_angle_of(welkin_sun_mu_at(place, &bundle, i));
      index[i] = angle.index;
      fraction[i] = welkin_clamp(angle.fraction, 0.0f, 1.0f);
    }
    // As for sunlight, many rays share the interpolation in height.
    const bool many = WELKIN_MOST_RAYS > WELKIN_SUN_ANGLES;
    welkin_lanes logs[WELKIN_SUN_ANGLES];
    for (int a = 0; many && a < WELKIN_SUN_ANGLES; ++a)
      logs[a] = welkin_mean_log(air, tables, band, level, a);
#define WELKIN_LOG_AT(a) (many ? logs[a] : welkin_mean_log(air, tables, band, level, a))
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
  welkin_store_probes(air, work, item, band, drift);
}

// Sums one mode of the probes at one level and sun angle into moments, on top of those there if `add`.
WELKIN_FN void welkin_project_probes(welkin_atmosphere_ref air, welkin_tables_ref tables,
                                     welkin_buffer_ref work, int item, int band, bool add) {
  const int groups = item / WELKIN_PROBE_GROUPS, m = groups % WELKIN_MODES, level = groups / WELKIN_MODES;
  float weights[WELKIN_PROBES][WELKIN_DEGREES + 1];
  for (int p = 0; p < WELKIN_PROBES; ++p) {
    const float mu = welkin_read(tables, air->probes_at + 2 * (level * WELKIN_PROBES + p)),
                weight = welkin_read(tables, air->probes_at + 2 * (level * WELKIN_PROBES + p) + 1);
    welkin_associated_legendre(m, mu, weights[p]);
    WELKIN_UNROLL
    for (int l = 0; l < WELKIN_DEGREES; ++l) weights[p][l] *= 0.5f * weight;
    weights[p][WELKIN_DEGREES] = weight * welkin_max(mu, 0.0f);
  }
  for (int column = 0; column < WELKIN_COLUMNS_PER_ITEM; ++column) {
    const int sun_angle = item % WELKIN_PROBE_GROUPS * WELKIN_COLUMNS_PER_ITEM + column;
    const int moments = welkin_source_at(air, level, sun_angle) + band;
    welkin_lanes sums[WELKIN_DEGREES + 1];
    WELKIN_UNROLL
    for (int l = 0; l <= WELKIN_DEGREES; ++l) sums[l] = welkin_all_lanes(0.0f);
    WELKIN_UNROLL
    for (int p = 0; p < WELKIN_PROBES; ++p) {
      const welkin_lanes radiance = welkin_read_lanes(
          work, welkin_probed_at(air, level * WELKIN_PROBES + p, sun_angle) + WELKIN_BANDS * m + band);
      WELKIN_UNROLL
      for (int l = 0; l <= WELKIN_DEGREES; ++l) sums[l] += radiance * weights[p][l];
    }
    WELKIN_UNROLL
    for (int l = 0; l <= WELKIN_DEGREES; ++l) {
      if (l < m || (l == WELKIN_DEGREES && m > 0)) continue;
      const int at = moments + WELKIN_BANDS * (l == WELKIN_DEGREES ? WELKIN_FLUX : welkin_harmonic(l, m));
      welkin_write_lanes(work, at, add ? welkin_read_lanes(work, at) + sums[l] : sums[l]);
    }
  }
}

#endif
