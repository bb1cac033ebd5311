// The path tracer. It knows the sky only by welkin_radiance, welkin_sample, welkin_pdf and
// welkin_aerial_perspective.
#ifndef TRACER_PATH_H
#define TRACER_PATH_H

#include "materials.h"
#include "traversal.h"

// The power heuristic.
WELKIN_FN float tracer_share(float pdf, float other) {
  const float ratio = welkin_div(other, pdf);
  return welkin_div(1.0f, 1.0f + welkin_min(ratio * ratio, 1e30f));
}

// The sun and the sky each get a shadow ray.
WELKIN_FN welkin_vec3 tracer_direct_light(const tracer_world* world, tracer_surface surface,
                                          tracer_transform frame, welkin_vec3 to_eye, float time,
                                          tracer_random* random) {
  welkin_vec3 sum = welkin_zero3();
  for (int part = WELKIN_SUN; part <= WELKIN_SKY; ++part) {
    const tracer_pair numbers = tracer_next_pair(random);
    const welkin_light_sample light =
        welkin_sample(world->sky, world->tables, numbers.u, numbers.v, surface.facing, part);
    const tracer_response response =
        tracer_respond(surface.material, to_eye, tracer_turned(frame, light.direction));
    if (light.pdf <= 0.0f || tracer_largest(light.radiance * response.value) <= 0.0f) continue;
    const tracer_ray shadow = {surface.point, light.direction};
    if (tracer_trace(world, shadow, time, true).instance == TRACER_NOTHING)
      sum = sum +
            light.radiance * response.value * welkin_div(tracer_share(light.pdf, response.pdf), light.pdf);
  }
  return sum;
}

// For a ray that was drawn with `pdf` from a surface; 0 if from the camera or a mirror.
WELKIN_FN welkin_vec3 tracer_escaped_light(const tracer_world* world, welkin_vec3 direction,
                                           welkin_vec3 facing, float pdf, int first_part) {
  welkin_vec3 sum = welkin_zero3();
  for (int part = first_part; part <= WELKIN_SKY; ++part) {
    const welkin_vec3 radiance = welkin_radiance(world->sky, world->tables, direction, part);
    const bool shared = pdf > 0.0f && tracer_largest(radiance) > 0.0f;
    sum = sum + radiance * (shared ? tracer_share(
                                         pdf, welkin_pdf(world->sky, world->tables, direction, facing, part))
                                   : 1.0f);
  }
  return sum;
}

// Sets `distance` to that of the first surface, or to 0. Caustics would be all noise, so after a diffuse
// bounce mirrors show no sun and metals are rougher.
WELKIN_FN welkin_vec3 tracer_radiance(const tracer_world* world, tracer_ray ray, tracer_random* random,
                                      float* distance) {
  const float time = tracer_next_pair(random).u;
  welkin_vec3 sum = welkin_zero3(), weight = welkin_v3(1.0f, 1.0f, 1.0f), facing = welkin_zero3();
  float pdf = 0.0f;
  bool spread = false;
  *distance = 0.0f;
  for (int bounce = 0;; ++bounce) {
    const tracer_hit hit = tracer_trace(world, ray, time, false);
    if (hit.instance == TRACER_NOTHING)
      return sum + weight * tracer_escaped_light(world, ray.direction, facing, pdf,
                                                 spread && pdf == 0.0f ? WELKIN_SKY : WELKIN_SUN);
    if (bounce == 0) *distance = hit.distance;
    if (bounce == world->frame->bounces) return sum;

    tracer_surface surface = tracer_surface_at(world, ray, time, hit);
    if (spread) surface.material.roughness = welkin_max(surface.material.roughness, 0.5f);
    const tracer_transform frame = tracer_frame_around(surface.normal);
    const welkin_vec3 to_eye = tracer_turned(frame, ray.direction * -1.0f);
    const welkin_vec3 onward = tracer_scatter(surface.material, to_eye, tracer_next_pair(random));
    tracer_response response = {tracer_colour(surface.material), 0.0f};
    if (surface.material.kind != TRACER_MIRROR) {
      sum = sum + weight * tracer_direct_light(world, surface, frame, to_eye, time, random);
      response = tracer_respond(surface.material, to_eye, onward);
      response.value = response.value * welkin_div(1.0f, welkin_max(response.pdf, WELKIN_TINY));
      spread = true;
    }
    weight = weight * response.value;
    pdf = response.pdf;
    facing = surface.facing;
    ray.origin = surface.point;
    ray.direction = frame.x * onward.x + frame.y * onward.y + frame.z * onward.z;

    const float survival = welkin_min((bounce == 0 ? 1e6f : 2.0f) * tracer_largest(weight), 1.0f);
    if (welkin_dot(ray.direction, facing) <= 0.0f ||
        (survival < 1.0f && tracer_next_pair(random).u >= survival))
      return sum;
    weight = weight * welkin_div(1.0f, survival);
  }
}

WELKIN_FN void tracer_store3(WELKIN_GLOBAL float* at, welkin_vec3 v) {
  at[0] = v.x;
  at[1] = v.y;
  at[2] = v.z;
}

// Adds samples to one pixel. Sample 0 starts it afresh.
WELKIN_FN void tracer_add_samples(const tracer_world* world, WELKIN_GLOBAL TracerPixel* film, int x, int y,
                                  int first, int count) {
  const WELKIN_GLOBAL TracerFrame* frame = world->frame;
  const int index = y * frame->view.width + x;
  WELKIN_GLOBAL TracerPixel* pixel = film + index;
  // Summed one by one, so that the result does not depend on how the samples were paced.
  welkin_vec3 sum = first == 0 ? welkin_zero3() : welkin_load3(pixel->sum);
  if (first == 0) pixel->distance = 0.0f;
  for (int sample = first; sample < first + count; ++sample) {
    tracer_random random = tracer_random_for(index, sample);
    const tracer_pair within = tracer_next_pair(&random);
    const tracer_ray ray = {
        welkin_load3(frame->eye),
        welkin_unit(welkin_view_direction(&frame->view, ((float)x + within.u) * frame->view.u_per_pixel,
                                          ((float)y + within.v) * frame->view.v_per_pixel))};
    float distance = 0.0f;
    welkin_vec3 radiance = tracer_radiance(world, ray, &random, &distance);
    distance *= frame->metres_per_unit;
    if (distance > 0.0f) {
      if (welkin_abs(distance - pixel->distance) > 0.03f * distance) {
        const welkin_aerial air =
            welkin_aerial_perspective(world->sky, world->tables, ray.direction, distance);
        tracer_store3(pixel->transmittance, air.transmittance);
        tracer_store3(pixel->inscatter, air.inscatter);
        pixel->distance = distance;
      }
      radiance = radiance * welkin_load3(pixel->transmittance) + welkin_load3(pixel->inscatter);
    }
    sum = sum + welkin_at_least3(radiance, 0.0f);
  }
  tracer_store3(pixel->sum, sum);
  pixel->samples = (float)(first + count);
}

WELKIN_FN welkin_vec3 tracer_mean(const WELKIN_GLOBAL TracerPixel* pixel) {
  return welkin_load3(pixel->sum) * welkin_div(1.0f, pixel->samples);
}

#endif
