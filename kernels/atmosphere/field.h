// The field of diffuse light, and its scattering towards the observer.
//
// At each level and sun angle the table has log2 of M_00, and each other moment over M_00 sin^m of the sun's
// zenith angle. Both interpolate well even in twilight, where the light falls by a factor of 2.5 a degree.
#ifndef WELKIN_ATMOSPHERE_FIELD_H
#define WELKIN_ATMOSPHERE_FIELD_H

#include "harmonics.h"
#include "ray.h"

// Levels are even in log(1 + height / level_scale).
WELKIN_FN float welkin_levels_per_octave(welkin_atmosphere_ref air) {
  return (WELKIN_LEVELS - 1) / welkin_log2(1.0f + WELKIN_TOP / air->level_scale);
}
WELKIN_FN float welkin_level_height(welkin_atmosphere_ref air, float level) {
  return level > 0.0f
             ? welkin_min(air->level_scale * (welkin_exp2(level / welkin_levels_per_octave(air)) - 1.0f),
                          WELKIN_TOP - 0.01f)
             : 0.0f;
}
WELKIN_FN float welkin_level_of(welkin_atmosphere_ref air, float height) {
  return welkin_clamp(welkin_log2(1.0f + height * (1.0f / air->level_scale)) * welkin_levels_per_octave(air),
                      0.0f, WELKIN_LEVELS - 1.001f);
}

// Sun angles are even in d / (|d| + 0.45), where d is the sun's mu less that of 4 degrees below the horizon.
// They run from 24 degrees below it to near the zenith, and are a degree apart in twilight.
#define WELKIN_TWILIGHT_MU (-0.07f)
#define WELKIN_TWILIGHT_WIDTH 0.45f
#define WELKIN_FIRST_SUN_ANGLE (-0.423f)
#define WELKIN_SUN_ANGLE_STEP (1.1255f / (WELKIN_SUN_ANGLES - 1))

WELKIN_FN float welkin_sun_mu_of(int sun_angle) {
  const float y = WELKIN_FIRST_SUN_ANGLE + (float)sun_angle * WELKIN_SUN_ANGLE_STEP;
  return WELKIN_TWILIGHT_MU + WELKIN_TWILIGHT_WIDTH * y / (1.0f - welkin_abs(y));
}

typedef struct {
  int index;
  float fraction;  // beyond 0 to 1 off the table's ends, where logarithms carry on in a line
} welkin_sun_angle;

WELKIN_FN welkin_sun_angle welkin_sun_angle_of(float sun_mu) {
  const float d = sun_mu - WELKIN_TWILIGHT_MU;
  const float x = (welkin_div(d, welkin_abs(d) + WELKIN_TWILIGHT_WIDTH) - WELKIN_FIRST_SUN_ANGLE) *
                  (1.0f / WELKIN_SUN_ANGLE_STEP);
  welkin_sun_angle angle;
  angle.index = (int)welkin_clamp(x, 0.0f, WELKIN_SUN_ANGLES - 2);
  angle.fraction = x - (float)angle.index;
  return angle;
}

#define WELKIN_ANGLE_STRIDE (WELKIN_HARMONICS * 8)
#define WELKIN_LEVEL_STRIDE (WELKIN_SUN_ANGLES * WELKIN_ANGLE_STRIDE)

WELKIN_FN int welkin_field_at(int level, int sun_angle) {
  return WELKIN_FIELD_AT + level * WELKIN_LEVEL_STRIDE + sun_angle * WELKIN_ANGLE_STRIDE;
}

// log2 of M_00, the mean radiance, at a fractional level.
WELKIN_FN welkin_lanes welkin_mean_log(welkin_tables_ref tables, int band, float level, int sun_angle) {
  welkin_tables_ref lower = tables + welkin_field_at((int)level, sun_angle) + band;
  return welkin_lanes_lerp(welkin_load_lanes(lower), welkin_load_lanes(lower + WELKIN_LEVEL_STRIDE),
                           level - (float)(int)level);
}

// M_00 between two sun angles. Off the table's dark end it never grows.
WELKIN_FN welkin_lanes welkin_mean_light(welkin_lanes night, welkin_lanes day, float fraction) {
  return welkin_lanes_exp2(
      welkin_lanes_min(welkin_lanes_lerp(night, day, fraction), welkin_lanes_max(night, day) + 0.1f));
}

// What a step scatters along its ray at one tabulated sun angle, over M_00: a sum for each mode.
typedef struct {
  welkin_lanes mode[WELKIN_MODES];
  welkin_lanes mean_log;
} welkin_modes;

WELKIN_FN welkin_modes welkin_scattered_modes(welkin_tables_ref tables, int band, float level, int sun_angle,
                                              const welkin_lanes weights[WELKIN_HARMONICS]) {
  welkin_tables_ref lower = tables + welkin_field_at((int)level, sun_angle) + band,
                    upper = lower + WELKIN_LEVEL_STRIDE;
  welkin_modes modes;
  modes.mean_log = welkin_mean_log(tables, band, level, sun_angle);
  WELKIN_UNROLL
  for (int m = 0; m < WELKIN_MODES; ++m) {
    welkin_lanes below = m == 0 ? weights[0] : welkin_all_lanes(0.0f), above = below;
    WELKIN_UNROLL
    for (int l = m == 0 ? 1 : m; l < WELKIN_DEGREES; ++l) {
      below += weights[welkin_harmonic(l, m)] * welkin_load_lanes(lower + 8 * welkin_harmonic(l, m));
      above += weights[welkin_harmonic(l, m)] * welkin_load_lanes(upper + 8 * welkin_harmonic(l, m));
    }
    modes.mode[m] = welkin_lanes_lerp(below, above, level - (float)(int)level);
  }
  return modes;
}

// For each ray: the diffuse light that the air scatters along it, and that a white ground reflects. The work
// may be cut into slices, whose results add up.
WELKIN_FN void welkin_scatter_field(welkin_atmosphere_ref air, welkin_tables_ref tables, int band,
                                    welkin_ray ray, float steps, int slice, int slices, const welkin_fan* fan,
                                    int rays, welkin_lanes* path, welkin_lanes* ground) {
  for (int i = 0; i < rays; ++i) path[i] = ground[i] = welkin_all_lanes(0.0f);
  welkin_march march;
  welkin_begin_march(ray, steps, &march);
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
      const float sun_mu = welkin_sun_mu_at(place, fan, i);
      const welkin_sun_angle angle = welkin_sun_angle_of(sun_mu);
      if (angle.index != known) {
        known = angle.index;
        night = welkin_scattered_modes(tables, band, level, known, weights);
        day = welkin_scattered_modes(tables, band, level, known + 1, weights);
      }
      // 2 cos(m phi), times sin^m of both the ray's and the sun's zenith angle, by Chebyshev's recurrence.
      const float first = 2.0f * (fan->sun_cos[i] - place.mu * sun_mu),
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
      // A short series rings, and can dip below zero opposite a narrow source.
      path[i] += welkin_mean_light(night.mean_log, day.mean_log, angle.fraction) *
                 welkin_lanes_max(share, weights[0] * 0.05f);
    }
  }
  for (int i = 0; ray.hits_ground && slice == 0 && i < rays; ++i) {
    const welkin_sun_angle angle =
        welkin_sun_angle_of(welkin_sun_mu_at(welkin_place_at(ray, ray.length), fan, i));
    welkin_tables_ref at = tables + WELKIN_GROUND_LIGHT_AT + 8 * angle.index + band;
    const welkin_lanes irradiance = welkin_lanes_lerp(welkin_load_lanes(at), welkin_load_lanes(at + 8),
                                                      welkin_max(angle.fraction, -1.0f));
    ground[i] = welkin_lanes_exp2(irradiance - march.depth * WELKIN_LOG2_E) * (1.0f / WELKIN_PI);
  }
}

#endif
