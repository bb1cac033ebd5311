// The environment light: a lat-long map under a bilinear filter that wraps in u and clamps in v.
#ifndef WELKIN_ENVIRONMENT_H
#define WELKIN_ENVIRONMENT_H

#include "vectors.h"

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
WELKIN_FN welkin_quad welkin_blend_texels(welkin_tables_ref tables, welkin_map_texels t) {
  const welkin_quad left =
      welkin_load_triple(tables + t.upper) * (1.0f - t.ty) + welkin_load_triple(tables + t.lower) * t.ty;
  const welkin_quad right = welkin_load_triple(tables + t.upper + t.step) * (1.0f - t.ty) +
                            welkin_load_triple(tables + t.lower + t.step) * t.ty;
  return left * (1.0f - t.tx) + right * t.tx;
}

WELKIN_FN welkin_vec3 welkin_gained(welkin_sky_ref sky, const float* rgb) {
  return welkin_v3(rgb[0], rgb[1], rgb[2]) * welkin_load3(sky->light.environment.gain);
}

WELKIN_FN welkin_vec3 welkin_environment_rgb(welkin_sky_ref sky, welkin_tables_ref tables,
                                             welkin_map_point point) {
  float rgb[4];
  welkin_store_quad(rgb, welkin_blend_texels(tables, welkin_map_texels_at(sky, point)));
  return welkin_gained(sky, rgb);
}

#endif
