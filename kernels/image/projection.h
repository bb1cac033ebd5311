// From a point of an image, with u and v from 0 to 1 and v running down, to a direction.
#ifndef WELKIN_PROJECTION_H
#define WELKIN_PROJECTION_H

#include "../vectors.h"

typedef const WELKIN_SKY_SPACE WELKIN_TYPE(SkyView) * welkin_view_ref;

// The octahedral equal-area square, as pbrt-v4 reads it: the zenith in the centre, the nadir in the corners.
// After Clarberg 2008: the diamond |a| + |b| = r holds r^2 / 2 of the square, and the cap above z = 1 - r^2
// holds as much of the sphere; the azimuth runs evenly along the diamond's sides.
WELKIN_FN welkin_vec3 welkin_equal_area_direction(float u, float v) {
  const float a = 2.0f * u - 1.0f, b = 2.0f * v - 1.0f;
  const float side = 1.0f - welkin_abs(a) - welkin_abs(b);
  const float r = 1.0f - welkin_abs(side);
  const float turns = 0.125f * (welkin_div(welkin_abs(b) - welkin_abs(a), welkin_max(r, WELKIN_TINY)) + 1.0f);
  const float across = r * welkin_sqrt(2.0f - r * r);
  const float x = across * welkin_sin_quarter(0.25f - turns), y = across * welkin_sin_quarter(turns),
              z = 1.0f - r * r;
  return welkin_v3(a < 0.0f ? -x : x, b < 0.0f ? -y : y, side < 0.0f ? -z : z);
}

// Six faces from top to bottom, +X -X +Y -Y +Z -Z, each turned as in OpenGL. The result lies on the cube.
WELKIN_FN welkin_vec3 welkin_cube_direction(float u, float v) {
  const int face = welkin_min_int((int)(6.0f * v), 5);
  const float s = 2.0f * u - 1.0f, t = 2.0f * (6.0f * v - (float)face) - 1.0f;
  const float sign = (face & 1) ? -1.0f : 1.0f;
  return welkin_select3(
      face < 2, welkin_v3(sign, -t, -sign * s),
      welkin_select3(face < 4, welkin_v3(s, sign, sign * t), welkin_v3(sign * s, -t, sign)));
}

// The upper hemisphere, equidistant, as seen looking up: north at the top and east on the left. Zero outside
// the circle.
WELKIN_FN welkin_vec3 welkin_fisheye_direction(float u, float v) {
  const float a = 1.0f - 2.0f * u, b = 1.0f - 2.0f * v;
  const float r = welkin_max(welkin_sqrt(a * a + b * b), 1e-10f);
  const float across = welkin_div(welkin_sin_quarter(0.25f * r), r);
  return welkin_select3(r <= 1.0f, welkin_v3(a * across, b * across, welkin_sin_quarter(0.25f - 0.25f * r)),
                        welkin_zero3());
}

// In the view's own frame, and not of unit length for the cube and the perspective view.
WELKIN_FN welkin_vec3 welkin_projected(int projection, float u, float v) {
  if (projection == WELKIN_VIEW_PERSPECTIVE) return welkin_v3(2.0f * u - 1.0f, 1.0f, 1.0f - 2.0f * v);
  if (projection == WELKIN_VIEW_LATLONG) return welkin_direction_at(0.5f * v, u);
  if (projection == WELKIN_VIEW_EQUAL_AREA) return welkin_equal_area_direction(u, v);
  if (projection == WELKIN_VIEW_CUBE) return welkin_cube_direction(u, v);
  return welkin_fisheye_direction(u, v);
}

WELKIN_FN welkin_vec3 welkin_view_direction(welkin_view_ref view, float u, float v) {
  return welkin_transform(view->world_from_view, welkin_projected(view->projection, u, v));
}

WELKIN_FN welkin_vec3 welkin_pixel_direction(welkin_view_ref view, int x, int y) {
  return welkin_view_direction(view, ((float)x + 0.5f) * view->u_per_pixel,
                               ((float)y + 0.5f) * view->v_per_pixel);
}

// Solid angle per unit area of the image, for the four projections that are baked. The fisheye's formula runs
// on beyond its circle. A lat-long has 2 pi by pi radians, times the sine of the zenith angle; a cube's 24
// units of area are seen from a distance d at a cosine of 1 / d.
WELKIN_FN float welkin_projection_jacobian(int projection, float u, float v) {
  if (projection == WELKIN_VIEW_EQUAL_AREA) return 4.0f * WELKIN_PI;
  if (projection == WELKIN_VIEW_LATLONG) {
    return 2.0f * WELKIN_PI * WELKIN_PI * welkin_sin_quarter(0.5f * welkin_min(v, 1.0f - v));
  }
  if (projection == WELKIN_VIEW_CUBE) {
    const welkin_vec3 d = welkin_cube_direction(u, v);
    return welkin_div(24.0f, welkin_dot(d, d) * welkin_sqrt(welkin_dot(d, d)));
  }
  const float r = welkin_max(2.0f * welkin_sqrt((u - 0.5f) * (u - 0.5f) + (v - 0.5f) * (v - 0.5f)), 1e-3f);
  return 2.0f * WELKIN_PI * welkin_div(welkin_sin_quarter(0.25f * welkin_min(r, 2.0f - r)), r);
}

#endif
