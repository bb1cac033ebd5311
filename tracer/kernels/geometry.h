// Rays against single shapes, and the transforms of instances.
#ifndef TRACER_GEOMETRY_H
#define TRACER_GEOMETRY_H

#include "types.h"

#define TRACER_FAR 1e30f

typedef struct {
  welkin_vec3 origin, direction;  // in an instance the direction keeps the world's measure of distance
} tracer_ray;

typedef struct {
  welkin_vec3 x, y, z, shift;  // rows
} tracer_transform;

WELKIN_FN welkin_vec3 tracer_cross(welkin_vec3 a, welkin_vec3 b) {
  return welkin_v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
WELKIN_FN float tracer_largest(welkin_vec3 v) {
  return welkin_max(welkin_max(welkin_abs(v.x), welkin_abs(v.y)), welkin_abs(v.z));
}
WELKIN_FN welkin_vec3 tracer_turned(tracer_transform m, welkin_vec3 v) {
  return welkin_v3(welkin_dot(m.x, v), welkin_dot(m.y, v), welkin_dot(m.z, v));
}

WELKIN_FN tracer_transform tracer_blended(const WELKIN_GLOBAL float* a, const WELKIN_GLOBAL float* b,
                                          float t) {
  const tracer_transform m = {welkin_lerp3(welkin_load3(a), welkin_load3(b), t),
                              welkin_lerp3(welkin_load3(a + 3), welkin_load3(b + 3), t),
                              welkin_lerp3(welkin_load3(a + 6), welkin_load3(b + 6), t),
                              welkin_lerp3(welkin_load3(a + 9), welkin_load3(b + 9), t)};
  return m;
}

WELKIN_FN tracer_transform tracer_inverted(tracer_transform m) {
  const welkin_vec3 a = tracer_cross(m.y, m.z), b = tracer_cross(m.z, m.x), c = tracer_cross(m.x, m.y);
  const float scale = 1.0f / welkin_dot(m.x, a);
  tracer_transform inverse = {welkin_v3(a.x, b.x, c.x) * scale, welkin_v3(a.y, b.y, c.y) * scale,
                              welkin_v3(a.z, b.z, c.z) * scale, welkin_zero3()};
  inverse.shift = tracer_turned(inverse, m.shift) * -1.0f;
  return inverse;
}

WELKIN_FN tracer_transform tracer_object_from_world(const WELKIN_GLOBAL TracerInstance* instance,
                                                    float time) {
  if (instance->moves) return tracer_inverted(tracer_blended(instance->opening, instance->closing, time));
  const WELKIN_GLOBAL float* m = instance->inverse;
  const tracer_transform still = {welkin_load3(m), welkin_load3(m + 3), welkin_load3(m + 6),
                                  welkin_load3(m + 9)};
  return still;
}

WELKIN_FN tracer_ray tracer_transformed(tracer_transform m, tracer_ray ray) {
  const tracer_ray inside = {tracer_turned(m, ray.origin) + m.shift, tracer_turned(m, ray.direction)};
  return inside;
}

WELKIN_FN float tracer_reciprocal(float x) { return welkin_div(1.0f, welkin_abs(x) > 1e-20f ? x : 1e-20f); }
WELKIN_FN welkin_vec3 tracer_slopes(tracer_ray ray) {
  return welkin_v3(tracer_reciprocal(ray.direction.x), tracer_reciprocal(ray.direction.y),
                   tracer_reciprocal(ray.direction.z));
}

// These give the distance to the shape, or TRACER_FAR.

WELKIN_FN float tracer_box_distance(const WELKIN_GLOBAL float* box, welkin_vec3 origin, welkin_vec3 slopes,
                                    float limit) {
  const welkin_vec3 a = (welkin_load3(box) - origin) * slopes, b = (welkin_load3(box + 3) - origin) * slopes;
  const float entry = welkin_max(welkin_max(welkin_min(a.x, b.x), welkin_min(a.y, b.y)),
                                 welkin_max(welkin_min(a.z, b.z), 0.0f));
  const float leaving = welkin_min(welkin_min(welkin_max(a.x, b.x), welkin_max(a.y, b.y)),
                                   welkin_min(welkin_max(a.z, b.z), limit));
  return entry <= 1.000001f * leaving ? entry : TRACER_FAR;
}

// Moller and Trumbore's test. The edges reach a little beyond the triangle, so that no ray slips between two.
WELKIN_FN float tracer_triangle_distance(const WELKIN_GLOBAL TracerTriangle* triangle, tracer_ray ray,
                                         float* u, float* v) {
  const welkin_vec3 edge1 = welkin_load3(triangle->edge1), edge2 = welkin_load3(triangle->edge2);
  const welkin_vec3 offset = ray.origin - welkin_load3(triangle->corner);
  const welkin_vec3 p = tracer_cross(ray.direction, edge2), q = tracer_cross(offset, edge1);
  const float scale = welkin_div(1.0f, welkin_dot(edge1, p)), distance = welkin_dot(edge2, q) * scale;
  *u = welkin_dot(offset, p) * scale;
  *v = welkin_dot(ray.direction, q) * scale;
  return *u >= -1e-5f && *v >= -1e-5f && *u + *v <= 1.00001f && distance > 0.0f ? distance : TRACER_FAR;
}

// From the point of closest approach, which stays precise for a distant ray.
WELKIN_FN float tracer_sphere_distance(tracer_ray ray) {
  const float scale = welkin_div(1.0f, welkin_dot(ray.direction, ray.direction)),
              middle = -welkin_dot(ray.origin, ray.direction) * scale;
  const welkin_vec3 closest = ray.origin + ray.direction * middle;
  const float inside = 1.0f - welkin_dot(closest, closest),
              half_chord = welkin_sqrt(welkin_max(inside, 0.0f) * scale);
  const float distance = middle > half_chord ? middle - half_chord : middle + half_chord;
  return inside > 0.0f && distance > 0.0f ? distance : TRACER_FAR;
}

WELKIN_FN float tracer_ground_distance(const WELKIN_GLOBAL TracerFrame* frame, tracer_ray ray) {
  const welkin_vec3 offset = ray.origin - welkin_load3(frame->ground_centre);
  const float distance = -offset.z * tracer_reciprocal(ray.direction.z);
  return distance > 0.0f && welkin_off_axis(offset + ray.direction * distance) < frame->ground_radius
             ? distance
             : TRACER_FAR;
}

#endif
