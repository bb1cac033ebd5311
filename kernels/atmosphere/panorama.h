// Builds a panorama: the tables of what the observer sees under one light.
#ifndef WELKIN_ATMOSPHERE_PANORAMA_H
#define WELKIN_ATMOSPHERE_PANORAMA_H

#include "../mapping.h"
#include "field.h"
#include "shading.h"

// Diffuse light is smooth in azimuth. It is marched at a few, and its logarithm is a cosine series through
// them.
#define WELKIN_FIELD_AZIMUTHS 6
#define WELKIN_FIELD_RAYS (WELKIN_COLUMNS_PER_ITEM < WELKIN_FIELD_AZIMUTHS ? 1 : WELKIN_FIELD_AZIMUTHS)
#define WELKIN_FIELD_GROUPS (WELKIN_FIELD_AZIMUTHS / WELKIN_FIELD_RAYS)
// A GPU would idle on so few rays, and shares out their steps too.
#define WELKIN_FIELD_SLICES (WELKIN_FIELD_RAYS == 1 ? 8 : 1)
#define WELKIN_PANORAMA_GROUPS (WELKIN_PANORAMA_COLUMNS / WELKIN_COLUMNS_PER_ITEM)

// In the work buffer: for each slice the air's light, then the ground's.
#define WELKIN_SLICE_SIZE (2 * WELKIN_BANDS)
WELKIN_FN int welkin_diffuse_at(int row, int azimuth) {
  return (row * WELKIN_FIELD_AZIMUTHS + azimuth) * WELKIN_FIELD_SLICES * WELKIN_SLICE_SIZE;
}

// After those, for each texel: the aerosol's single scattering over all other light, and its phase function.
#define WELKIN_GLOW_AT \
  (WELKIN_PANORAMA_ROWS * WELKIN_FIELD_AZIMUTHS * WELKIN_FIELD_SLICES * WELKIN_SLICE_SIZE)
#define WELKIN_GLOW_BAND 4
// The weight of the phase function stays below this, where more would change nothing but its rounding.
#define WELKIN_MOST_GLOW_WEIGHT 30.0f

WELKIN_FN float welkin_field_cosine(int azimuth, int order) {
  return welkin_cos_turns((float)order * ((float)azimuth + 0.5f) * (0.5f / WELKIN_FIELD_AZIMUTHS));
}

WELKIN_FN welkin_ring welkin_panorama_ring(welkin_sky_ref sky, int row) {
  return welkin_ring_of_span(
      sky, WELKIN_MAPPING_HORIZON,
      (float)(row < WELKIN_SKY_ROWS ? row : row - 1) * (1.0f / (WELKIN_PANORAMA_ROWS - 2)));
}

WELKIN_FN welkin_ray welkin_panorama_ray(welkin_sky_ref sky, int row) {
  const float mu = row == WELKIN_SKY_ROWS - 1 ? sky->horizon_z : welkin_panorama_ring(sky, row).z;
  return welkin_ray_from(&sky->light.atmosphere, sky->light.atmosphere.altitude, mu, row >= WELKIN_SKY_ROWS);
}

// The versine of the angle from the sun, for one whose versine of azimuth is given. This is the haversine
// formula, which is precise near the sun.
WELKIN_FN float welkin_versine_from_sun(welkin_panorama_ref panorama, welkin_ring ring,
                                        float azimuth_versine) {
  const float dz = ring.z - panorama->sun_z, da = ring.across - panorama->sun_across;
  return 0.5f * (dz * dz + da * da) + ring.across * panorama->sun_across * azimuth_versine;
}

WELKIN_FN void welkin_build_diffuse(welkin_sky_ref sky, welkin_panorama_ref panorama,
                                    welkin_buffer_ref tables, welkin_buffer_ref work, int item, int band) {
  welkin_atmosphere_ref air = &sky->light.atmosphere;
  const int slice = item / (WELKIN_PANORAMA_ROWS * WELKIN_FIELD_GROUPS);
  const int row = item / WELKIN_FIELD_GROUPS % WELKIN_PANORAMA_ROWS,
            first = item % WELKIN_FIELD_GROUPS * WELKIN_FIELD_RAYS;
  const welkin_ring ring = welkin_panorama_ring(sky, row);
  welkin_ray_bundle bundle;
  for (int i = 0; i < WELKIN_FIELD_RAYS; ++i) {
    bundle.sun_mu[i] = panorama->sun_z;
    bundle.sun_cos[i] =
        1.0f - welkin_versine_from_sun(panorama, ring, 1.0f - welkin_field_cosine(first + i, 1));
  }
  welkin_lanes path[WELKIN_FIELD_RAYS], ground[WELKIN_FIELD_RAYS];
  welkin_scatter_field(air, tables, band, welkin_panorama_ray(sky, row), slice, WELKIN_FIELD_SLICES, &bundle,
                       WELKIN_FIELD_RAYS, path, ground);
  for (int i = 0; i < WELKIN_FIELD_RAYS; ++i) {
    welkin_write_lanes(work, welkin_diffuse_at(row, first + i) + WELKIN_SLICE_SIZE * slice + band, path[i]);
    welkin_write_lanes(
        work, welkin_diffuse_at(row, first + i) + WELKIN_SLICE_SIZE * slice + WELKIN_BANDS + band, ground[i]);
  }
}

WELKIN_FN void welkin_build_gases(welkin_sky_ref sky, welkin_panorama_ref panorama, welkin_buffer_ref tables,
                                  int row) {
  const welkin_gases gases =
      welkin_gas_path_of(&sky->light.atmosphere, panorama->sun_z, welkin_panorama_ray(sky, row)).light;
  welkin_write(tables, panorama->gases_at + 2 * row, gases.oxygen);
  welkin_write(tables, panorama->gases_at + 2 * row + 1, gases.water);
}

typedef struct {
  welkin_lanes term[WELKIN_FIELD_AZIMUTHS];
} welkin_cosine_series;

// A discrete cosine transform of the logarithms.
WELKIN_FN welkin_cosine_series welkin_series_through(welkin_tables_ref work, int at) {
  welkin_lanes logs[WELKIN_FIELD_AZIMUTHS];
  WELKIN_UNROLL
  for (int i = 0; i < WELKIN_FIELD_AZIMUTHS; ++i) {
    welkin_lanes sum = welkin_all_lanes(0.0f);
    for (int slice = 0; slice < WELKIN_FIELD_SLICES; ++slice)
      sum += welkin_read_lanes(work, at + welkin_diffuse_at(0, i) + WELKIN_SLICE_SIZE * slice);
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
      welkin_lanes_min(series->term[0] - after + next * cosine, welkin_all_lanes(WELKIN_BRIGHTEST_LOG)));
}

WELKIN_FN void welkin_build_bands(welkin_sky_ref sky, welkin_panorama_ref panorama, welkin_buffer_ref tables,
                                  welkin_buffer_ref work, int item, int band) {
  welkin_atmosphere_ref air = &sky->light.atmosphere;
  const int row = item / WELKIN_PANORAMA_GROUPS,
            first = item % WELKIN_PANORAMA_GROUPS * WELKIN_COLUMNS_PER_ITEM;
  const welkin_ring ring = welkin_panorama_ring(sky, row);
  welkin_ray_bundle bundle;
  welkin_phases phases[WELKIN_COLUMNS_PER_ITEM];
  float cosines[WELKIN_COLUMNS_PER_ITEM];
  for (int i = 0; i < WELKIN_COLUMNS_PER_ITEM; ++i) {
    const float half_sine = (float)(first + i) * (1.0f / (WELKIN_PANORAMA_COLUMNS - 1));
    const float versine = welkin_versine_from_sun(panorama, ring, 2.0f * half_sine * half_sine);
    bundle.sun_mu[i] = panorama->sun_z;
    bundle.sun_cos[i] = 1.0f - versine;
    cosines[i] = 1.0f - 2.0f * half_sine * half_sine;
    phases[i] = welkin_phases_at(air, versine);
  }
  welkin_single single;
  welkin_scatter_once(air, tables, band, welkin_panorama_ray(sky, row), panorama->steps, &bundle, phases,
                      WELKIN_COLUMNS_PER_ITEM, true, &single);

  const welkin_cosine_series diffuse = welkin_series_through(work, welkin_diffuse_at(row, 0) + band);
  const welkin_cosine_series reflected =
      welkin_series_through(work, welkin_diffuse_at(row, 0) + WELKIN_BANDS + band);
  for (int i = 0; i < WELKIN_COLUMNS_PER_ITEM; ++i) {
    const int texel = row * WELKIN_PANORAMA_COLUMNS + first + i;
    const welkin_lanes glow = single.aerosol[i];
    const float phase = phases[i].broad + phases[i].peak;
    welkin_lanes rest = single.air[i] + welkin_series_at(&diffuse, cosines[i]);
    welkin_write_lanes(tables, panorama->bands_at + WELKIN_BANDS * texel + band,
                       welkin_lanes_log2(glow + rest));
    if (row >= WELKIN_SKY_ROWS) {
      const welkin_lanes ground = single.ground[i] + welkin_series_at(&reflected, cosines[i]);
      welkin_write_lanes(tables, panorama->ground_at + WELKIN_BANDS * texel + band,
                         welkin_lanes_log2(ground));
      rest += ground * welkin_lanes_of(&air->albedo, band);
    }
    if (band > WELKIN_GLOW_BAND || band + WELKIN_LANES <= WELKIN_GLOW_BAND) continue;
    welkin_lanes ratio =
        glow / (rest + glow * welkin_div(1.0f / WELKIN_MOST_GLOW_WEIGHT, phase) + WELKIN_TINY);
    welkin_write(work, WELKIN_GLOW_AT + 2 * texel, WELKIN_LANE(ratio, WELKIN_GLOW_BAND % WELKIN_LANES));
    welkin_write(work, WELKIN_GLOW_AT + 2 * texel + 1, phase);
  }
}

// Divides a texel's bands by 2^octaves, and returns their colour.
WELKIN_FN welkin_vec3 welkin_finish_texel(welkin_atmosphere_ref air, welkin_buffer_ref tables, int at,
                                          float octaves, welkin_gases gases, bool reflected) {
  float logs[WELKIN_BANDS];
  for (int k = 0; k < WELKIN_BANDS; ++k) logs[k] = welkin_read(tables, at + k) - octaves;
  for (int k = 0; k < WELKIN_BANDS; ++k) welkin_write(tables, at + k, logs[k]);
  return welkin_bands_to_xyz(air, tables, logs, gases, reflected);
}

WELKIN_FN void welkin_build_colours(welkin_atmosphere_ref air, welkin_panorama_ref panorama,
                                    welkin_buffer_ref tables, welkin_tables_ref work, int item) {
  const int row = item / WELKIN_PANORAMA_GROUPS, first = item * WELKIN_COLUMNS_PER_ITEM;
  const welkin_gases gases = {welkin_read(tables, panorama->gases_at + 2 * row),
                              welkin_read(tables, panorama->gases_at + 2 * row + 1)};
  const int glow = WELKIN_GLOW_AT + 2 * first;
  float octaves[WELKIN_COLUMNS_PER_ITEM];
  for (int i = 0; i < WELKIN_COLUMNS_PER_ITEM; ++i)
    octaves[i] = welkin_log2(1.0f + welkin_read(work, glow + 2 * i));
  welkin_vec3 xyz[WELKIN_COLUMNS_PER_ITEM];
  for (int i = 0; i < WELKIN_COLUMNS_PER_ITEM; ++i) {
    xyz[i] = welkin_finish_texel(air, tables, panorama->bands_at + WELKIN_BANDS * (first + i), octaves[i],
                                 gases, false);
    if (row >= WELKIN_SKY_ROWS)
      xyz[i] = xyz[i] + welkin_finish_texel(air, tables, panorama->ground_at + WELKIN_BANDS * (first + i),
                                            octaves[i], gases, true);
  }
  const int colours = panorama->colours_at + 4 * first;
  for (int i = 0; i < WELKIN_COLUMNS_PER_ITEM; ++i) {
    welkin_write(tables, colours + 4 * i, welkin_log2(xyz[i].x + WELKIN_TINY));
    welkin_write(tables, colours + 4 * i + 1, welkin_log2(xyz[i].y + WELKIN_TINY));
    welkin_write(tables, colours + 4 * i + 2, welkin_log2(xyz[i].z + WELKIN_TINY));
    welkin_write(tables, colours + 4 * i + 3,
                 welkin_div(welkin_read(work, glow + 2 * i), welkin_read(work, glow + 2 * i + 1)));
  }
}

#endif
