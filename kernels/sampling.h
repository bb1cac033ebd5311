// Sampling sun and sky together, for the whole sphere or for one side of a surface.
//
// A sample that falls behind the surface is mirrored in it, so none is lost, and the pdf of a direction is
// the density there plus the density at its mirror image.
#ifndef WELKIN_SAMPLING_H
#define WELKIN_SAMPLING_H

#include "distribution.h"
#include "radiance.h"

// Shadows are lit by the sky alone, so it keeps at least a tenth of the samples.
#define WELKIN_MOST_SUN_SHARE 0.9f
// A direction this little behind the surface is on it, within rounding.
#define WELKIN_SURFACE_TOLERANCE 1e-6f

// How samples are shared between sun and sky for one surface.
typedef struct {
  float sun_share;
  float sun_pdf;    // inside the disc
  float sky_scale;  // turns the grid's density into a pdf
} welkin_mixture;

// The parts that were asked for, as factors of 0 or 1.
typedef struct {
  float sun, sky;
} welkin_parts;

WELKIN_FN welkin_parts welkin_parts_of(int parts) {
  welkin_parts wanted;
  wanted.sun = (float)(parts & WELKIN_SUN);
  wanted.sky = 0.5f * (float)(parts & WELKIN_SKY);
  return wanted;
}

WELKIN_FN welkin_mixture welkin_mixture_for(welkin_sky_ref sky, welkin_surface surface, float weighted_mass,
                                            welkin_parts wanted) {
  // The chord is more than the sine of the disc's radius, so this is positive while any of it is in front.
  const float cosine = welkin_dot(surface.normal, welkin_sun_direction(sky)) + welkin_sqrt(sky->sun.chord2);
  const float sun_weight = surface.least_weight < 1.0f ? welkin_max(cosine, 0.0f) : 1.0f;
  const float sun = wanted.sun * sky->sun.illuminance * sun_weight;
  const float by_power = welkin_div(sun, welkin_max(sun + sky->grid.power * weighted_mass, WELKIN_TINY));
  const float share = welkin_max(welkin_clamp(by_power, 1e-3f, WELKIN_MOST_SUN_SHARE), 1.0f - wanted.sky);
  welkin_mixture mixture;
  mixture.sun_share = sun > 0.0f ? share : 0.0f;
  mixture.sun_pdf = mixture.sun_share * welkin_div(1.0f, welkin_sun_solid_angle(sky));
  mixture.sky_scale = wanted.sky * welkin_div(1.0f - mixture.sun_share, weighted_mass);
  return mixture;
}

// Holds a caller's random number to [0, 1). As integers, the bits of floats are in order, and NaN is beyond
// both ends.
WELKIN_FN float welkin_unit_interval(float u) {
  return welkin_from_bits((unsigned int)welkin_min_int(welkin_max_int((int)welkin_bits(u), 0), 0x3f7fffff));
}

// The first numbers of u1 go to the sun, the rest to the sky.
WELKIN_FN float welkin_sky_number(float sun_share, float u1) {
  return welkin_clamp((u1 - sun_share) * welkin_div(1.0f, welkin_max(1.0f - sun_share, WELKIN_TINY)), 0.0f,
                      WELKIN_BELOW_ONE);
}
WELKIN_FN float welkin_sun_number(float sun_share, float u1) {
  return welkin_min(welkin_div(u1, welkin_max(sun_share, WELKIN_TINY)), 1.0f);
}

WELKIN_FN welkin_vec3 welkin_to_front(welkin_surface surface, welkin_vec3 direction) {
  if (!surface.sided) return direction;
  return direction - surface.normal * (2.0f * welkin_min(welkin_dot(surface.normal, direction), 0.0f));
}

WELKIN_FN welkin_vec3 welkin_mirrored(welkin_surface surface, welkin_vec3 direction) {
  return direction - surface.normal * (2.0f * welkin_dot(surface.normal, direction));
}

// The density of samples before any is mirrored.
WELKIN_FN float welkin_drawn_density(welkin_sky_ref sky, welkin_mixture mixture, welkin_vec3 direction,
                                     float grid_density) {
  return mixture.sky_scale * grid_density + (welkin_in_sun(sky, direction) ? mixture.sun_pdf : 0.0f);
}

WELKIN_FN float welkin_sided_pdf(welkin_surface surface, welkin_vec3 direction, float density,
                                 float mirrored_density) {
  const float both = density + (surface.least_weight < 1.0f ? mirrored_density : 0.0f);
  return welkin_dot(surface.normal, direction) >= -WELKIN_SURFACE_TOLERANCE ? both : 0.0f;
}

WELKIN_FN float welkin_drawn_density_at(welkin_sky_ref sky, welkin_tables_ref tables, welkin_surface surface,
                                        welkin_mixture mixture, welkin_vec3 direction) {
  const welkin_grid_point point =
      welkin_grid_point_at(sky, welkin_grid_angles_of(sky, welkin_bearing_of(sky, direction)));
  const welkin_corners corners = welkin_corners_of(sky, tables, point.cell);
  return welkin_drawn_density(sky, mixture, direction,
                              welkin_grid_density(sky, tables, surface, point, corners));
}

WELKIN_FN float welkin_mixture_pdf(welkin_sky_ref sky, welkin_tables_ref tables, welkin_surface surface,
                                   welkin_mixture mixture, welkin_vec3 direction) {
  if (!welkin_is_direction(direction)) return 0.0f;
  const welkin_vec3 d = welkin_unit(direction);
  const float density = welkin_drawn_density_at(sky, tables, surface, mixture, d);
  if (!surface.sided) return density;
  return welkin_sided_pdf(
      surface, d, density,
      welkin_drawn_density_at(sky, tables, surface, mixture, welkin_mirrored(surface, d)));
}

// The sun alone needs nothing of the sky's distribution.
WELKIN_FN float welkin_sun_alone_pdf(welkin_sky_ref sky, welkin_surface surface, welkin_vec3 unit) {
  const welkin_mixture mixture = welkin_mixture_for(sky, surface, 1.0f, welkin_parts_of(WELKIN_SUN));
  return welkin_sided_pdf(surface, unit, welkin_drawn_density(sky, mixture, unit, 0.0f),
                          welkin_drawn_density(sky, mixture, welkin_mirrored(surface, unit), 0.0f));
}

// The density per steradian with which welkin_sample draws a direction, for the same normal and parts.
WELKIN_FN float welkin_pdf(welkin_sky_ref sky, welkin_tables_ref tables, welkin_vec3 direction,
                           welkin_vec3 normal, int parts) {
  if (!welkin_layout_matches(sky)) return 0.0f;
  const welkin_surface surface = welkin_surface_facing(sky, normal);
  if (parts == WELKIN_SUN) return welkin_sun_alone_pdf(sky, surface, welkin_unit(direction));
  const welkin_mixture mixture =
      welkin_mixture_for(sky, surface, welkin_weighted_mass(sky, tables, surface), welkin_parts_of(parts));
  return welkin_mixture_pdf(sky, tables, surface, mixture, direction);
}

typedef struct {
  welkin_vec3 direction;
  welkin_vec3 radiance;  // of the parts that were asked for
  float pdf;             // 0 if there was nothing to draw, such as the sun alone at night
} welkin_light_sample;

// Draws a direction from two uniform numbers. `normal` is the side to draw from; zero means the whole sphere.
WELKIN_FN welkin_light_sample welkin_sample(welkin_sky_ref sky, welkin_tables_ref tables, float u1, float u2,
                                            welkin_vec3 normal, int parts) {
  welkin_light_sample sample;
  sample.direction = welkin_v3(0.0f, 0.0f, 1.0f);
  sample.radiance = welkin_zero3();
  sample.pdf = 0.0f;
  if (!welkin_layout_matches(sky)) return sample;
  u1 = welkin_unit_interval(u1);
  u2 = welkin_unit_interval(u2);
  const welkin_surface surface = welkin_surface_facing(sky, normal);
  if (parts == WELKIN_SUN) {
    sample.direction = welkin_to_front(surface, welkin_sample_sun(sky, u1, u2));
    sample.pdf = welkin_sun_alone_pdf(sky, surface, welkin_unit(sample.direction));
    sample.radiance = welkin_radiance(sky, tables, sample.direction, WELKIN_SUN);
    return sample;
  }
  welkin_patch_sums sums;
  welkin_sum_patches(sky, tables, surface, &sums);
  const welkin_mixture mixture = welkin_mixture_for(sky, surface, sums.total, welkin_parts_of(parts));
  if (u1 < mixture.sun_share) {
    sample.direction = welkin_sample_sun(sky, welkin_sun_number(mixture.sun_share, u1), u2);
  } else {
    const welkin_cell patch = welkin_sample_patch(&sums, welkin_sky_number(mixture.sun_share, u1), u2);
    const welkin_cell cell = welkin_sample_cell(sky, tables, patch);
    const welkin_corners corners = welkin_corners_of(sky, tables, cell);
    sample.direction =
        welkin_direction_of(sky, welkin_angles_in_cell(sky, welkin_sample_in_cell(cell, corners)));
  }
  sample.direction = welkin_to_front(surface, sample.direction);
  sample.pdf = welkin_mixture_pdf(sky, tables, surface, mixture, sample.direction);
  sample.radiance = welkin_radiance(sky, tables, sample.direction, parts);
  return sample;
}

#endif
