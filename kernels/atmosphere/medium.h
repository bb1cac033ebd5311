// The planet and its air. Lengths are in km; mu is the cosine of a direction's angle from the local vertical.
#ifndef WELKIN_ATMOSPHERE_MEDIUM_H
#define WELKIN_ATMOSPHERE_MEDIUM_H

#include "tables.h"

#define WELKIN_RADIUS 6360.0f
#define WELKIN_TOP 128.0f
#define WELKIN_AIR_HEIGHT 8.0f
// Ozone's density is a triangle in height.
#define WELKIN_OZONE_PEAK 25.0f
#define WELKIN_OZONE_REACH 15.0f
// Pressure broadens oxygen's lines, so its absorption goes with the square of the air's density.
#define WELKIN_OXYGEN_HEIGHT 4.0f
#define WELKIN_WATER_HEIGHT 2.0f
#define WELKIN_AUREOLE_ASYMMETRY 0.9f

WELKIN_FN float welkin_falloff(float height, float scale_height) {
  return welkin_exp2(height * (-WELKIN_LOG2_E / scale_height));
}

WELKIN_FN float welkin_ozone_density(float height) {
  return welkin_max(1.0f - welkin_abs(height - WELKIN_OZONE_PEAK) * (1.0f / WELKIN_OZONE_REACH), 0.0f) *
         (1.0f / WELKIN_OZONE_REACH);
}

// The shares of the vertical columns of air, aerosol and ozone that lie in one km at this height.
WELKIN_FN welkin_vec3 welkin_densities(welkin_atmosphere_ref air, float height) {
  return welkin_v3(welkin_falloff(height, WELKIN_AIR_HEIGHT) * (1.0f / WELKIN_AIR_HEIGHT),
                   welkin_falloff(height, air->aerosol_height) * (1.0f / air->aerosol_height),
                   welkin_ozone_density(height));
}

// r^2 - R^2 at a height, and back. Unlike r itself, this resolves millimetres in a float.
WELKIN_FN float welkin_excess(float height) { return height * (2.0f * WELKIN_RADIUS + height); }
WELKIN_FN float welkin_height_of_excess(float excess) {
  return welkin_div(excess, WELKIN_RADIUS + welkin_sqrt(WELKIN_RADIUS * WELKIN_RADIUS + excess));
}

WELKIN_FN float welkin_horizon_mu(float height) {
  return -welkin_div(welkin_sqrt(welkin_excess(height)), WELKIN_RADIUS + height);
}

// The share of an exponential layer's vertical column that a rising ray passes: Chapman's function, which for
// a large planet is sqrt(pi X / 2) erfcx(mu sqrt(X / 2)) with X = r / H. The polynomial is erfcx within 4e-5.
WELKIN_FN float welkin_rising_column(float height, float mu, float scale_height) {
  const float x = (WELKIN_RADIUS + height) * (1.0f / scale_height), root = welkin_sqrt(0.5f * x);
  const float t = welkin_div(1.0f, 1.0f + 0.5f * mu * root);
  const float high = 0.11500589f + t * (0.26647664f + t * (-0.2596039f + t * 0.058049711f));
  const float erfcx = t * (0.28210093f + t * (0.2815364f + t * (0.25640303f + t * high)));
  return welkin_falloff(height, scale_height) * 1.7724539f * root * erfcx *
         (1.0f + welkin_div(1.0f - 0.625f * t, x));
}

// r^2 - R^2 where a ray's line is lowest.
WELKIN_FN float welkin_lowest_excess(float height, float mu) {
  const float along = (WELKIN_RADIUS + height) * mu;
  return welkin_excess(height) - along * along;
}

// For any ray that misses the ground. One that dips passes its whole line's column but for the part behind
// it.
WELKIN_FN float welkin_column_to_space(float height, float mu, float scale_height) {
  const float rising = welkin_rising_column(height, welkin_abs(mu), scale_height);
  if (mu >= 0.0f) return rising;
  const float lowest = welkin_height_of_excess(welkin_max(welkin_lowest_excess(height, mu), 0.0f));
  return 2.0f * welkin_rising_column(lowest, 0.0f, scale_height) - rising;
}

// The ozone on a line between two distances from its lowest point, by two-point Gauss on each of the
// triangle's sides.
WELKIN_FN float welkin_ozone_beyond(float lowest_excess, float start) {
  float column = 0.0f;
  float from = welkin_max(
      welkin_sqrt(welkin_max(welkin_excess(WELKIN_OZONE_PEAK - WELKIN_OZONE_REACH) - lowest_excess, 0.0f)),
      start);
  for (int side = 0; side < 2; ++side) {
    const float top = WELKIN_OZONE_PEAK + (float)side * WELKIN_OZONE_REACH;
    const float to = welkin_max(welkin_sqrt(welkin_max(welkin_excess(top) - lowest_excess, 0.0f)), start);
    const float first = welkin_lerp(from, to, 0.21132487f), second = welkin_lerp(from, to, 0.78867513f);
    column +=
        0.5f * (to - from) *
        (welkin_ozone_density(welkin_height_of_excess(welkin_max(lowest_excess + first * first, 0.0f))) +
         welkin_ozone_density(welkin_height_of_excess(welkin_max(lowest_excess + second * second, 0.0f))));
    from = to;
  }
  return column;
}

// Air, aerosol and ozone from a point to space, in vertical columns.
WELKIN_FN welkin_vec3 welkin_columns_to_space(welkin_atmosphere_ref air, float height, float mu) {
  const float lowest = welkin_lowest_excess(height, mu);
  const float beyond = welkin_ozone_beyond(lowest, (WELKIN_RADIUS + height) * welkin_abs(mu));
  return welkin_v3(welkin_column_to_space(height, mu, WELKIN_AIR_HEIGHT),
                   welkin_column_to_space(height, mu, air->aerosol_height),
                   mu >= 0.0f ? beyond : 2.0f * welkin_ozone_beyond(lowest, 0.0f) - beyond);
}

// The lines of oxygen and water saturate, so a band's depth grows more slowly than the column passed. These
// are the amounts that the depths are proportional to.
typedef struct {
  float oxygen, water;
} welkin_gases;

WELKIN_FN welkin_gases welkin_saturated(welkin_gases columns) {
  const welkin_gases amounts = {
      welkin_sqrt(columns.oxygen),
      welkin_exp2(WELKIN_WATER_SATURATION * welkin_log2(columns.water + WELKIN_TINY))};
  return amounts;
}

WELKIN_FN welkin_gases welkin_gases_to_space(float height, float mu) {
  const welkin_gases columns = {welkin_column_to_space(height, mu, WELKIN_OXYGEN_HEIGHT),
                                welkin_column_to_space(height, mu, WELKIN_WATER_HEIGHT)};
  return columns;
}

#endif
