// An atmosphere's dome, read from its panorama; tables.h has the layout.
#ifndef WELKIN_ATMOSPHERE_DOME_H
#define WELKIN_ATMOSPHERE_DOME_H

#include "../dome_spectrum.h"
#include "../mapping.h"
#include "phase.h"

// ---- Locate ----

// The direction of its light, in the sky's frame.
WELKIN_FN welkin_vec3 welkin_panorama_light(welkin_panorama_ref panorama) {
  return welkin_v3(panorama->towards[0] * panorama->sun_across, panorama->towards[1] * panorama->sun_across,
                   panorama->sun_z);
}

// All of a direction's place but its row.
typedef struct {
  welkin_ring ring;
  float x;      // in texels
  float phase;  // the aerosol's
} welkin_panorama_column;

// For an azimuth a from the light, sin^2(a / 2) = (1 - cos a) / 2.
WELKIN_FN welkin_panorama_column welkin_panorama_column_of(welkin_sky_ref sky, welkin_panorama_ref panorama,
                                                           welkin_vec3 direction) {
  const welkin_vec3 d = welkin_transform(sky->sky_from_world, direction);
  const welkin_ring ring = {d.z, welkin_off_axis(d)};
  const float along = d.x * panorama->towards[0] + d.y * panorama->towards[1];
  const float half_sine2 = 0.5f - 0.5f * welkin_div(along, welkin_max(ring.across, WELKIN_TINY));
  const welkin_panorama_column column = {
      ring, welkin_sqrt(welkin_clamp(half_sine2, 0.0f, 0.999999f)) * (WELKIN_PANORAMA_COLUMNS - 1),
      welkin_aerosol_phase(&sky->light.atmosphere,
                           0.5f * welkin_distance2(d, welkin_panorama_light(panorama)))};
  return column;
}

// The upper left of the four texels around a direction, and how far the direction is from it.
typedef struct {
  int index;
  float tx, ty;
} welkin_panorama_texel;

WELKIN_FN welkin_panorama_texel welkin_panorama_texel_in(welkin_sky_ref sky, welkin_panorama_column column) {
  const float rows =
      welkin_span_of_ring(sky, WELKIN_MAPPING_HORIZON, column.ring) * (WELKIN_PANORAMA_ROWS - 2);
  const float y =
      column.ring.z >= sky->horizon_z ? rows : welkin_min(rows + 1.0f, WELKIN_PANORAMA_ROWS - 1.0001f);
  const int left = (int)column.x, row = (int)y;
  const welkin_panorama_texel texel = {row * WELKIN_PANORAMA_COLUMNS + left, column.x - (float)left,
                                       y - (float)row};
  return texel;
}

WELKIN_FN bool welkin_sees_ground(welkin_panorama_texel texel) {
  return texel.index >= WELKIN_SKY_ROWS * WELKIN_PANORAMA_COLUMNS;
}

// Where the ground is not seen, the air's bands stand in for its, and get no weight.
WELKIN_FN int welkin_ground_bands_at(welkin_panorama_ref panorama, welkin_panorama_texel texel) {
  return welkin_sees_ground(texel) ? panorama->ground_at : panorama->bands_at;
}

// ---- Fetch ----

// Four floats of a table whose texels have `stride` of them.
WELKIN_FN welkin_quad welkin_panorama_quad(welkin_tables_ref tables, int table_at, int stride,
                                           welkin_panorama_texel texel) {
  const int upper = table_at + stride * texel.index, lower = upper + stride * WELKIN_PANORAMA_COLUMNS;
  return welkin_lerp_quad(
      welkin_lerp_quad(welkin_read_quad(tables, upper), welkin_read_quad(tables, lower), texel.ty),
      welkin_lerp_quad(welkin_read_quad(tables, upper + stride), welkin_read_quad(tables, lower + stride),
                       texel.ty),
      texel.tx);
}

WELKIN_FN void welkin_fetch_colour(welkin_tables_ref tables, welkin_panorama_ref panorama,
                                   welkin_panorama_texel texel, welkin_four* colour) {
  welkin_store_quad(colour->at, welkin_panorama_quad(tables, panorama->colours_at, 4, texel));
}

// `gases` gets oxygen and water of the texel's row, and then of the next.
WELKIN_FN void welkin_fetch_bands(welkin_tables_ref tables, welkin_panorama_ref panorama,
                                  welkin_panorama_texel texel, int ground_at, welkin_spectral_bands* bands,
                                  welkin_four* gases) {
  welkin_spectral_bands read;
  // A GPU saves the loads of a ground that is not seen; a CPU would lose more on the branch.
  WELKIN_UNROLL
  for (int i = 0; i < WELKIN_BANDS / 4; ++i) {
    read.air[i] = welkin_panorama_quad(tables, panorama->bands_at + 4 * i, WELKIN_BANDS, texel);
    read.ground[i] = welkin_sees_ground(texel) || WELKIN_COLUMNS_PER_ITEM > 1
                         ? welkin_panorama_quad(tables, ground_at + 4 * i, WELKIN_BANDS, texel)
                         : read.air[i];
  }
  const int row = (int)((unsigned int)texel.index / WELKIN_PANORAMA_COLUMNS);
  welkin_store_quad(gases->at, welkin_read_any_quad(tables, panorama->gases_at + 2 * row));
  *bands = read;
}

// `air` and `ground` get four floats each whose sums are log2 of their light at one wavelength, and `rest`
// the rest of that wavelength's description.
WELKIN_FN void welkin_fetch_terms(welkin_sky_ref sky, welkin_tables_ref tables,
                                  const welkin_spectral_bands* bands, welkin_wavelength wavelength,
                                  welkin_four* air, welkin_four* ground, welkin_four* rest) {
  const int below = sky->spectra_at + WELKIN_DESCRIPTION_SIZE * wavelength.index,
            above = sky->spectra_at + WELKIN_DESCRIPTION_SIZE * wavelength.next;
  welkin_quad about[WELKIN_DESCRIPTION_SIZE / 4];
  WELKIN_UNROLL
  for (int i = 0; i < WELKIN_DESCRIPTION_SIZE / 4; ++i) {
    about[i] = welkin_lerp_quad(welkin_read_quad(tables, below + 4 * i),
                                welkin_read_quad(tables, above + 4 * i), wavelength.fraction);
  }
  welkin_store_quad(air->at, about[0] * bands->air[0] + about[1] * bands->air[1]);
  welkin_store_quad(ground->at, about[0] * bands->ground[0] + about[1] * bands->ground[1]);
  welkin_store_quad(rest->at, about[2]);
}

// ---- Shade ----

// What the tables' values are to be multiplied by: this puts the glow around the light back.
WELKIN_FN float welkin_panorama_scale(welkin_panorama_ref panorama, welkin_panorama_column column,
                                      const welkin_four* colour) {
  return panorama->brightness * (1.0f + colour->at[3] * column.phase);
}

WELKIN_FN welkin_vec3 welkin_shade_panorama(welkin_panorama_ref panorama, welkin_panorama_column column,
                                            const welkin_four* colour) {
  const float scale = welkin_panorama_scale(panorama, column, colour);
  return welkin_rgb_from_xyz(welkin_v3(welkin_scaled_exp2(scale, colour->at[0]),
                                       welkin_scaled_exp2(scale, colour->at[1]),
                                       welkin_scaled_exp2(scale, colour->at[2])));
}

// The atmosphere's welkin_spectral_weights.
#define WELKIN_OXYGEN_AMOUNT 0
#define WELKIN_WATER_AMOUNT 1
#define WELKIN_SPECTRUM_SCALE 2
#define WELKIN_GROUND_SEEN 3  // 1 or 0

WELKIN_FN welkin_spectral_weights welkin_panorama_weights(welkin_panorama_ref panorama,
                                                          welkin_panorama_column column,
                                                          welkin_panorama_texel texel,
                                                          const welkin_four* colour,
                                                          const welkin_four* gases) {
  welkin_spectral_weights weights;
  weights.at[WELKIN_OXYGEN_AMOUNT] = welkin_lerp(gases->at[0], gases->at[2], texel.ty);
  weights.at[WELKIN_WATER_AMOUNT] = welkin_lerp(gases->at[1], gases->at[3], texel.ty);
  weights.at[WELKIN_SPECTRUM_SCALE] = welkin_panorama_scale(panorama, column, colour);
  weights.at[WELKIN_GROUND_SEEN] = welkin_sees_ground(texel) ? 1.0f : 0.0f;
  return weights;
}

// scale * sunlight * (air + albedo * white ground) * the gases' transmittance.
WELKIN_FN float welkin_sum_terms(welkin_spectral_weights weights, const welkin_four* air,
                                 const welkin_four* ground, const welkin_four* rest) {
  const float absorbed = rest->at[WELKIN_OXYGEN_DEPTH - WELKIN_BANDS] * weights.at[WELKIN_OXYGEN_AMOUNT] +
                         rest->at[WELKIN_WATER_DEPTH - WELKIN_BANDS] * weights.at[WELKIN_WATER_AMOUNT];
  return weights.at[WELKIN_SPECTRUM_SCALE] * rest->at[WELKIN_SOLAR - WELKIN_BANDS] *
         (welkin_exp2(welkin_min(welkin_sum4(air) - absorbed, WELKIN_BRIGHTEST_LOG)) +
          weights.at[WELKIN_GROUND_SEEN] * rest->at[WELKIN_GROUND_ALBEDO - WELKIN_BANDS] *
              welkin_exp2(welkin_min(welkin_sum4(ground) - absorbed, WELKIN_BRIGHTEST_LOG)));
}

// clang-format off
#define WELKIN_PANORAMA (&sky->light.atmosphere.panorama)

#define WELKIN_ATMOSPHERE_COLOUR(LOCATE, FETCH) \
  LOCATE(welkin_panorama_column, column, welkin_panorama_column_of(sky, WELKIN_PANORAMA, direction)) \
  LOCATE(welkin_panorama_texel, texel, welkin_panorama_texel_in(sky, column)) \
  FETCH(welkin_four, colour, welkin_fetch_colour(tables, WELKIN_PANORAMA, texel, &colour))

#define WELKIN_ATMOSPHERE_RGB(LOCATE, FETCH, SHADE) \
  WELKIN_ATMOSPHERE_COLOUR(LOCATE, FETCH) \
  SHADE(welkin_shade_panorama(WELKIN_PANORAMA, column, &colour))

#define WELKIN_ATMOSPHERE_SPECTRUM(LOCATE, FETCH, SHADE) \
  WELKIN_ATMOSPHERE_COLOUR(LOCATE, FETCH) \
  LOCATE(int, ground_at, welkin_ground_bands_at(WELKIN_PANORAMA, texel)) \
  FETCH(welkin_four, gases, welkin_fetch_bands(tables, WELKIN_PANORAMA, texel, ground_at, bands, &gases)) \
  SHADE(welkin_panorama_weights(WELKIN_PANORAMA, column, texel, &colour, &gases))

#define WELKIN_ATMOSPHERE_WAVELENGTH(LOCATE, FETCH, SHADE) \
  FETCH(welkin_four, air, ) \
  FETCH(welkin_four, ground, ) \
  FETCH(welkin_four, rest, welkin_fetch_terms(sky, tables, bands, wavelength, &air, &ground, &rest)) \
  SHADE(welkin_sum_terms(weights, &air, &ground, &rest))
// clang-format on

#endif
