// Marching along a ray, from a point in the air to the ground or to space.
#ifndef WELKIN_ATMOSPHERE_RAY_H
#define WELKIN_ATMOSPHERE_RAY_H

#include "../lanes.h"
#include "medium.h"

// The optical depth of some vertical columns of air, aerosol and ozone, without the aerosol's forward peak.
WELKIN_FN welkin_lanes welkin_optical_depth(welkin_atmosphere_ref air, int band, welkin_vec3 columns) {
  return welkin_lanes_of(&air->air_depth, band) * columns.x +
         welkin_lanes_of(&air->aerosol_depth, band) * columns.y +
         welkin_lanes_of(&air->ozone_depth, band) * columns.z;
}

// The air is densest where the ray is lowest, so the steps are even in w, where the distance from that point
// is w |w| (1 + crowding w^2). Crowding is for a thick, shallow haze. The steps change smoothly with the ray,
// which keeps the tables free of stripes.
WELKIN_FN float welkin_distance_of_w(float w, float crowding) {
  return w * welkin_abs(w) * (1.0f + crowding * w * w);
}

// Its inverse, by the root of the quadratic in w^2.
WELKIN_FN float welkin_w_of_distance(float distance, float crowding) {
  const float d = welkin_abs(distance),
              w = welkin_sqrt(welkin_div(2.0f * d, 1.0f + welkin_sqrt(1.0f + 4.0f * crowding * d)));
  return distance < 0.0f ? -w : w;
}

typedef struct {
  float height, along;  // at the start: the height, and r mu
  float lowest;         // the distance to the lowest point
  float crowding;
  float first_w, last_w;
  float length;  // at which to stop; the steps do not depend on it
  bool hits_ground;
} welkin_ray;

// The caller says which side of the horizon the ray is on, as rounding could put a grazing ray on either. At
// a distance d, r^2 - R^2 has grown by d (2 r mu + d); the ray ends where it is 0, or that of the top.
WELKIN_FN welkin_ray welkin_ray_from(welkin_atmosphere_ref air, float height, float mu, bool hits_ground) {
  welkin_ray ray;
  ray.height = height;
  ray.along = (WELKIN_RADIUS + height) * mu;
  ray.hits_ground = hits_ground;
  const float lowest_excess = welkin_lowest_excess(height, mu);
  if (hits_ground) {
    ray.length = welkin_div(welkin_excess(height),
                            welkin_max(welkin_sqrt(welkin_max(-lowest_excess, 0.0f)) - ray.along, 1e-6f));
    ray.lowest = ray.length;
  } else {
    ray.length = welkin_sqrt(welkin_excess(WELKIN_TOP) - lowest_excess) - ray.along;
    ray.lowest = welkin_max(-ray.along, 0.0f);
  }
  // The air's crowding is for a vertical ray.
  ray.crowding = air->crowding * welkin_div(hits_ground ? height : WELKIN_TOP, welkin_max(ray.length, 1e-3f));
  ray.first_w = welkin_w_of_distance(-ray.lowest, ray.crowding);
  ray.last_w = welkin_w_of_distance(welkin_max(ray.length - ray.lowest, 0.0f), ray.crowding);
  return ray;
}

WELKIN_FN float welkin_ray_distance(welkin_ray ray, float share) {
  return welkin_clamp(
      ray.lowest + welkin_distance_of_w(welkin_lerp(ray.first_w, ray.last_w, share), ray.crowding), 0.0f,
      ray.length);
}

WELKIN_FN float welkin_ray_height(welkin_ray ray, float distance) {
  return welkin_height_of_excess(
      welkin_max(welkin_excess(ray.height) + distance * (2.0f * ray.along + distance), 0.0f));
}

// The rows of the table of sunlight are even steps of a vertical ray's w.
WELKIN_FN float welkin_sunlight_rows_per_w(welkin_atmosphere_ref air) {
  return WELKIN_SUNLIGHT_INTERVALS * air->fineness / welkin_w_of_distance(WELKIN_TOP, air->crowding);
}

// A point on a ray. The cosine of any direction with the vertical there is
// start_share * (its cosine with the vertical at the start) + ray_share * (its cosine with the ray).
typedef struct {
  float height;
  float start_share, ray_share;
  float mu;  // of the ray
  float sunlight_row;
} welkin_place;

WELKIN_FN welkin_place welkin_place_at(welkin_atmosphere_ref air, welkin_ray ray, float distance) {
  welkin_place place;
  place.height = welkin_ray_height(ray, distance);
  const float per_radius = welkin_div(1.0f, WELKIN_RADIUS + place.height);
  place.start_share = (WELKIN_RADIUS + ray.height) * per_radius;
  place.ray_share = distance * per_radius;
  place.mu = (ray.along + distance) * per_radius;
  place.sunlight_row = welkin_w_of_distance(welkin_min(place.height, 0.9998f * WELKIN_TOP), air->crowding) *
                       welkin_sunlight_rows_per_w(air);
  return place;
}

// One step's geometry, which is the same for all bands.
typedef struct {
  welkin_place place;
  float air, aerosol, ozone;  // the columns that it passes
  float turn;                 // about how far the horizon moves against the sun over it, as a cosine
} welkin_step;

// Along a step the vertical turns by length / R. The sun's mu follows that times the cosine of its azimuth,
// whose root mean square is this.
#define WELKIN_TYPICAL_TURN 0.7f

WELKIN_FN welkin_step welkin_step_of(welkin_atmosphere_ref air, welkin_ray ray, int index, float share) {
  const float from = welkin_ray_distance(ray, (float)index * share),
              to = welkin_ray_distance(ray, (float)(index + 1) * share);
  const float start = welkin_ray_height(ray, from), middle = welkin_ray_height(ray, 0.5f * (from + to)),
              end = welkin_ray_height(ray, to);
  // Simpson's rule. It overrates a layer that is thinner than the step, by very nearly (1 + rise^4)^(1/4).
  const float sixth = (to - from) * (1.0f / 6.0f),
              rise = (end - start) * (1.0f / (6.0f * air->aerosol_height));
  const welkin_vec3 deep = welkin_deep_densities(air, start) + welkin_deep_densities(air, middle) * 4.0f +
                           welkin_deep_densities(air, end);
  const float haze = (welkin_haze_density(air, start) + 4.0f * welkin_haze_density(air, middle) +
                      welkin_haze_density(air, end)) *
                     welkin_rsqrt(welkin_sqrt(1.0f + (rise * rise) * (rise * rise)));
  welkin_step step;
  // Half-way in w is nearer to the dense end than the middle is, like the step's centre of mass.
  step.place = welkin_place_at(
      air, ray,
      welkin_min(welkin_ray_distance(ray, ((float)index + 0.5f) * share), welkin_lerp(from, to, 0.75f)));
  step.air = deep.x * sixth;
  step.aerosol = (deep.y + haze) * sixth;
  step.ozone = deep.z * sixth;
  step.turn = welkin_abs(welkin_horizon_mu(end) - welkin_horizon_mu(start)) +
              (to - from) * (WELKIN_TYPICAL_TURN / WELKIN_RADIUS);
  return step;
}

// Steps are worked out several at a time, in a loop that vectorises.
#define WELKIN_STEPS_AHEAD ((WELKIN_COLUMNS_PER_ITEM + 1) / 2)

typedef struct {
  welkin_ray ray;
  float share;  // of the ray's range of w, for each step
  int count;
  welkin_step ahead[WELKIN_STEPS_AHEAD];
  welkin_lanes depth;  // so far
} welkin_march;

// The number of steps need not be whole, and so can change smoothly; the last is then short.
WELKIN_FN void welkin_begin_march(welkin_ray ray, float steps, welkin_march* march) {
  march->ray = ray;
  march->share = 1.0f / steps;
  march->depth = welkin_all_lanes(0.0f);
  // A ray that is cut short needs only its first steps.
  const float w = welkin_w_of_distance(ray.length - ray.lowest, ray.crowding);
  march->count =
      ray.length > 0.0f
          ? (int)(steps * welkin_min(welkin_div(w - ray.first_w, ray.last_w - ray.first_w), 1.0f) - 0.0005f) +
                1
          : 0;
}

// To be called for each index in turn.
WELKIN_FN welkin_step welkin_next_step(welkin_atmosphere_ref air, int index, welkin_march* march) {
  if (index % WELKIN_STEPS_AHEAD == 0) {
    for (int i = 0; i < WELKIN_STEPS_AHEAD; ++i)
      march->ahead[i] = welkin_step_of(air, march->ray, index + i, march->share);
  }
  return march->ahead[index % WELKIN_STEPS_AHEAD];
}

// The shares of the light at a step that air and aerosol scatter and that then reach the ray's start, before
// their phase functions. Of light made evenly across an optical depth t, (1 - e^-t) / t gets out.
typedef struct {
  welkin_lanes air, aerosol;
} welkin_scattering;

WELKIN_FN welkin_scattering welkin_take_step(welkin_atmosphere_ref air, int band, welkin_step step,
                                             welkin_march* march) {
  const welkin_lanes depth = welkin_optical_depth(air, band, welkin_v3(step.air, step.aerosol, step.ozone));
  const welkin_lanes reach =
      welkin_lanes_exp2(march->depth * -WELKIN_LOG2_E) * welkin_mean_transmittance(depth);
  march->depth += depth;
  welkin_scattering scattering;
  scattering.air = reach * welkin_lanes_of(&air->air_depth, band) * step.air;
  scattering.aerosol = reach * welkin_lanes_of(&air->aerosol_scattering, band) * step.aerosol;
  return scattering;
}

// Rays of one elevation from one point differ only in where the sun is, and share a march. The work arrays
// are sized for the largest bundle.
#define WELKIN_PROBE_AZIMUTHS 5
#define WELKIN_MOST_RAYS (WELKIN_COLUMNS_PER_ITEM * WELKIN_PROBE_AZIMUTHS)

typedef struct {
  float sun_mu[WELKIN_MOST_RAYS];   // at the start
  float sun_cos[WELKIN_MOST_RAYS];  // with the ray
} welkin_ray_bundle;

WELKIN_FN float welkin_sun_mu_at(welkin_place place, const welkin_ray_bundle* bundle, int i) {
  return place.start_share * bundle->sun_mu[i] + place.ray_share * bundle->sun_cos[i];
}

#endif
