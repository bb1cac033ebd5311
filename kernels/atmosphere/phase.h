// Phase functions, per steradian, of the versine (1 - cos) of the scattering angle.
#ifndef WELKIN_ATMOSPHERE_PHASE_H
#define WELKIN_ATMOSPHERE_PHASE_H

#include "medium.h"

#define WELKIN_AUREOLE_ASYMMETRY 0.9f

// Rayleigh: 3 (1 + cos^2) / (16 pi).
WELKIN_FN float welkin_rayleigh_phase(float versine) {
  return (3.0f / (16.0f * WELKIN_PI)) * (1.0f + (1.0f - versine) * (1.0f - versine));
}

// Henyey and Greenstein 1941: (1 - g^2) / (4 pi (1 + g^2 - 2 g cos)^1.5). In the versine nothing cancels at
// the peak.
WELKIN_FN float welkin_henyey_greenstein(float weight, float g, float versine) {
  const float root = welkin_rsqrt((1.0f - g) * (1.0f - g) + 2.0f * g * versine);
  return (weight * (1.0f - g * g) * (0.25f / WELKIN_PI)) * root * root * root;
}

WELKIN_FN float welkin_aerosol_phase(welkin_atmosphere_ref air, float versine) {
  return welkin_henyey_greenstein(1.0f - air->aureole, air->asymmetry, versine) +
         welkin_henyey_greenstein(air->aureole, WELKIN_AUREOLE_ASYMMETRY, versine);
}

// The aerosol's phase function without its forward peak, which the multiple scattering counts as light that
// was not scattered at all (Wiscombe's delta-M method, 1977). It is the sum of (2 l + 1) c_l P_l(cos) / (4
// pi), with Bonnet's recurrence for P_l, and integrates to 1 - peak_share.
WELKIN_FN float welkin_truncated_phase(welkin_atmosphere_ref air, float versine) {
  float sum = 0.0f, legendre = 1.0f, before = 0.0f;
  WELKIN_UNROLL
  for (int l = 0; l < WELKIN_DEGREES; ++l) {
    sum += (float)(2 * l + 1) * welkin_band(&air->moments, l) * legendre;
    const float next =
        ((float)(2 * l + 1) * (1.0f - versine) * legendre - (float)l * before) * (1.0f / (float)(l + 1));
    before = legendre;
    legendre = next;
  }
  return sum * (0.25f / WELKIN_PI);
}

// The forward peak itself: what stands above a soft ceiling of 1 / peak_cut. The host sets that so that the
// peak integrates to peak_share. Unlike the difference from the truncated series it has no ripples.
WELKIN_FN float welkin_peak_phase(float phase, float peak_cut) {
  return phase - phase * welkin_rsqrt(1.0f + (phase * peak_cut) * (phase * peak_cut));
}

#endif
