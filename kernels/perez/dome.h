// Skies of the Perez form, over a ground of one radiance.
#ifndef WELKIN_PEREZ_DOME_H
#define WELKIN_PEREZ_DOME_H

#include "../dome_spectrum.h"

typedef const WELKIN_SKY_SPACE WELKIN_TYPE(PhysicalSkyLight) * welkin_physical_ref;

// What the Perez function needs of a direction, scaled so that its exponentials are powers of two.
typedef struct {
  float secant;  // log2(e) / cos(theta)
  float gamma;   // log2(e) * the angle to the sun
  float cos2_gamma;
  float cos_theta;
} welkin_perez_angles;

#define WELKIN_LEAST_EXPONENT (-80.0f)

WELKIN_FN welkin_perez_angles welkin_perez_angles_of(welkin_sky_ref sky, welkin_vec3 direction) {
  welkin_physical_ref light = &sky->light.physical;
  const float versine = 0.5f * welkin_distance2(direction, welkin_load3(light->sun_direction));
  // Closer to the horizon than this, the steepest exp(B / cos theta) would leave the range of floats.
  const float steepest =
      welkin_min(welkin_min(light->perez_Y[1], light->perez_x[1]), welkin_min(light->perez_y[1], -0.01f));
  welkin_perez_angles angles;
  angles.cos_theta = welkin_upward(sky, direction);
  angles.secant =
      welkin_div(WELKIN_LOG2_E, welkin_max(angles.cos_theta, steepest * (1.0f / WELKIN_LEAST_EXPONENT)));
  angles.gamma = WELKIN_LOG2_E * welkin_angle_of_versine(versine);
  angles.cos2_gamma = (1.0f - versine) * (1.0f - versine);
  return angles;
}

// Perez, Seals and Michalsky 1993: scale (1 + A exp(B / cos theta)) (1 + C exp(D gamma) + E cos^2 gamma), for
// B <= 0 and |D| < 27. The first factor darkens or brightens the horizon, and the second is the glow around
// the sun and the light that is scattered back.
WELKIN_FN float welkin_perez(float scale, const WELKIN_SKY_SPACE float* k, welkin_perez_angles angles) {
  return (scale + welkin_scaled_exp2(scale * k[0], k[1] * angles.secant)) *
         (1.0f + k[4] * angles.cos2_gamma + welkin_scaled_exp2(k[2], k[3] * angles.gamma));
}

// Chromaticity and luminance above the horizon, as (x, y, Y).
WELKIN_FN welkin_vec3 welkin_physical_xyY(welkin_physical_ref light, welkin_perez_angles angles) {
  return welkin_v3(welkin_perez(light->zenith_x, light->perez_x, angles),
                   welkin_perez(light->zenith_y, light->perez_y, angles),
                   welkin_perez(light->zenith_Y, light->perez_Y, angles));
}

// XYZ = (x, y, 1 - x - y) Y / y.
WELKIN_FN welkin_vec3 welkin_rgb_from_xyY(welkin_vec3 xyY) {
  // The matrix applied to (x, y, 1 - x - y), with the constant parts left for the compiler to fold.
  const welkin_vec3 rgb = welkin_rgb_from_xyz(welkin_v3(0.0f, 0.0f, 1.0f)) +
                          welkin_rgb_from_xyz(welkin_v3(1.0f, 0.0f, -1.0f)) * xyY.x +
                          welkin_rgb_from_xyz(welkin_v3(0.0f, 1.0f, -1.0f)) * xyY.y;
  return rgb * welkin_div(xyY.z, xyY.y);
}

WELKIN_FN welkin_vec3 welkin_physical_rgb(welkin_sky_ref sky, welkin_perez_angles angles) {
  const welkin_vec3 xyY = welkin_physical_xyY(&sky->light.physical, angles);
  return welkin_select3(angles.cos_theta < 0.0f, welkin_load3(sky->ground), welkin_rgb_from_xyY(xyY));
}

WELKIN_FN float welkin_dot_bands(const WELKIN_SKY_SPACE welkin_float8* a,
                                 const WELKIN_SKY_SPACE welkin_float8* b) {
  float sum = 0.0f;
  WELKIN_UNROLL
  for (int i = 0; i < WELKIN_BANDS; ++i) sum += welkin_band(a, i) * welkin_band(b, i);
  return sum;
}

// The weights of S0, S1 and S2 in the daylight spectrum of a colour, by CIE 15. The standard gives them as 1,
// M1 and M2; here all three are multiplied by the denominator of M1 and M2, and then scaled to the luminance.
WELKIN_FN welkin_vec3 welkin_daylight_weights(welkin_physical_ref light, welkin_vec3 xyY) {
  const welkin_vec3 weights = welkin_v3(0.0241f, -1.3515f, 0.0300f) +
                              welkin_v3(0.2562f, -1.7703f, -31.4424f) * xyY.x +
                              welkin_v3(-0.7341f, 5.9114f, 30.0717f) * xyY.y;
  const welkin_vec3 mean_y = welkin_v3(welkin_dot_bands(&light->S0, &light->observer_Y),
                                       welkin_dot_bands(&light->S1, &light->observer_Y),
                                       welkin_dot_bands(&light->S2, &light->observer_Y));
  return weights *
         welkin_div(xyY.z, WELKIN_LUMENS_PER_WATT * light->y_integral * welkin_dot(weights, mean_y));
}

// The four curves are the daylight basis and the ground's spectrum.
WELKIN_FN welkin_spectral_weights welkin_perez_mix(welkin_sky_ref sky, welkin_perez_angles angles) {
  const bool ground = angles.cos_theta < 0.0f;
  const welkin_vec3 basis =
      welkin_daylight_weights(&sky->light.physical, welkin_physical_xyY(&sky->light.physical, angles));
  return welkin_mix_of(welkin_select3(ground, welkin_zero3(), basis), ground ? 1.0f : 0.0f);
}

// clang-format off
#define WELKIN_PEREZ_RGB(LOCATE, FETCH, SHADE) \
  LOCATE(welkin_perez_angles, angles, welkin_perez_angles_of(sky, direction)) \
  SHADE(welkin_physical_rgb(sky, angles))

#define WELKIN_PEREZ_SPECTRUM(LOCATE, FETCH, SHADE) \
  LOCATE(welkin_perez_angles, angles, welkin_perez_angles_of(sky, direction)) \
  SHADE(welkin_perez_mix(sky, angles))
// clang-format on

#endif
