// Builds the tables of what the observer sees.
#ifndef WELKIN_ATMOSPHERE_VIEW_H
#define WELKIN_ATMOSPHERE_VIEW_H

#include "../grid.h"
#include "field.h"
#include "shading.h"
#include "sunlight.h"

// Diffuse light is smooth in azimuth. It is marched at a few, and its logarithm is a cosine series through
// them.
#define WELKIN_FIELD_AZIMUTHS 6
#define WELKIN_FIELD_RAYS (WELKIN_COLUMNS_PER_ITEM < WELKIN_FIELD_AZIMUTHS ? 1 : WELKIN_FIELD_AZIMUTHS)
#define WELKIN_FIELD_GROUPS (WELKIN_FIELD_AZIMUTHS / WELKIN_FIELD_RAYS)
// A GPU would idle on so few rays, and shares out their steps too.
#define WELKIN_FIELD_SLICES (WELKIN_FIELD_RAYS == 1 ? 8 : 1)
#define WELKIN_VIEW_GROUPS (WELKIN_VIEW_COLUMNS / WELKIN_COLUMNS_PER_ITEM)

// In the work buffer: for each slice the air's light, then the ground's.
WELKIN_FN int welkin_diffuse_at(int row, int azimuth) {
  return (row * WELKIN_FIELD_AZIMUTHS + azimuth) * WELKIN_FIELD_SLICES * 16;
}

// After those, for each texel: the aerosol's single scattering over all other light, and its phase function.
#define WELKIN_GLOW_AT (WELKIN_VIEW_ROWS * WELKIN_FIELD_AZIMUTHS * WELKIN_FIELD_SLICES * 16)
#define WELKIN_GLOW_BAND 4

WELKIN_FN float welkin_field_cosine(int azimuth, int order) {
  return welkin_cos_turns((float)order * ((float)azimuth + 0.5f) * (0.5f / WELKIN_FIELD_AZIMUTHS));
}

WELKIN_FN welkin_ring welkin_view_ring(welkin_sky_ref sky, int row) {
  return welkin_ring_of_span(
      sky, (float)(row < WELKIN_SKY_ROWS ? row : row - 1) * (1.0f / (WELKIN_VIEW_ROWS - 2)));
}

WELKIN_FN welkin_ray welkin_view_ray(welkin_sky_ref sky, int row) {
  const float mu = row == WELKIN_SKY_ROWS - 1 ? sky->horizon_z : welkin_view_ring(sky, row).z;
  return welkin_ray_from(sky->light.atmosphere.altitude, mu, row >= WELKIN_SKY_ROWS);
}

// The versine of the angle from the sun, for one whose versine of azimuth is given. It is precise near the
// sun.
WELKIN_FN float welkin_versine_from_sun(welkin_atmosphere_ref air, welkin_ring ring, float azimuth_versine) {
  const float dz = ring.z - air->sun_z, da = ring.across - air->sun_across;
  return 0.5f * (dz * dz + da * da) + ring.across * air->sun_across * azimuth_versine;
}

WELKIN_FN void welkin_build_diffuse(welkin_sky_ref sky, WELKIN_GLOBAL float* tables,
                                    WELKIN_GLOBAL float* work, int item, int band) {
  welkin_atmosphere_ref air = &sky->light.atmosphere;
  const int slice = item / (WELKIN_VIEW_ROWS * WELKIN_FIELD_GROUPS);
  const int row = item / WELKIN_FIELD_GROUPS % WELKIN_VIEW_ROWS,
            first = item % WELKIN_FIELD_GROUPS * WELKIN_FIELD_RAYS;
  const welkin_ring ring = welkin_view_ring(sky, row);
  welkin_fan fan;
  for (int i = 0; i < WELKIN_FIELD_RAYS; ++i) {
    fan.sun_mu[i] = air->sun_z;
    fan.sun_cos[i] = 1.0f - welkin_versine_from_sun(air, ring, 1.0f - welkin_field_cosine(first + i, 1));
  }
  welkin_lanes path[WELKIN_FIELD_RAYS], ground[WELKIN_FIELD_RAYS];
  welkin_scatter_field(air, tables, band, welkin_view_ray(sky, row), WELKIN_FIELD_STEPS, slice,
                       WELKIN_FIELD_SLICES, &fan, WELKIN_FIELD_RAYS, path, ground);
  for (int i = 0; i < WELKIN_FIELD_RAYS; ++i) {
    welkin_store_lanes(work + welkin_diffuse_at(row, first + i) + 16 * slice + band, path[i]);
    welkin_store_lanes(work + welkin_diffuse_at(row, first + i) + 16 * slice + 8 + band, ground[i]);
  }
}

WELKIN_FN void welkin_build_gases(welkin_sky_ref sky, WELKIN_GLOBAL float* tables, int row) {
  const welkin_gases gases = welkin_gas_path_of(&sky->light.atmosphere, welkin_view_ray(sky, row)).light;
  tables[WELKIN_VIEW_GASES_AT + 2 * row] = gases.oxygen;
  tables[WELKIN_VIEW_GASES_AT + 2 * row + 1] = gases.water;
}

typedef struct {
  welkin_lanes term[WELKIN_FIELD_AZIMUTHS];
} welkin_cosine_series;

WELKIN_FN welkin_cosine_series welkin_series_through(welkin_tables_ref values) {
  welkin_lanes logs[WELKIN_FIELD_AZIMUTHS];
  WELKIN_UNROLL
  for (int i = 0; i < WELKIN_FIELD_AZIMUTHS; ++i) {
    welkin_lanes sum = welkin_all_lanes(0.0f);
    for (int slice = 0; slice < WELKIN_FIELD_SLICES; ++slice)
      sum += welkin_load_lanes(values + welkin_diffuse_at(0, i) + 16 * slice);
    logs[i] = welkin_lanes_log2(sum);
  }
  welkin_cosine_series series;
  WELKIN_UNROLL
  for (int order = 0; order < WELKIN_FIELD_AZIMUTHS; ++order) {
    // Relative to the first value, so that the series of a constant is exact however dark it is.
    series.term[order] = order == 0 ? logs[0] : welkin_all_lanes(0.0f);
    WELKIN_UNROLL
    for (int i = 1; i < WELKIN_FIELD_AZIMUTHS; ++i) {
      const float weight =
          welkin_field_cosine(i, order) * ((order == 0 ? 1.0f : 2.0f) / WELKIN_FIELD_AZIMUTHS);
      series.term[order] += (logs[i] - logs[0]) * weight;
    }
  }
  return series;
}

// 2 to the power of the series, by Clenshaw's recurrence.
WELKIN_FN welkin_lanes welkin_series_at(const welkin_cosine_series* series, float cosine) {
  welkin_lanes next = welkin_all_lanes(0.0f), after = next;
  WELKIN_UNROLL
  for (int order = WELKIN_FIELD_AZIMUTHS - 1; order > 0; --order) {
    const welkin_lanes current = series->term[order] - after + next * (2.0f * cosine);
    after = next;
    next = current;
  }
  return welkin_lanes_exp2(
      welkin_lanes_min(series->term[0] - after + next * cosine, welkin_all_lanes(20.0f)));
}

WELKIN_FN void welkin_build_bands(welkin_sky_ref sky, WELKIN_GLOBAL float* tables, WELKIN_GLOBAL float* work,
                                  int item, int band) {
  welkin_atmosphere_ref air = &sky->light.atmosphere;
  const int row = item / WELKIN_VIEW_GROUPS, first = item % WELKIN_VIEW_GROUPS * WELKIN_COLUMNS_PER_ITEM;
  const welkin_ring ring = welkin_view_ring(sky, row);
  welkin_fan fan;
  welkin_phases phases[WELKIN_COLUMNS_PER_ITEM];
  float cosines[WELKIN_COLUMNS_PER_ITEM];
  for (int i = 0; i < WELKIN_COLUMNS_PER_ITEM; ++i) {
    const float half_sine = (float)(first + i) * (1.0f / (WELKIN_VIEW_COLUMNS - 1));
    const float versine = welkin_versine_from_sun(air, ring, 2.0f * half_sine * half_sine);
    fan.sun_mu[i] = air->sun_z;
    fan.sun_cos[i] = 1.0f - versine;
    cosines[i] = 1.0f - 2.0f * half_sine * half_sine;
    phases[i] = welkin_phases_at(air, versine);
  }
  welkin_single single;
  welkin_scatter_once(air, tables, band, welkin_view_ray(sky, row), air->view_steps, &fan,
                      WELKIN_COLUMNS_PER_ITEM, &single);

  const welkin_lanes peak_lost = welkin_peak_lost(air, band, ring.z);
  const welkin_cosine_series diffuse = welkin_series_through(work + welkin_diffuse_at(row, 0) + band);
  const welkin_cosine_series reflected = welkin_series_through(work + welkin_diffuse_at(row, 0) + 8 + band);
  for (int i = 0; i < WELKIN_COLUMNS_PER_ITEM; ++i) {
    const int texel = row * WELKIN_VIEW_COLUMNS + first + i;
    const welkin_lanes glow = welkin_glow(phases[i], peak_lost, single.aerosol[i]);
    welkin_lanes rest = single.air[i] * phases[i].air + welkin_series_at(&diffuse, cosines[i]);
    welkin_store_lanes(tables + WELKIN_VIEW_BANDS_AT + 8 * texel + band, welkin_lanes_log2(glow + rest));
    if (row >= WELKIN_SKY_ROWS) {
      const welkin_lanes ground = single.ground[i] + welkin_series_at(&reflected, cosines[i]);
      welkin_store_lanes(tables + WELKIN_GROUND_TEXELS_AT + 8 * texel + band, welkin_lanes_log2(ground));
      rest += ground * welkin_lanes_of(&air->albedo, band);
    }
    if (band > WELKIN_GLOW_BAND || band + WELKIN_LANES <= WELKIN_GLOW_BAND) continue;
    // The weight stays below 30, where more would change nothing but its rounding.
    welkin_lanes ratio = glow / (rest + glow * welkin_div(1.0f / 30.0f, phases[i].aerosol) + WELKIN_TINY);
    work[WELKIN_GLOW_AT + 2 * texel] = WELKIN_LANE(ratio, WELKIN_GLOW_BAND % WELKIN_LANES);
    work[WELKIN_GLOW_AT + 2 * texel + 1] = phases[i].aerosol;
  }
}

// Divides a texel's bands by 2^octaves, and returns their colour.
WELKIN_FN welkin_vec3 welkin_finish_texel(WELKIN_GLOBAL float* tables, int at, float octaves,
                                          welkin_gases gases, bool reflected) {
  float logs[8];
  for (int k = 0; k < 8; ++k) logs[k] = tables[at + k] - octaves;
  for (int k = 0; k < 8; ++k) tables[at + k] = logs[k];
  return welkin_bands_to_xyz(tables, logs, gases, reflected);
}

WELKIN_FN void welkin_build_colours(WELKIN_GLOBAL float* tables, welkin_tables_ref work, int item) {
  const int row = item / WELKIN_VIEW_GROUPS, first = item * WELKIN_COLUMNS_PER_ITEM;
  const welkin_gases gases = {tables[WELKIN_VIEW_GASES_AT + 2 * row],
                              tables[WELKIN_VIEW_GASES_AT + 2 * row + 1]};
  welkin_tables_ref glow = work + WELKIN_GLOW_AT + 2 * first;
  float octaves[WELKIN_COLUMNS_PER_ITEM];
  for (int i = 0; i < WELKIN_COLUMNS_PER_ITEM; ++i) octaves[i] = welkin_log2(1.0f + glow[2 * i]);
  welkin_vec3 xyz[WELKIN_COLUMNS_PER_ITEM];
  for (int i = 0; i < WELKIN_COLUMNS_PER_ITEM; ++i) {
    xyz[i] = welkin_finish_texel(tables, WELKIN_VIEW_BANDS_AT + 8 * (first + i), octaves[i], gases, false);
    if (row >= WELKIN_SKY_ROWS)
      xyz[i] = xyz[i] + welkin_finish_texel(tables, WELKIN_GROUND_TEXELS_AT + 8 * (first + i), octaves[i],
                                            gases, true);
  }
  WELKIN_GLOBAL float* out = tables + WELKIN_VIEW_XYZ_AT + 4 * first;
  for (int i = 0; i < WELKIN_COLUMNS_PER_ITEM; ++i) {
    out[4 * i] = welkin_log2(xyz[i].x + WELKIN_TINY);
    out[4 * i + 1] = welkin_log2(xyz[i].y + WELKIN_TINY);
    out[4 * i + 2] = welkin_log2(xyz[i].z + WELKIN_TINY);
    out[4 * i + 3] = welkin_div(glow[2 * i], glow[2 * i + 1]);
  }
}

#endif
