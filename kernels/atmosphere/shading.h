// From what a march gathers to radiance and colour. The panorama and aerial perspective both go through here,
// which is why they agree.
#ifndef WELKIN_ATMOSPHERE_SHADING_H
#define WELKIN_ATMOSPHERE_SHADING_H

#include "gases.h"
#include "phase.h"
#include "sunlight.h"

WELKIN_FN welkin_phases welkin_phases_at(welkin_atmosphere_ref air, float versine) {
  const float aerosol = welkin_aerosol_phase(air, versine), peak = welkin_peak_phase(aerosol, air->peak_cut);
  const welkin_phases phases = {welkin_rayleigh_phase(versine), aerosol - peak, peak};
  return phases;
}

// The band that logarithms are taken relative to, for less rounding in the dark.
#define WELKIN_MIDDLE_BAND 3

// Sums a spectrum, given as the log2 of its bands, into XYZ. If `reflected`, times the ground's albedo. The
// logarithm in a bin is a weighted mean of the bands', less the depths of the gases; see tables.h.
WELKIN_FN welkin_vec3 welkin_bands_to_xyz(welkin_atmosphere_ref air, welkin_tables_ref tables,
                                          const float logs[WELKIN_BANDS], welkin_gases gases,
                                          bool reflected) {
  welkin_lanes x = welkin_all_lanes(0.0f), y = x, z = x;
  const float middle = logs[WELKIN_MIDDLE_BAND];
  for (int bin = 0; bin < WELKIN_BINS; bin += WELKIN_LANES) {
    const int at = air->bins_at + bin;
    welkin_lanes exponent = middle -
                            welkin_read_lanes(tables, at + WELKIN_BINS * WELKIN_OXYGEN_DEPTH) * gases.oxygen -
                            welkin_read_lanes(tables, at + WELKIN_BINS * WELKIN_WATER_DEPTH) * gases.water;
    WELKIN_UNROLL
    for (int k = 0; k < WELKIN_BANDS; ++k)
      exponent += welkin_read_lanes(tables, at + WELKIN_BINS * k) * (logs[k] - middle);
    welkin_lanes value =
        welkin_lanes_exp2(welkin_lanes_min(exponent, welkin_all_lanes(WELKIN_BRIGHTEST_LOG)));
    if (reflected) value *= welkin_read_lanes(tables, at + WELKIN_BINS * WELKIN_GROUND_ALBEDO);
    x += value * welkin_read_lanes(tables, at + WELKIN_BINS * WELKIN_SOLAR);
    y += value * welkin_read_lanes(tables, at + WELKIN_BINS * (WELKIN_SOLAR + 1));
    z += value * welkin_read_lanes(tables, at + WELKIN_BINS * (WELKIN_SOLAR + 2));
  }
  return welkin_v3(welkin_sum_lanes(x), welkin_sum_lanes(y), welkin_sum_lanes(z));
}

#endif
