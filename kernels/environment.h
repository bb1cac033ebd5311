// The environment light: a lat-long map under a bilinear filter that wraps in u and clamps in v.
#ifndef WELKIN_ENVIRONMENT_H
#define WELKIN_ENVIRONMENT_H

#include "vectors.h"

// Blends four RGB texels, given by their rows' offsets and their columns.
WELKIN_FN welkin_vec3 welkin_bilinear3(welkin_tables_ref tables, int upper_at, int lower_at, int left,
                                       int right, float tx, float ty) {
  const welkin_vec3 upper = welkin_table3(tables, upper_at + 3 * left) * (1.0f - tx) +
                            welkin_table3(tables, upper_at + 3 * right) * tx;
  const welkin_vec3 lower = welkin_table3(tables, lower_at + 3 * left) * (1.0f - tx) +
                            welkin_table3(tables, lower_at + 3 * right) * tx;
  return upper * (1.0f - ty) + lower * ty;
}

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

WELKIN_FN welkin_vec3 welkin_environment_rgb(welkin_sky_ref sky, welkin_tables_ref tables,
                                             welkin_map_point point) {
  const int width = sky->light.environment.width, at = sky->light.environment.texels_at;
  const int left = welkin_min_int((int)point.x, width - 1), right = left + 1 < width ? left + 1 : 0;
  const int upper = (int)point.y, lower = welkin_min_int(upper + 1, sky->light.environment.height - 1);
  return welkin_bilinear3(tables, at + 3 * width * upper, at + 3 * width * lower, left, right,
                          point.x - (float)left, point.y - (float)upper) *
         welkin_load3(sky->light.environment.gain);
}

#endif
