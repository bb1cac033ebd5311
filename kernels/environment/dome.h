// The environment light: a lat-long map under a bilinear filter that wraps in u and clamps in v.
#ifndef WELKIN_ENVIRONMENT_DOME_H
#define WELKIN_ENVIRONMENT_DOME_H

#include "../dome_spectrum.h"

// In texels from the centre of the first.
typedef struct {
  float x, y;
} welkin_map_point;

WELKIN_FN welkin_map_point welkin_map_point_of(welkin_sky_ref sky, welkin_vec3 direction) {
  const float width = (float)sky->light.environment.width, height = (float)sky->light.environment.height;
  const welkin_vec3 d = welkin_transform(sky->sky_from_world, direction);
  const float v = 2.0f * welkin_atan2_turns(welkin_off_axis(d), d.z) + sky->light.environment.shift_v;
  welkin_map_point point;
  // The grid's offset is minus half a texel.
  point.x = welkin_fraction(welkin_atan2_turns(d.x, d.y) + sky->grid.azimuth_offset) * width;
  point.y = welkin_clamp(v * height - 0.5f, 0.0f, height - 1.0f);
  return point;
}

// The four texels around a point: the offsets of the left two, and from those to the right two.
typedef struct {
  int upper, lower, step;
  float tx, ty;
} welkin_map_texels;

WELKIN_FN welkin_map_texels welkin_map_texels_at(welkin_sky_ref sky, welkin_map_point point) {
  const int width = sky->light.environment.width, left = welkin_min_int((int)point.x, width - 1),
            row = (int)point.y;
  const int upper = sky->light.environment.texels_at + 3 * (width * row + left);
  const welkin_map_texels texels = {
      upper, row + 1 < sky->light.environment.height ? upper + 3 * width : upper,
      left + 1 < width ? 3 : -3 * left, point.x - (float)left, point.y - (float)row};
  return texels;
}

// By weights, which unlike a difference keep a faint texel beside a sun exact.
WELKIN_FN void welkin_blend_texels(welkin_tables_ref tables, welkin_map_texels t, welkin_four* rgb) {
  const welkin_quad left =
      welkin_read_triple(tables, t.upper) * (1.0f - t.ty) + welkin_read_triple(tables, t.lower) * t.ty;
  const welkin_quad right = welkin_read_triple(tables, t.upper + t.step) * (1.0f - t.ty) +
                            welkin_read_triple(tables, t.lower + t.step) * t.ty;
  welkin_store_quad(rgb->at, left * (1.0f - t.tx) + right * t.tx);
}

WELKIN_FN welkin_vec3 welkin_gained(welkin_sky_ref sky, const welkin_four* rgb) {
  return welkin_first_three(rgb) * welkin_load3(sky->light.environment.gain);
}

// clang-format off
#define WELKIN_ENVIRONMENT_TEXEL(LOCATE, FETCH) \
  LOCATE(welkin_map_texels, texels, welkin_map_texels_at(sky, welkin_map_point_of(sky, direction))) \
  FETCH(welkin_four, rgb, welkin_blend_texels(tables, texels, &rgb))

#define WELKIN_ENVIRONMENT_RGB(LOCATE, FETCH, SHADE) \
  WELKIN_ENVIRONMENT_TEXEL(LOCATE, FETCH) \
  SHADE(welkin_gained(sky, &rgb))

// The curves are three primaries, so the mix is the colour.
#define WELKIN_ENVIRONMENT_SPECTRUM(LOCATE, FETCH, SHADE) \
  WELKIN_ENVIRONMENT_TEXEL(LOCATE, FETCH) \
  SHADE(welkin_mix_of(welkin_gained(sky, &rgb), 0.0f))
// clang-format on

#endif
