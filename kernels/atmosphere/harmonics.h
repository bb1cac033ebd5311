// Spherical harmonics about the local vertical, with azimuth counted from the sun.
//
// With A_lm = sqrt((l - m)! / (l + m)!) P_lm, light I has the moments M_lm = mean over the sphere of
// I A_lm(mu) cos(m phi), and a phase function with Legendre moments c_l scatters it into
// sum of (2 l + 1) c_l (m ? 2 : 1) A_lm(mu) cos(m phi) M_lm.
#ifndef WELKIN_ATMOSPHERE_HARMONICS_H
#define WELKIN_ATMOSPHERE_HARMONICS_H

#include "../lanes.h"
#include "tables.h"

WELKIN_FN int welkin_harmonic(int l, int m) { return m * WELKIN_DEGREES - m * (m + 1) / 2 + l; }

// A_lm / sin^m for each l, which is a polynomial in mu; 0 for l < m. It starts from A_mm, and follows the
// recurrence sqrt(l^2 - m^2) A_l = (2 l - 1) mu A_(l-1) - sqrt((l - 1)^2 - m^2) A_(l-2).
WELKIN_FN void welkin_legendre(int m, float mu, float values[WELKIN_DEGREES]) {
  float first = 1.0f;
  for (int k = 1; k <= m; ++k) first *= welkin_sqrt(1.0f - 0.5f / (float)k);
  float value = 0.0f, before = 0.0f, root_before = 0.0f;
  WELKIN_UNROLL
  for (int l = 0; l < WELKIN_DEGREES; ++l) {
    const float root = welkin_sqrt((float)welkin_max_int(l * l - m * m, 0));
    const float next =
        l == m ? first
               : ((float)(2 * l - 1) * mu * value - root_before * before) * (1.0f / welkin_max(root, 1.0f));
    before = value;
    root_before = root;
    values[l] = value = next;
  }
}

// A_lm itself.
WELKIN_FN void welkin_associated_legendre(int m, float mu, float values[WELKIN_DEGREES]) {
  float power = 1.0f;
  for (int k = 0; k < m; ++k) power *= welkin_sqrt(welkin_max(1.0f - mu * mu, 0.0f));
  // With the mode a constant, the roots in the recurrence are too.
  WELKIN_UNROLL
  for (int mode = 0; mode < WELKIN_MODES; ++mode) {
    if (mode == 0 || mode == m) welkin_legendre(mode, mu, values);
  }
  WELKIN_UNROLL
  for (int l = 0; l < WELKIN_DEGREES; ++l) values[l] *= power;
}

// (2 l + 1) c_l for a mixture, given how much air and aerosol scatter. Rayleigh's function is 1 + P_2 / 2.
WELKIN_FN welkin_lanes welkin_scattering_moment(welkin_atmosphere_ref air, int l, welkin_lanes by_air,
                                                welkin_lanes by_aerosol) {
  const welkin_lanes aerosol = by_aerosol * ((float)(2 * l + 1) * welkin_band(&air->moments, l));
  return l == 0 ? aerosol + by_air : (l == 2 ? aerosol + by_air * 0.5f : aerosol);
}

#endif
