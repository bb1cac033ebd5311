// How air, aerosol and ozone are spread in height. A density is the share of a vertical column that lies in
// one km.
#ifndef WELKIN_ATMOSPHERE_PROFILES_H
#define WELKIN_ATMOSPHERE_PROFILES_H

#include "tables.h"

WELKIN_FN float welkin_falloff(float height, float scale_height) {
  return welkin_exp2(height * (-WELKIN_LOG2_E / scale_height));
}

WELKIN_FN float welkin_km_above(float height, float bend) { return welkin_max(height - bend, 0.0f); }

// The US Standard Atmosphere, as tabulated by Anderson et al. 1986. At an even temperature, log density is a
// line in height, so each profile is fitted by a line that bends at a few heights. The air's is within 3 % of
// the table up to 40 km and 8 % up to 100 km; the ozone's is within 12 % up to 40 km.
#define WELKIN_STANDARD_AIR_HEIGHT 8.438f

WELKIN_FN float welkin_air_density(welkin_atmosphere_ref air, float height) {
  const float standard = -0.143923f * height - 0.028313f * welkin_km_above(height, 5.0f) -
                         0.0539f * welkin_km_above(height, 11.0f) +
                         0.043258f * welkin_km_above(height, 40.0f) -
                         0.058441f * welkin_km_above(height, 72.0f);
  const float exponential = height * (-WELKIN_LOG2_E / air->air_height);
  return welkin_scaled_exp2(1.0f / air->air_height, air->standard ? standard : exponential);
}

// With exponential air goes the usual stand-in for ozone: a triangle from 10 to 40 km.
#define WELKIN_OZONE_PEAK 25.0f
#define WELKIN_OZONE_REACH 15.0f

WELKIN_FN float welkin_ozone_density(welkin_atmosphere_ref air, float height) {
  const float standard = welkin_scaled_exp2(
      1.0f, -7.05779f - 0.050246f * height + 0.427021f * welkin_km_above(height, 7.0f) -
                0.232627f * welkin_km_above(height, 12.0f) - 0.274275f * welkin_km_above(height, 22.0f) -
                0.060376f * welkin_km_above(height, 29.0f) - 0.142938f * welkin_km_above(height, 40.0f));
  const float triangle =
      welkin_max(1.0f - welkin_abs(height - WELKIN_OZONE_PEAK) * (1.0f / WELKIN_OZONE_REACH), 0.0f) *
      (1.0f / WELKIN_OZONE_REACH);
  return air->standard ? standard : triangle;
}

// The stratosphere's sulphate (the Junge layer) at middle latitudes, as a normal distribution in height. It
// is thin, but stays in sunlight long after the haze has lost it, and scatters that light forwards into the
// dusk.
#define WELKIN_JUNGE_HEIGHT 17.0f
#define WELKIN_JUNGE_SPREAD 5.0f

WELKIN_FN float welkin_junge_density(float height) {
  const float x = (height - WELKIN_JUNGE_HEIGHT) * (1.0f / WELKIN_JUNGE_SPREAD);
  return welkin_exp2(-0.5f * WELKIN_LOG2_E * x * x) * (0.39894228f / WELKIN_JUNGE_SPREAD);
}

// Air, the stratosphere's aerosol and ozone: all that varies over kilometres.
WELKIN_FN welkin_vec3 welkin_deep_densities(welkin_atmosphere_ref air, float height) {
  return welkin_v3(welkin_air_density(air, height), air->stratospheric_share * welkin_junge_density(height),
                   welkin_ozone_density(air, height));
}

// The rest of the aerosol is haze, which falls off exponentially and may be only 100 m deep.
WELKIN_FN float welkin_haze_share(welkin_atmosphere_ref air) { return 1.0f - air->stratospheric_share; }
WELKIN_FN float welkin_haze_density(welkin_atmosphere_ref air, float height) {
  return welkin_falloff(height, air->aerosol_height) * (welkin_haze_share(air) / air->aerosol_height);
}

// Pressure broadens oxygen's lines, so its absorption goes with the square of the air's density.
WELKIN_FN float welkin_oxygen_height(welkin_atmosphere_ref air) { return 0.5f * air->air_height; }
#define WELKIN_WATER_HEIGHT 2.0f

#endif
