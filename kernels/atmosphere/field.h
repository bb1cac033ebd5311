// The field of diffuse light, and its scattering towards the observer.
//
// At each level and sun angle the table has log2 of M_00, and each other moment over M_00 sin^m of the sun's
// zenith angle. Both interpolate well even in twilight, where the light falls by a factor of 2.5 a degree.
#ifndef WELKIN_ATMOSPHERE_FIELD_H
#define WELKIN_ATMOSPHERE_FIELD_H

#include "harmonics.h"
#include "ray.h"

// Levels are even in log(1 + height / level_scale). The last stands at the top, however near the one before
// is, so that their number can change without a jump.
WELKIN_FN float welkin_level_height(welkin_atmosphere_ref air, float level) {
  const float height = air->level_scale * (welkin_exp2(level / air->levels_per_octave) - 1.0f);
  return level > 0.0f ? welkin_min(height, 0.9999f * WELKIN_TOP) : 0.0f;
}
WELKIN_FN float welkin_level_of(welkin_atmosphere_ref air, float height) {
  return welkin_clamp(welkin_log2(1.0f + height * (1.0f / air->level_scale)) * air->levels_per_octave, 0.0f,
                      (float)air->levels - 1.001f);
}

// Sun angles are even in y = d / (|d| + width), where d is the sun's mu less that of 4 degrees below the
// horizon. They run from 24 degrees below it to near the zenith, and are a degree apart in twilight.
#define WELKIN_TWILIGHT_MU (-0.07f)
#define WELKIN_TWILIGHT_WIDTH 0.45f
#define WELKIN_FIRST_SUN_Y (-0.423f)
#define WELKIN_LAST_SUN_Y 0.7025f
#define WELKIN_SUN_Y_STEP ((WELKIN_LAST_SUN_Y - WELKIN_FIRST_SUN_Y) / (WELKIN_SUN_ANGLES - 1))

WELKIN_FN float welkin_sun_mu_of(int sun_angle) {
  const float y = WELKIN_FIRST_SUN_Y + (float)sun_angle * WELKIN_SUN_Y_STEP;
  return WELKIN_TWILIGHT_MU + WELKIN_TWILIGHT_WIDTH * y / (1.0f - welkin_abs(y));
}

typedef struct {
  int index;
  float fraction;  // beyond 0 to 1 off the table's ends, where logarithms carry on in a line
} welkin_sun_angle;

WELKIN_FN welkin_sun_angle welkin_sun_angle_of(float sun_mu) {
  const float d = sun_mu - WELKIN_TWILIGHT_MU;
  const float x = (welkin_div(d, welkin_abs(d) + WELKIN_TWILIGHT_WIDTH) - WELKIN_FIRST_SUN_Y) *
                  (1.0f / WELKIN_SUN_Y_STEP);
  welkin_sun_angle angle;
  angle.index = (int)welkin_clamp(x, 0.0f, WELKIN_SUN_ANGLES - 2);
  angle.fraction = x - (float)angle.index;
  return angle;
}

WELKIN_FN int welkin_field_at(welkin_atmosphere_ref air, int level, int sun_angle) {
  return air->field_at + level * WELKIN_LEVEL_STRIDE + sun_angle * WELKIN_ANGLE_STRIDE;
}

// log2 of M_00, the mean radiance, at a fractional level.
WELKIN_FN welkin_lanes welkin_mean_log(welkin_atmosphere_ref air, welkin_tables_ref tables, int band,
                                       float level, int sun_angle) {
  const int lower = welkin_field_at(air, (int)level, sun_angle) + band;
  return welkin_lanes_lerp(welkin_read_lanes(tables, lower),
                           welkin_read_lanes(tables, lower + WELKIN_LEVEL_STRIDE), level - (float)(int)level);
}

// Off the table's ends, the light may exceed the brighter of the last two entries by this many octaves.
#define WELKIN_MOST_OVERSHOOT 0.1f
// A short series rings, and can dip below zero opposite a narrow source. It is held at this share of its
// mean.
#define WELKIN_LEAST_SCATTERED 0.05f

// M_00 between two sun angles.
WELKIN_FN welkin_lanes welkin_mean_light(welkin_lanes night, welkin_lanes day, float fraction) {
  return welkin_lanes_exp2(welkin_lanes_min(welkin_lanes_lerp(night, day, fraction),
                                            welkin_lanes_max(night, day) + WELKIN_MOST_OVERSHOOT));
}

// What a step scatters along its ray at one tabulated sun angle, over M_00: a sum for each mode.
typedef struct {
  welkin_lanes mode[WELKIN_MODES];
  welkin_lanes mean_log;
} welkin_modes;

WELKIN_FN welkin_modes welkin_scattered_modes(welkin_atmosphere_ref air, welkin_tables_ref tables, int band,
                                              float level, int sun_angle,
                                              const welkin_lanes weights[WELKIN_HARMONICS]) {
  const int lower = welkin_field_at(air, (int)level, sun_angle) + band, upper = lower + WELKIN_LEVEL_STRIDE;
  welkin_modes modes;
  modes.mean_log = welkin_mean_log(air, tables, band, level, sun_angle);
  WELKIN_UNROLL
  for (int m = 0; m < WELKIN_MODES; ++m) {
    welkin_lanes below = m == 0 ? weights[0] : welkin_all_lanes(0.0f), above = below;
    WELKIN_UNROLL
    for (int l = m == 0 ? 1 : m; l < WELKIN_DEGREES; ++l) {
      below += weights[welkin_harmonic(l, m)] *
               welkin_read_lanes(tables, lower + WELKIN_BANDS * welkin_harmonic(l, m));
      above += weights[welkin_harmonic(l, m)] *
               welkin_read_lanes(tables, upper + WELKIN_BANDS * welkin_harmonic(l, m));
    }
    modes.mode[m] = welkin_lanes_lerp(below, above, level - (float)(int)level);
  }
  return modes;
}

#define WELKIN_FIELD_STEPS 16.0f

// For each ray: the diffuse light that the air scatters along it, and that a white ground reflects. The
// source at each step is the sum in harmonics.h. The work may be cut into slices, whose results add up.
WELKIN_FN void welkin_scatter_field(welkin_atmosphere_ref air, welkin_tables_ref tables, int band,
                                    welkin_ray ray, int slice, int slices, const welkin_ray_bundle* bundle,
                                    int rays, welkin_lanes* path, welkin_lanes* ground) {
  for (int i = 0; i < rays; ++i) path[i] = ground[i] = welkin_all_lanes(0.0f);
  welkin_march march;
  welkin_begin_march(ray, WELKIN_FIELD_STEPS * air->fineness, &march);
  for (int s = 0; s < march.count; ++s) {
    const welkin_step step = welkin_next_step(air, s, &march);
    const welkin_place place = step.place;
    const welkin_scattering scattering = welkin_take_step(air, band, step, &march);
    if (s % slices != slice) continue;
    welkin_lanes weights[WELKIN_HARMONICS];
    WELKIN_UNROLL
    for (int m = 0; m < WELKIN_MODES; ++m) {
      float legendre[WELKIN_DEGREES];
      welkin_legendre(m, place.mu, legendre);
      WELKIN_UNROLL
      for (int l = m; l < WELKIN_DEGREES; ++l)
        weights[welkin_harmonic(l, m)] =
            welkin_scattering_moment(air, l, scattering.air, scattering.aerosol) * legendre[l];
    }
    const float level = welkin_level_of(air, place.height);
    // Neighbouring rays mostly fall between the same two sun angles.
    int known = -1;
    welkin_modes night = {{weights[0]}, weights[0]}, day = night;
    for (int i = 0; i < rays; ++i) {
      const float sun_mu = welkin_sun_mu_at(place, bundle, i);
      const welkin_sun_angle angle = welkin_sun_angle_of(sun_mu);
      if (angle.index != known) {
        known = angle.index;
        night = welkin_scattered_modes(air, tables, band, level, known, weights);
        day = welkin_scattered_modes(air, tables, band, level, known + 1, weights);
      }
      // 2 cos(m phi), times sin^m of both the ray's and the sun's zenith angle, by Chebyshev's recurrence.
      const float first = 2.0f * (bundle->sun_cos[i] - place.mu * sun_mu),
                  sines2 = (1.0f - place.mu * place.mu) * (1.0f - sun_mu * sun_mu);
      float cosine = first, before = 2.0f;
      welkin_lanes by_night = night.mode[0], by_day = day.mode[0];
      WELKIN_UNROLL
      for (int m = 1; m < WELKIN_MODES; ++m) {
        by_night += night.mode[m] * cosine;
        by_day += day.mode[m] * cosine;
        const float next = first * cosine - sines2 * before;
        before = cosine;
        cosine = next;
      }
      const welkin_lanes share = welkin_lanes_lerp(by_night, by_day, welkin_max(angle.fraction, 0.0f));
      path[i] += welkin_mean_light(night.mean_log, day.mean_log, angle.fraction) *
                 welkin_lanes_max(share, weights[0] * WELKIN_LEAST_SCATTERED);
    }
  }
  for (int i = 0; ray.hits_ground && slice == 0 && i < rays; ++i) {
    const welkin_sun_angle angle =
        welkin_sun_angle_of(welkin_sun_mu_at(welkin_place_at(air, ray, ray.length), bundle, i));
    const int at = air->ground_light_at + WELKIN_BANDS * angle.index + band;
    const welkin_lanes irradiance =
        welkin_lanes_lerp(welkin_read_lanes(tables, at), welkin_read_lanes(tables, at + WELKIN_BANDS),
                          welkin_max(angle.fraction, -1.0f));
    ground[i] = welkin_lanes_exp2(irradiance - march.depth * WELKIN_LOG2_E) * (1.0f / WELKIN_PI);
  }
}

#endif
