// Reads an atmosphere's view tables.
#ifndef WELKIN_ATMOSPHERE_LOOKUP_H
#define WELKIN_ATMOSPHERE_LOOKUP_H

#include "../grid.h"
#include "phase.h"

typedef struct {
  float x, y;   // in texels
  float phase;  // the aerosol's
} welkin_view_point;

// All of a point but its row.
typedef struct {
  welkin_ring ring;
  float x, phase;
} welkin_view_column;

WELKIN_FN welkin_view_column welkin_view_column_of(welkin_sky_ref sky, welkin_vec3 direction) {
  const welkin_vec3 d = welkin_transform(sky->sky_from_world, direction);
  const welkin_ring ring = {d.z, welkin_off_axis(d)};
  const float half_sine2 = 0.5f - 0.5f * welkin_div(d.y, welkin_max(ring.across, WELKIN_TINY));
  const welkin_view_column column = {
      ring, welkin_sqrt(welkin_clamp(half_sine2, 0.0f, 0.999999f)) * (WELKIN_VIEW_COLUMNS - 1),
      welkin_aerosol_phase(&sky->light.atmosphere,
                           0.5f * welkin_distance2(direction, welkin_load3(sky->sun.direction)))};
  return column;
}

WELKIN_FN welkin_view_point welkin_view_point_in(welkin_sky_ref sky, welkin_view_column column) {
  const float y = welkin_span_at(sky, column.ring) * (WELKIN_VIEW_ROWS - 2);
  const welkin_view_point point = {
      column.x, column.ring.z >= sky->horizon_z ? y : welkin_min(y + 1.0f, WELKIN_VIEW_ROWS - 1.0001f),
      column.phase};
  return point;
}

WELKIN_FN welkin_view_point welkin_view_point_of(welkin_sky_ref sky, welkin_vec3 direction) {
  return welkin_view_point_in(sky, welkin_view_column_of(sky, direction));
}

// The upper left of the four texels around a point, and how far the point is from it.
typedef struct {
  int index;
  float tx, ty;
} welkin_view_texel;

WELKIN_FN welkin_view_texel welkin_view_texel_at(welkin_view_point point) {
  const int column = (int)point.x, row = (int)point.y;
  const welkin_view_texel texel = {row * WELKIN_VIEW_COLUMNS + column, point.x - (float)column,
                                   point.y - (float)row};
  return texel;
}

// Four floats of a table whose texels have `stride` of them.
WELKIN_FN welkin_quad welkin_view_quad(welkin_tables_ref table, int stride, welkin_view_texel texel) {
  welkin_tables_ref upper = table + stride * texel.index, lower = upper + stride * WELKIN_VIEW_COLUMNS;
  return welkin_lerp_quad(
      welkin_lerp_quad(welkin_load_quad(upper), welkin_load_quad(lower), texel.ty),
      welkin_lerp_quad(welkin_load_quad(upper + stride), welkin_load_quad(lower + stride), texel.ty),
      texel.tx);
}

// What the tables' values are to be multiplied by.
WELKIN_FN float welkin_view_scale(welkin_sky_ref sky, float weight, float phase) {
  return sky->light.atmosphere.brightness * (1.0f + weight * phase);
}

WELKIN_FN welkin_vec3 welkin_rgb_from_logs(welkin_vec3 logs, float scale) {
  return welkin_rgb_from_xyz(welkin_v3(welkin_scaled_exp2(scale, logs.x), welkin_scaled_exp2(scale, logs.y),
                                       welkin_scaled_exp2(scale, logs.z)));
}

WELKIN_FN welkin_vec3 welkin_atmosphere_rgb(welkin_sky_ref sky, welkin_tables_ref tables,
                                            welkin_view_point point) {
  const welkin_quad logs = welkin_view_quad(tables + WELKIN_VIEW_XYZ_AT, 4, welkin_view_texel_at(point));
  return welkin_rgb_from_logs(welkin_v3(WELKIN_QUAD(logs, 0), WELKIN_QUAD(logs, 1), WELKIN_QUAD(logs, 2)),
                              welkin_view_scale(sky, WELKIN_QUAD(logs, 3), point.phase));
}

typedef struct {
  float oxygen, water;
  float scale;
  float ground;  // 1 if it is seen, else 0
} welkin_spectral_weights;

typedef struct {
  welkin_quad air[2], ground[2];  // log2 of the eight bands
  welkin_spectral_weights weights;
} welkin_atmosphere_spectrum;

WELKIN_FN bool welkin_sees_ground(welkin_view_point point) { return point.y >= WELKIN_SKY_ROWS; }

WELKIN_FN void welkin_read_bands(welkin_tables_ref table, welkin_view_texel texel, welkin_quad* bands) {
  bands[0] = welkin_view_quad(table, 8, texel);
  bands[1] = welkin_view_quad(table + 4, 8, texel);
}

// Oxygen and water of the texel's row, and then of the next.
WELKIN_FN welkin_quad welkin_read_gases(welkin_tables_ref tables, welkin_view_texel texel) {
  return welkin_load_any_quad(tables + WELKIN_VIEW_GASES_AT + 2 * (texel.index / WELKIN_VIEW_COLUMNS));
}

WELKIN_FN welkin_spectral_weights welkin_spectral_weights_of(welkin_sky_ref sky, welkin_view_point point,
                                                             float phase_weight, const float* gases) {
  const float ty = welkin_view_texel_at(point).ty;
  const welkin_spectral_weights weights = {
      welkin_lerp(gases[0], gases[2], ty), welkin_lerp(gases[1], gases[3], ty),
      welkin_view_scale(sky, phase_weight, point.phase), welkin_sees_ground(point) ? 1.0f : 0.0f};
  return weights;
}

WELKIN_FN void welkin_atmosphere_spectrum_at(welkin_sky_ref sky, welkin_tables_ref tables,
                                             welkin_view_point point, welkin_atmosphere_spectrum* spectrum) {
  const welkin_view_texel texel = welkin_view_texel_at(point);
  const welkin_quad colour = welkin_view_quad(tables + WELKIN_VIEW_XYZ_AT, 4, texel);
  float gases[4];
  welkin_store_quad(gases, welkin_read_gases(tables, texel));
  spectrum->weights = welkin_spectral_weights_of(sky, point, WELKIN_QUAD(colour, 3), gases);
  welkin_read_bands(tables + WELKIN_VIEW_BANDS_AT, texel, spectrum->air);
  // Where the ground is not seen, the air's bands stand in for it, with no weight.
  spectrum->ground[0] = spectrum->air[0];
  spectrum->ground[1] = spectrum->air[1];
  if (welkin_sees_ground(point)) welkin_read_bands(tables + WELKIN_GROUND_TEXELS_AT, texel, spectrum->ground);
}

// A spectrum at one wavelength takes two steps, one on whole quads and one on their elements. Between them
// are four floats each whose sums are log2 of the air's and of the ground's light, and the rest of the
// wavelength's description.
WELKIN_FN void welkin_spectral_terms_at(welkin_sky_ref sky, welkin_tables_ref tables,
                                        const welkin_atmosphere_spectrum* spectrum, welkin_wavelength place,
                                        float* air, float* ground, float* rest) {
  welkin_tables_ref below = tables + sky->spectra_at + WELKIN_DESCRIPTION_SIZE * place.index,
                    above = tables + sky->spectra_at + WELKIN_DESCRIPTION_SIZE * place.next;
  welkin_quad about[3];
  WELKIN_UNROLL
  for (int i = 0; i < 3; ++i)
    about[i] =
        welkin_lerp_quad(welkin_load_quad(below + 4 * i), welkin_load_quad(above + 4 * i), place.fraction);
  welkin_store_quad(air, about[0] * spectrum->air[0] + about[1] * spectrum->air[1]);
  welkin_store_quad(ground, about[0] * spectrum->ground[0] + about[1] * spectrum->ground[1]);
  welkin_store_quad(rest, about[2]);
}

WELKIN_FN float welkin_sum_terms(welkin_spectral_weights weights, const float* air, const float* ground,
                                 const float* rest) {
  const float absorbed =
      rest[WELKIN_OXYGEN_DEPTH - 8] * weights.oxygen + rest[WELKIN_WATER_DEPTH - 8] * weights.water;
  return weights.scale * rest[WELKIN_SOLAR - 8] *
         (welkin_exp2(welkin_min(welkin_sum4(air) - absorbed, 20.0f)) +
          weights.ground * rest[WELKIN_GROUND_ALBEDO - 8] *
              welkin_exp2(welkin_min(welkin_sum4(ground) - absorbed, 20.0f)));
}

#endif
