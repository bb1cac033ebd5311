// Three-component vectors, for directions and colours.
#ifndef WELKIN_VECTORS_H
#define WELKIN_VECTORS_H

#include "maths.h"

WELKIN_FN welkin_vec3 welkin_zero3(void) { return welkin_v3(0.0f, 0.0f, 0.0f); }
WELKIN_FN welkin_vec3 welkin_load3(const WELKIN_SKY_SPACE float* v) { return welkin_v3(v[0], v[1], v[2]); }
WELKIN_FN float welkin_dot(welkin_vec3 a, welkin_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
WELKIN_FN float welkin_distance2(welkin_vec3 a, welkin_vec3 b) { return welkin_dot(a - b, a - b); }
WELKIN_FN welkin_vec3 welkin_lerp3(welkin_vec3 a, welkin_vec3 b, float t) { return a + (b - a) * t; }
WELKIN_FN welkin_vec3 welkin_select3(bool first, welkin_vec3 a, welkin_vec3 b) {
  return welkin_v3(first ? a.x : b.x, first ? a.y : b.y, first ? a.z : b.z);
}
WELKIN_FN welkin_vec3 welkin_at_least3(welkin_vec3 v, float low) {
  return welkin_v3(welkin_max(v.x, low), welkin_max(v.y, low), welkin_max(v.z, low));
}

WELKIN_FN welkin_quad welkin_lerp_quad(welkin_quad a, welkin_quad b, float t) { return a + (b - a) * t; }

// A quad as plain floats, which a loop over many directions can read one at a time.
typedef struct {
  float at[4];
} welkin_four;

WELKIN_FN welkin_vec3 welkin_first_three(const welkin_four* v) {
  return welkin_v3(v->at[0], v->at[1], v->at[2]);
}
WELKIN_FN float welkin_sum4(const welkin_four* v) { return (v->at[0] + v->at[2]) + (v->at[1] + v->at[3]); }

// A row-major 3x3 matrix, and its transpose, times a vector.
WELKIN_FN welkin_vec3 welkin_transform(const WELKIN_SKY_SPACE float* m, welkin_vec3 v) {
  return welkin_v3(welkin_dot(welkin_load3(m), v), welkin_dot(welkin_load3(m + 3), v),
                   welkin_dot(welkin_load3(m + 6), v));
}
WELKIN_FN welkin_vec3 welkin_transform_back(const WELKIN_SKY_SPACE float* m, welkin_vec3 v) {
  return welkin_load3(m) * v.x + welkin_load3(m + 3) * v.y + welkin_load3(m + 6) * v.z;
}

// A direction's part along the sky's vertical: for a unit vector, the sine of its elevation.
WELKIN_FN float welkin_upward(welkin_sky_ref sky, welkin_vec3 direction) {
  return welkin_dot(welkin_load3(sky->sky_from_world + 6), direction);
}

// Whether a vector can be normalised: its length is from 1e-15 to 1e15, and not NaN. The test is on the bits,
// because fast-math removes a float test for NaN.
WELKIN_FN bool welkin_is_direction(welkin_vec3 v) {
  return welkin_bits(welkin_dot(v, v)) - 0x0d800000u < 0x71800000u - 0x0d800000u;
}

// The vector at unit length, or zero if it is no direction. All look-ups stay in bounds for a zero vector.
WELKIN_FN welkin_vec3 welkin_unit(welkin_vec3 v) {
  return welkin_select3(welkin_is_direction(v), v * welkin_rsqrt(welkin_dot(v, v)), welkin_zero3());
}

// The distance of a unit vector from the vertical axis, which is the cosine of its elevation.
WELKIN_FN float welkin_off_axis(welkin_vec3 v) { return welkin_sqrt(v.x * v.x + v.y * v.y); }

// The directions of one elevation.
typedef struct {
  float z, across;
} welkin_ring;

// Angles are in turns: the zenith angle from 0 to 1/2, and the azimuth from +Y towards +X.
WELKIN_FN welkin_ring welkin_ring_at(float zenith) {
  const welkin_ring ring = {welkin_sin_quarter(0.25f - zenith),
                            welkin_sin_quarter(welkin_min(zenith, 0.5f - zenith))};
  return ring;
}
WELKIN_FN welkin_vec3 welkin_on_ring(welkin_ring ring, float azimuth) {
  return welkin_v3(ring.across * welkin_sin_turns(azimuth), ring.across * welkin_cos_turns(azimuth), ring.z);
}
WELKIN_FN welkin_vec3 welkin_direction_at(float zenith, float azimuth) {
  return welkin_on_ring(welkin_ring_at(zenith), azimuth);
}

#endif
