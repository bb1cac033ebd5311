// Sampling discs and dome together, for the whole sphere or for one side of a surface.
//
// A sample that falls behind the surface is mirrored in it, so none is lost, and the pdf of a direction is
// the density there plus the density at its mirror image.
#ifndef WELKIN_SAMPLING_H
#define WELKIN_SAMPLING_H

#include "../radiance.h"
#include "mixture.h"

// A direction this little behind the surface is on it, within rounding.
#define WELKIN_SURFACE_TOLERANCE 1e-6f

// Holds a caller's random number to [0, 1). As integers, the bits of floats are in order, and NaN is beyond
// both ends.
WELKIN_FN float welkin_unit_interval(float u) {
  return welkin_from_bits((unsigned int)welkin_min_int(welkin_max_int((int)welkin_bits(u), 0),
                                                       (int)welkin_bits(WELKIN_BELOW_ONE)));
}

WELKIN_FN welkin_vec3 welkin_to_front(welkin_surface surface, welkin_vec3 direction) {
  if (!surface.sided) return direction;
  return direction - surface.normal * (2.0f * welkin_min(welkin_dot(surface.normal, direction), 0.0f));
}

WELKIN_FN welkin_vec3 welkin_mirrored(welkin_surface surface, welkin_vec3 direction) {
  return direction - surface.normal * (2.0f * welkin_dot(surface.normal, direction));
}

WELKIN_FN float welkin_sided_pdf(welkin_surface surface, welkin_vec3 direction, float density,
                                 float mirrored_density) {
  const float both = density + (surface.least_weight < 1.0f ? mirrored_density : 0.0f);
  return welkin_dot(surface.normal, direction) >= -WELKIN_SURFACE_TOLERANCE ? both : 0.0f;
}

// The density of samples before any is mirrored.
WELKIN_FN float welkin_drawn_density(welkin_sky_ref sky, welkin_tables_ref tables, welkin_surface surface,
                                     welkin_mixture mixture, welkin_vec3 direction, int parts) {
  float density = 0.0f;
  if (parts & WELKIN_SKY) density = mixture.dome_scale * welkin_dome_density(sky, tables, surface, direction);
  WELKIN_EACH_DISC(i, parts) {
    welkin_disc_ref disc = &sky->discs[i];
    if (welkin_in_disc(disc, direction))
      density += welkin_disc_density(disc, welkin_disc_share(disc, surface, mixture), direction);
  }
  return density;
}

WELKIN_FN float welkin_mixture_pdf(welkin_sky_ref sky, welkin_tables_ref tables, welkin_surface surface,
                                   welkin_mixture mixture, welkin_vec3 direction, int parts) {
  if (!welkin_is_direction(direction)) return 0.0f;
  const welkin_vec3 d = welkin_unit(direction);
  const float density = welkin_drawn_density(sky, tables, surface, mixture, d, parts);
  if (!surface.sided) return density;
  return welkin_sided_pdf(
      surface, d, density,
      welkin_drawn_density(sky, tables, surface, mixture, welkin_mirrored(surface, d), parts));
}

// The density per steradian with which welkin_sample draws a direction, for the same normal and parts.
WELKIN_FN float welkin_pdf(welkin_sky_ref sky, welkin_tables_ref tables, welkin_vec3 direction,
                           welkin_vec3 normal, int parts) {
  if (!welkin_layout_matches(sky)) return 0.0f;
  const welkin_surface surface = welkin_surface_facing(sky, normal);
  const float mass = (parts & WELKIN_SKY) ? welkin_weighted_mass(sky, tables, surface) : 1.0f;
  const welkin_mixture mixture =
      welkin_mixture_of(sky, welkin_light_of_discs(sky, surface, parts), mass, welkin_dome_wanted(parts));
  return welkin_mixture_pdf(sky, tables, surface, mixture, direction, parts);
}

typedef struct {
  welkin_vec3 direction;
  welkin_vec3 radiance;  // of the parts that were asked for
  float pdf;             // 0 if there was nothing to draw, such as the sun alone at night
} welkin_light_sample;

// Draws a direction from two uniform numbers. `normal` is the side to draw from; zero means the whole sphere.
WELKIN_FN welkin_light_sample welkin_sample(welkin_sky_ref sky, welkin_tables_ref tables, float u1, float u2,
                                            welkin_vec3 normal, int parts) {
  welkin_light_sample drawn = {welkin_v3(0.0f, 0.0f, 1.0f), welkin_zero3(), 0.0f};
  if (!welkin_layout_matches(sky)) return drawn;
  u1 = welkin_unit_interval(u1);
  u2 = welkin_unit_interval(u2);
  const welkin_surface surface = welkin_surface_facing(sky, normal);
  const float disc_light = welkin_light_of_discs(sky, surface, parts);
  welkin_mixture mixture;
  if (parts & WELKIN_SKY) {
    welkin_patch_sums sums;
    welkin_sum_patches(sky, tables, surface, &sums);
    mixture = welkin_mixture_of(sky, disc_light, sums.total, 1.0f);
    if (u1 >= mixture.disc_share) {
      const welkin_cell in_patch = welkin_sample_patch(&sums, welkin_dome_number(mixture, u1), u2);
      drawn.direction = welkin_direction_in_cell(sky, tables, welkin_sample_cell(sky, tables, in_patch));
    }
  } else {
    mixture = welkin_mixture_of(sky, disc_light, 1.0f, 0.0f);
  }
  if (u1 < mixture.disc_share) {
    float start = 0.0f;
    WELKIN_EACH_DISC(i, parts) {
      const float share = welkin_disc_share(&sky->discs[i], surface, mixture);
      drawn.direction = welkin_offer_to_disc(&sky->discs[i], mixture, start, share, u1, u2, drawn.direction);
      start += share;
    }
  }
  drawn.direction = welkin_to_front(surface, drawn.direction);
  drawn.pdf = welkin_mixture_pdf(sky, tables, surface, mixture, drawn.direction, parts);
  drawn.radiance = welkin_radiance(sky, tables, drawn.direction, parts);
  return drawn;
}

#endif
