// Spectral radiance in two steps, so that the wavelengths of one ray share the work on its direction.
#ifndef WELKIN_SPECTRUM_H
#define WELKIN_SPECTRUM_H

#include "radiance.h"

WELKIN_FN welkin_spectral_weights welkin_dome_spectrum(welkin_sky_ref sky, welkin_tables_ref tables,
                                                       welkin_vec3 direction, welkin_spectral_bands* bands) {
#define WELKIN_DOME_SPECTRUM(kind, rgb, spectrum, wavelength) \
  if (sky->type == (kind)) WELKIN_RETURN_STEPS(spectrum)
  WELKIN_MODELS(WELKIN_DOME_SPECTRUM)
  return welkin_mix_of(welkin_zero3(), 0.0f);
}

WELKIN_FN float welkin_dome_spectral(welkin_sky_ref sky, welkin_tables_ref tables,
                                     welkin_spectral_weights weights, const welkin_spectral_bands* bands,
                                     welkin_wavelength wavelength) {
#define WELKIN_DOME_WAVELENGTH(kind, rgb, spectrum, wavelength) \
  if (sky->type == (kind)) WELKIN_RETURN_STEPS(wavelength)
  WELKIN_MODELS(WELKIN_DOME_WAVELENGTH)
  return 0.0f;
}

// The light from one direction, ready to be read at any wavelength.
typedef struct {
  welkin_spectral_bands bands;
  welkin_spectral_weights weights;
  welkin_vec3 direction;
  int dome;   // 1 if it was asked for
  int discs;  // a bit for each that was asked for and lies in this direction
} welkin_spectrum;

WELKIN_FN void welkin_spectrum_towards(welkin_sky_ref sky, welkin_tables_ref tables, welkin_vec3 direction,
                                       int parts, welkin_spectrum* spectrum) {
  spectrum->dome = spectrum->discs = 0;
  if (!welkin_layout_matches(sky) || !welkin_is_direction(direction)) return;
  spectrum->direction = welkin_unit(direction);
  spectrum->dome = (parts & WELKIN_SKY) ? 1 : 0;
  if (spectrum->dome)
    spectrum->weights = welkin_dome_spectrum(sky, tables, spectrum->direction, &spectrum->bands);
  WELKIN_EACH_DISC(i, parts) {
    if (welkin_in_disc(&sky->discs[i], spectrum->direction)) spectrum->discs |= 1 << i;
  }
}

// W/(m2 sr nm); 0 outside 360-830 nm.
WELKIN_FN float welkin_spectrum_at(welkin_sky_ref sky, welkin_tables_ref tables,
                                   const welkin_spectrum* spectrum, float nm) {
  const welkin_wavelength wavelength = welkin_wavelength_at(nm);
  float radiance = 0.0f;
  if (spectrum->dome)
    radiance = welkin_dome_spectral(sky, tables, spectrum->weights, &spectrum->bands, wavelength);
  for (int i = 0; i < WELKIN_DISCS_IN_USE && spectrum->discs >> i != 0; ++i) {
    if ((spectrum->discs >> i) & 1)
      radiance += welkin_disc_spectral(sky, tables, &sky->discs[i], spectrum->direction, wavelength);
  }
  return welkin_in_spectrum(nm) ? radiance : 0.0f;
}

#endif
