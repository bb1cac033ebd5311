// Diffuse, rough metal and mirror. Directions are in the surface's frame, with Z its normal, and point away
// from it.
#ifndef TRACER_MATERIALS_H
#define TRACER_MATERIALS_H

#include "geometry.h"
#include "random.h"

// Duff et al. 2017, "Building an orthonormal basis, revisited".
WELKIN_FN tracer_transform tracer_frame_around(welkin_vec3 n) {
  const float sign = n.z < 0.0f ? -1.0f : 1.0f, a = welkin_div(-1.0f, sign + n.z), b = n.x * n.y * a;
  const tracer_transform frame = {welkin_v3(1.0f + sign * n.x * n.x * a, sign * b, -sign * n.x),
                                  welkin_v3(b, sign + n.y * n.y * a, -n.y), n, welkin_zero3()};
  return frame;
}

typedef struct {
  welkin_vec3 value;  // with the cosine
  float pdf;
} tracer_response;

WELKIN_FN welkin_vec3 tracer_colour(TracerMaterial material) {
  return welkin_v3(material.colour[0], material.colour[1], material.colour[2]);
}

// Smith's masking for GGX, over twice the cosine.
WELKIN_FN float tracer_masking(float alpha2, float cosine) {
  return welkin_div(1.0f, cosine + welkin_sqrt(alpha2 + (1.0f - alpha2) * cosine * cosine));
}

// Not for a mirror.
WELKIN_FN tracer_response tracer_respond(TracerMaterial material, welkin_vec3 to_eye, welkin_vec3 to_light) {
  tracer_response response = {welkin_zero3(), 0.0f};
  if (to_light.z <= 0.0f) return response;
  response.pdf = to_light.z * (1.0f / WELKIN_PI);
  response.value = tracer_colour(material) * response.pdf;
  if (material.kind == TRACER_DIFFUSE) return response;
  const welkin_vec3 between = welkin_unit(to_eye + to_light);
  const float alpha2 = material.roughness * material.roughness,
              spread = between.x * between.x + between.y * between.y + alpha2 * between.z * between.z;
  const float grazing = 1.0f - welkin_dot(between, to_eye), grazing2 = grazing * grazing;
  response.pdf = 0.5f * welkin_div(alpha2, WELKIN_PI * spread * spread) * tracer_masking(alpha2, to_eye.z);
  response.value =
      welkin_lerp3(tracer_colour(material), welkin_v3(1.0f, 1.0f, 1.0f), grazing2 * grazing2 * grazing) *
      (response.pdf * 2.0f * to_light.z * tracer_masking(alpha2, to_light.z));
  return response;
}

// A point of a sphere, added to a unit vector, is spread by the cosine around it. For metal that gives the
// visible normals of a stretched hemisphere (Dupuy and Benyoub 2023).
WELKIN_FN welkin_vec3 tracer_scatter(TracerMaterial material, welkin_vec3 to_eye, tracer_pair numbers) {
  if (material.kind == TRACER_MIRROR) return welkin_v3(-to_eye.x, -to_eye.y, to_eye.z);
  const welkin_vec3 stretch = welkin_v3(material.roughness, material.roughness, 1.0f);
  const welkin_vec3 axis =
      material.kind == TRACER_DIFFUSE ? welkin_v3(0.0f, 0.0f, 1.0f) : welkin_unit(to_eye * stretch);
  const float z = 1.0f - numbers.u * (1.0f + axis.z);
  const welkin_ring ring = {z, welkin_sqrt(welkin_max(1.0f - z * z, 0.0f))};
  const welkin_vec3 sum = welkin_on_ring(ring, numbers.v) + axis;
  if (material.kind == TRACER_DIFFUSE) return welkin_unit(sum);
  const welkin_vec3 normal = welkin_unit(sum * stretch);
  return normal * (2.0f * welkin_dot(normal, to_eye)) - to_eye;
}

#endif
