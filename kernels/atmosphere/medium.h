// The planet, and the matter on a ray to space. Lengths are in km; mu is the cosine of a direction's angle
// from the local vertical.
#ifndef WELKIN_ATMOSPHERE_MEDIUM_H
#define WELKIN_ATMOSPHERE_MEDIUM_H

#include "profiles.h"

#define WELKIN_RADIUS 6360.0f
#define WELKIN_TOP 128.0f
#define WELKIN_ROOT_PI 1.7724539f

// r^2 - R^2 at a height, and back. Unlike r itself, this resolves millimetres in a float.
WELKIN_FN float welkin_excess(float height) { return height * (2.0f * WELKIN_RADIUS + height); }
WELKIN_FN float welkin_height_of_excess(float excess) {
  return welkin_div(excess, WELKIN_RADIUS + welkin_sqrt(WELKIN_RADIUS * WELKIN_RADIUS + excess));
}

// The ray to the horizon touches the planet, so it is sqrt(r^2 - R^2) long.
WELKIN_FN float welkin_horizon_mu(float height) {
  return -welkin_div(welkin_sqrt(welkin_excess(height)), WELKIN_RADIUS + height);
}

// The share of an exponential layer's vertical column that a rising ray passes: Chapman's function, which for
// a large planet is sqrt(pi X / 2) erfcx(mu sqrt(X / 2)) with X = r / H. The polynomial is erfcx within 4e-5,
// and the last factor is the correction of first order in 1 / X.
WELKIN_FN float welkin_rising_column(float height, float mu, float scale_height) {
  const float x = (WELKIN_RADIUS + height) * (1.0f / scale_height), root = welkin_sqrt(0.5f * x);
  const float t = welkin_div(1.0f, 1.0f + 0.5f * mu * root);
  const float high = 0.11500589f + t * (0.26647664f + t * (-0.2596039f + t * 0.058049711f));
  const float erfcx = t * (0.28210093f + t * (0.2815364f + t * (0.25640303f + t * high)));
  return welkin_falloff(height, scale_height) * WELKIN_ROOT_PI * root * erfcx *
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

// The deep layers on a line, from `start` beyond its lowest point out to space. At a distance s from that
// point r^2 - R^2 is lowest_excess + s^2. The midpoint rule is taken in u, where s - start grows with u^2, so
// that its points crowd where the air is dense.
#define WELKIN_COLUMN_POINTS 32

WELKIN_FN welkin_vec3 welkin_deep_columns_beyond(welkin_atmosphere_ref air, float lowest_excess,
                                                 float start) {
  const float length =
      welkin_max(welkin_sqrt(welkin_max(welkin_excess(WELKIN_TOP) - lowest_excess, 0.0f)) - start, 0.0f);
  // Two loops, so that the first vectorises.
  float by_air[WELKIN_COLUMN_POINTS], by_aerosol[WELKIN_COLUMN_POINTS], by_ozone[WELKIN_COLUMN_POINTS];
  for (int i = 0; i < WELKIN_COLUMN_POINTS; ++i) {
    const float u = ((float)i + 0.5f) * (1.0f / WELKIN_COLUMN_POINTS), s = start + length * u * u;
    const welkin_vec3 part =
        welkin_deep_densities(air, welkin_height_of_excess(welkin_max(lowest_excess + s * s, 0.0f))) * u;
    by_air[i] = part.x;
    by_aerosol[i] = part.y;
    by_ozone[i] = part.z;
  }
  welkin_vec3 sum = welkin_zero3();
  for (int i = 0; i < WELKIN_COLUMN_POINTS; ++i) sum = sum + welkin_v3(by_air[i], by_aerosol[i], by_ozone[i]);
  return sum * (length * (2.0f / WELKIN_COLUMN_POINTS));
}

// Air, aerosol and ozone from a point to space, in vertical columns.
WELKIN_FN welkin_vec3 welkin_columns_to_space(welkin_atmosphere_ref air, float height, float mu) {
  const float lowest = welkin_lowest_excess(height, mu);
  welkin_vec3 columns = welkin_deep_columns_beyond(air, lowest, (WELKIN_RADIUS + height) * welkin_abs(mu));
  if (mu < 0.0f) columns = welkin_deep_columns_beyond(air, lowest, 0.0f) * 2.0f - columns;
  columns.y += welkin_haze_share(air) * welkin_column_to_space(height, mu, air->aerosol_height);
  return welkin_at_least3(columns, 0.0f);
}

// The lines of oxygen and water saturate, so their depth grows more slowly than the column passed. These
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

WELKIN_FN welkin_gases welkin_gases_to_space(welkin_atmosphere_ref air, float height, float mu) {
  const welkin_gases columns = {welkin_column_to_space(height, mu, welkin_oxygen_height(air)),
                                welkin_column_to_space(height, mu, WELKIN_WATER_HEIGHT)};
  return columns;
}

#endif
