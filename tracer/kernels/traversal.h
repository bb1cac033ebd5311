// Finds what a ray hits, through the tree of instances and each instance's tree of triangles.
#ifndef TRACER_TRAVERSAL_H
#define TRACER_TRAVERSAL_H

#include "geometry.h"

#define TRACER_NOTHING (-1)
#define TRACER_GROUND (-2)

typedef struct {
  float distance, u, v;
  int instance;  // or one of the two above
  int triangle;
} tracer_hit;

// Both levels share one loop and one stack, which keeps a GPU's threads together. With `any` it stops at the
// first hit, as a shadow ray may.
WELKIN_FN tracer_hit tracer_trace(const tracer_world* world, tracer_ray given, float time, bool any) {
  tracer_hit hit = {world->frame->reach, 0.0f, 0.0f, TRACER_NOTHING, 0};
  const float ground = tracer_ground_distance(world->frame, given);
  if (ground < hit.distance) {
    hit.distance = ground;
    hit.instance = TRACER_GROUND;
    if (any) return hit;
  }

  int stack[2 * TRACER_MOST_DEPTH + 2];
  int depth = 0, instance = 0, entered_at = -1, link = world->frame->root;
  tracer_ray ray = given;
  welkin_vec3 slopes = tracer_slopes(ray);
  for (;;) {
    while (link >= 0 && link < TRACER_SPHERE) {
      const WELKIN_GLOBAL TracerNode* node = world->nodes + link;
      const float first = tracer_box_distance(node->boxes, ray.origin, slopes, hit.distance);
      const float second = tracer_box_distance(node->boxes + 6, ray.origin, slopes, hit.distance);
      const int a = node->links[0], b = node->links[1];
      if (welkin_max(first, second) < TRACER_FAR) stack[depth++] = first < second ? b : a;
      link = first < second ? a : second < TRACER_FAR ? b : TRACER_NO_LINK;
      if (link == TRACER_NO_LINK && depth > welkin_max_int(entered_at, 0)) link = stack[--depth];
    }
    if (link < 0 && (~link & 7) == 0) {
      instance = ~link >> 3;
      entered_at = depth;
      ray = tracer_transformed(tracer_object_from_world(world->instances + instance, time), given);
      slopes = tracer_slopes(ray);
      link = world->instances[instance].link;
      continue;
    }
    const int first_shape = link < 0 ? ~link >> 3 : 0, shapes = link < 0                ? ~link & 7
                                                                : link == TRACER_SPHERE ? 1
                                                                                        : 0;
    for (int i = first_shape; i < first_shape + shapes; ++i) {
      tracer_hit found = {0.0f, 0.0f, 0.0f, instance, i};
      found.distance = link < 0 ? tracer_triangle_distance(world->triangles + i, ray, &found.u, &found.v)
                                : tracer_sphere_distance(ray);
      if (found.distance < hit.distance) hit = found;
    }
    if (depth == 0 || (any && hit.instance >= 0)) return hit;
    if (depth == entered_at) {
      entered_at = -1;
      ray = given;
      slopes = tracer_slopes(ray);
    }
    link = stack[--depth];
  }
}

typedef struct {
  welkin_vec3 point;           // a little off the surface
  welkin_vec3 facing, normal;  // true and smooth, on the ray's side
  TracerMaterial material;
} tracer_surface;

WELKIN_FN tracer_surface tracer_surface_at(const tracer_world* world, tracer_ray ray, float time,
                                           tracer_hit hit) {
  tracer_surface surface;
  surface.facing = surface.normal = welkin_v3(0.0f, 0.0f, 1.0f);
  if (hit.instance == TRACER_GROUND) {
    for (int i = 0; i < 3; ++i) surface.material.colour[i] = world->frame->ground_colour[i];
    surface.material.roughness = 1.0f;
    surface.material.kind = TRACER_DIFFUSE;
  } else {
    const WELKIN_GLOBAL TracerInstance* instance = world->instances + hit.instance;
    const tracer_transform m = tracer_object_from_world(instance, time);
    welkin_vec3 facing = tracer_turned(m, ray.origin + ray.direction * hit.distance) + m.shift,
                normal = facing;
    int material = instance->material;
    if (instance->link != TRACER_SPHERE) {
      const WELKIN_GLOBAL TracerTriangle* triangle = world->triangles + hit.triangle;
      normal = facing = tracer_cross(welkin_unit(welkin_load3(triangle->edge1)),
                                     welkin_unit(welkin_load3(triangle->edge2)));
      if (triangle->normals_at >= 0) {
        const WELKIN_GLOBAL float* n = world->normals + triangle->normals_at;
        normal = welkin_load3(n) * (1.0f - hit.u - hit.v) + welkin_load3(n + 3) * hit.u +
                 welkin_load3(n + 6) * hit.v;
      }
      if (material < 0) material = triangle->material;
    }
    surface.facing = welkin_unit(m.x * facing.x + m.y * facing.y + m.z * facing.z);
    surface.normal = welkin_unit(m.x * normal.x + m.y * normal.y + m.z * normal.z);
    surface.material = world->materials[material];
  }
  if (welkin_dot(surface.facing, ray.direction) > 0.0f) surface.facing = surface.facing * -1.0f;
  if (welkin_dot(surface.normal, surface.facing) < 0.0f) surface.normal = surface.normal * -1.0f;
  if (welkin_dot(surface.normal, ray.direction) >= 0.0f) surface.normal = surface.facing;
  surface.point = ray.origin + ray.direction * hit.distance +
                  surface.facing * (2e-5f * (tracer_largest(ray.origin) + hit.distance));
  return surface;
}

#endif
