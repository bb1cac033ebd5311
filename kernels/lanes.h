// Arithmetic on as many of the eight spectral bands as suit the processor: all of them in one AVX register,
// or one for each work item of a GPU. Code on lanes takes the first band that they hold.
#ifndef WELKIN_LANES_H
#define WELKIN_LANES_H

#include "maths.h"

WELKIN_FN welkin_lanes welkin_lanes_of(const WELKIN_SKY_SPACE welkin_float8* bands, int band) {
  welkin_lanes lanes = welkin_all_lanes(0.0f);
  for (int i = 0; i < WELKIN_LANES; ++i) WELKIN_LANE(lanes, i) = welkin_band(bands, band + i);
  return lanes;
}

WELKIN_FN welkin_lanes welkin_lanes_max(welkin_lanes a, welkin_lanes b) { return a > b ? a : b; }
WELKIN_FN welkin_lanes welkin_lanes_min(welkin_lanes a, welkin_lanes b) { return a < b ? a : b; }
WELKIN_FN welkin_lanes welkin_lanes_lerp(welkin_lanes a, welkin_lanes b, float t) { return a + (b - a) * t; }

WELKIN_FN welkin_lanes welkin_lanes_exp2(welkin_lanes x) {
  WELKIN_EACH_LANE
  for (int i = 0; i < WELKIN_LANES; ++i) WELKIN_LANE(x, i) = welkin_exp2(WELKIN_LANE(x, i));
  return x;
}

// Of anything up to WELKIN_TINY, that of WELKIN_TINY.
WELKIN_FN welkin_lanes welkin_lanes_log2(welkin_lanes x) {
  WELKIN_EACH_LANE
  for (int i = 0; i < WELKIN_LANES; ++i)
    WELKIN_LANE(x, i) = welkin_log2(welkin_max(WELKIN_LANE(x, i), WELKIN_TINY));
  return x;
}

// (1 - e^-x) / x: the mean transmittance across an optical depth x. For small x, where the difference
// cancels, it is the start of its Taylor series.
WELKIN_FN welkin_lanes welkin_mean_transmittance(welkin_lanes x) {
  const welkin_lanes thin = 1.0f - x * (0.5f - x * (1.0f / 6.0f - x * (1.0f / 24.0f)));
  const welkin_lanes thick =
      (1.0f - welkin_lanes_exp2(x * -WELKIN_LOG2_E)) / welkin_lanes_max(x, welkin_all_lanes(0.1f));
  return x < 0.125f ? thin : thick;
}

WELKIN_FN float welkin_sum_lanes(welkin_lanes x) {
  WELKIN_UNROLL
  for (int i = WELKIN_LANES - 1; i > 0; --i) WELKIN_LANE(x, (i - 1) / 2) += WELKIN_LANE(x, i);
  return WELKIN_LANE(x, 0);
}

#endif
