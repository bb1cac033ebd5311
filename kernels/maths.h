// Elementary functions without branches. They vectorise where libm does not, and use no rounding trick that a
// host's fast-math could optimise away. The polynomials are minimax fits.
#ifndef WELKIN_MATHS_H
#define WELKIN_MATHS_H

#include "../shared_types/sky_types.h"

#define WELKIN_PI 3.14159265f
#define WELKIN_LOG2_E 1.44269504f
#define WELKIN_BELOW_ONE 0.99999994f
#define WELKIN_TINY 1e-30f

typedef const WELKIN_SKY_SPACE WELKIN_TYPE(Sky) * welkin_sky_ref;

WELKIN_FN int welkin_min_int(int a, int b) { return a < b ? a : b; }
WELKIN_FN int welkin_max_int(int a, int b) { return a > b ? a : b; }
WELKIN_FN float welkin_clamp(float x, float low, float high) { return welkin_min(welkin_max(x, low), high); }
WELKIN_FN float welkin_lerp(float a, float b, float t) { return a + (b - a) * t; }
WELKIN_FN float welkin_fraction(float x) { return x - welkin_floor(x); }

// scale * 2^x for x from -126 to 120, within 4e-6. With x = whole + f, a polynomial gives 2^f, and `whole` is
// added to the bits of its exponent. The polynomial's leading coefficient is taken into the
// scale, which is usually constant in a loop.
WELKIN_FN float welkin_scaled_exp2(float scale, float x) {
#ifdef WELKIN_HARDWARE_EXP2
  return scale * WELKIN_HARDWARE_EXP2(x);
#else
  const float whole = welkin_floor(x), f = x - whole;
  const float mantissa = 73.7694494f + f * (51.124598f + f * (17.8064522f + f * (3.83839921f + f)));
  return (scale * 0.0135557471f) * welkin_from_bits(welkin_bits(mantissa) + ((unsigned int)(int)whole << 23));
#endif
}

// For any x up to 120.
WELKIN_FN float welkin_exp2(float x) { return welkin_scaled_exp2(1.0f, welkin_max(x, -125.0f)); }

// log2 of a positive, normal x, within 4e-7: with x = 2^e (1 + f), it is e plus a polynomial in f.
WELKIN_FN float welkin_log2(float x) {
#ifdef WELKIN_HARDWARE_LOG2
  return WELKIN_HARDWARE_LOG2(x);
#else
  const unsigned int bits = welkin_bits(x);
  const float f = welkin_from_bits((bits & 0x007fffffu) | 0x3f800000u) - 1.0f;
  const float high = -0.325140154f + f * (0.19302961f + f * (-0.0785349404f + f * 0.0152091004f));
  return (float)((int)(bits >> 23) - 127) +
         f * (1.44266644f + f * (-0.720554235f + f * (0.473324179f + f * high)));
#endif
}

// atan2(y, x) in turns, -1/2 to 1/2, within 4e-8: an odd polynomial for the first octant, then mirrored into
// the right one.
WELKIN_FN float welkin_atan2_turns(float y, float x) {
  const float ax = welkin_abs(x), ay = welkin_abs(y);
  const float t = welkin_div(welkin_min(ax, ay), welkin_max(welkin_max(ax, ay), WELKIN_TINY));
  const float s = t * t;
  const float low = (0.159154837f - 0.0530461207f * s) + (0.0317459424f - 0.0221362565f * s) * (s * s);
  const float high = (0.0153459931f - 0.0088986647f * s) + (0.00347955522f - 0.00064529209f * s) * (s * s);
  const float octant = t * (low + high * ((s * s) * (s * s)));
  const float quadrant = ay > ax ? 0.25f - octant : octant;
  const float angle = x < 0.0f ? 0.5f - quadrant : quadrant;
  return y < 0.0f ? -angle : angle;
}

// Sine of an angle from -1/4 to 1/4 turn.
WELKIN_FN float welkin_sin_quarter(float turns) {
  const float s = turns * turns;
  return turns *
         (6.28318528f + s * (-41.3416807f + s * (81.6024849f + s * (-76.5813907f + s * 39.7615644f))));
}
WELKIN_FN float welkin_cos_turns(float turns) {
  return welkin_sin_quarter(welkin_abs(welkin_fraction(turns) - 0.5f) - 0.25f);
}
WELKIN_FN float welkin_sin_turns(float turns) { return welkin_cos_turns(turns - 0.25f); }

// The angle whose 1 - cos is `versine`, within 5e-6. Unlike acos of a dot product it is precise near 0,
// where the angle is sqrt(2 versine) times a smooth factor.
WELKIN_FN float welkin_angle_of_versine(float versine) {
  const float m = welkin_abs(welkin_min(versine, 2.0f - versine));
  const float acute =
      welkin_sqrt(m) *
      (1.41426406f + m * (0.11692653f + m * (0.0311819468f + m * (-0.00131426351f + m * 0.00973326614f))));
  return versine < 1.0f ? acute : WELKIN_PI - acute;
}

#endif
