// What a dome keeps of one direction, so that each wavelength of a ray costs little.
#ifndef WELKIN_DOME_SPECTRUM_H
#define WELKIN_DOME_SPECTRUM_H

#include "colour.h"

// Four numbers, whose meaning is up to the kind of dome.
typedef welkin_four welkin_spectral_weights;

// For a dome that is traced in bands: log2 of the air's light, and of a white ground's.
typedef struct {
  welkin_quad air[WELKIN_BANDS / 4], ground[WELKIN_BANDS / 4];
} welkin_spectral_bands;

// The simplest spectrum is a mix of four curves, which are at Sky.spectra_at with a quad for each wavelength.
WELKIN_FN welkin_spectral_weights welkin_mix_of(welkin_vec3 first_three, float fourth) {
  const welkin_spectral_weights weights = {{first_three.x, first_three.y, first_three.z, fourth}};
  return weights;
}

WELKIN_FN void welkin_fetch_mixed_curves(welkin_sky_ref sky, welkin_tables_ref tables,
                                         welkin_wavelength wavelength, welkin_four* curves) {
  welkin_store_quad(
      curves->at,
      welkin_lerp_quad(welkin_read_quad(tables, sky->spectra_at + 4 * wavelength.index),
                       welkin_read_quad(tables, sky->spectra_at + 4 * wavelength.next), wavelength.fraction));
}

WELKIN_FN float welkin_mixed(welkin_spectral_weights mix, const welkin_four* curves) {
  return welkin_max(mix.at[0] * curves->at[0] + mix.at[1] * curves->at[1] + mix.at[2] * curves->at[2] +
                        mix.at[3] * curves->at[3],
                    0.0f);
}

// clang-format off
#define WELKIN_MIXED_WAVELENGTH(LOCATE, FETCH, SHADE) \
  FETCH(welkin_four, curves, welkin_fetch_mixed_curves(sky, tables, wavelength, &curves)) \
  SHADE(welkin_mixed(weights, &curves))
// clang-format on

#endif
