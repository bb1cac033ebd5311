// Spectral radiance in two steps, so that the wavelengths of one ray share the work on its direction.
#ifndef WELKIN_SPECTRUM_H
#define WELKIN_SPECTRUM_H

#include "radiance.h"

// A physical sky mixes the daylight basis and the ground's spectrum; a map mixes three primaries.
#define WELKIN_MIXED_CURVES 4

typedef struct {
  float mix[WELKIN_MIXED_CURVES];
  welkin_atmosphere_spectrum atmosphere;
} welkin_dome_spectrum;

WELKIN_FN void welkin_dome_spectrum_towards(welkin_sky_ref sky, welkin_tables_ref tables,
                                            welkin_vec3 direction, welkin_dome_spectrum* spectrum) {
  if (sky->type == WELKIN_SKY_ATMOSPHERE) {
    welkin_atmosphere_spectrum_at(sky, tables, welkin_view_point_of(sky, direction), &spectrum->atmosphere);
    return;
  }
  welkin_vec3 mix = welkin_zero3();
  bool ground = false;
  if (sky->type == WELKIN_SKY_PHYSICAL) {
    const welkin_vec3 xyY = welkin_physical_xyY(&sky->light.physical, welkin_perez_angles_of(sky, direction));
    ground = welkin_upward(sky, direction) < 0.0f;
    mix = welkin_select3(ground, mix, welkin_daylight_weights(&sky->light.physical, xyY));
  } else if (sky->type == WELKIN_SKY_ENVIRONMENT) {
    mix = welkin_environment_rgb(sky, tables, welkin_map_point_of(sky, direction));
  }
  spectrum->mix[0] = mix.x;
  spectrum->mix[1] = mix.y;
  spectrum->mix[2] = mix.z;
  spectrum->mix[3] = ground ? 1.0f : 0.0f;
}

// The mixed curves are interleaved, a quad for each wavelength.
WELKIN_FN welkin_quad welkin_mixed_curves_at(welkin_sky_ref sky, welkin_tables_ref tables,
                                             welkin_wavelength place) {
  welkin_tables_ref curves = tables + sky->spectra_at;
  return welkin_lerp_quad(welkin_load_quad(curves + 4 * place.index),
                          welkin_load_quad(curves + 4 * place.next), place.fraction);
}

WELKIN_FN float welkin_mixed(const float* mix, const float* curves) {
  return welkin_max(mix[0] * curves[0] + mix[1] * curves[1] + mix[2] * curves[2] + mix[3] * curves[3], 0.0f);
}

WELKIN_FN float welkin_dome_spectral(welkin_sky_ref sky, welkin_tables_ref tables,
                                     const welkin_dome_spectrum* spectrum, welkin_wavelength place) {
  float air[4], ground[4], curves[4];
  if (sky->type == WELKIN_SKY_ATMOSPHERE) {
    welkin_spectral_terms_at(sky, tables, &spectrum->atmosphere, place, air, ground, curves);
    return welkin_sum_terms(spectrum->atmosphere.weights, air, ground, curves);
  }
  welkin_store_quad(curves, welkin_mixed_curves_at(sky, tables, place));
  return welkin_mixed(spectrum->mix, curves);
}

// The light from one direction, ready to be read at any wavelength.
typedef struct {
  welkin_dome_spectrum dome;
  welkin_sun_point sun;
  int parts;  // those that have light in this direction
} welkin_spectrum;

WELKIN_FN void welkin_spectrum_towards(welkin_sky_ref sky, welkin_tables_ref tables, welkin_vec3 direction,
                                       int parts, welkin_spectrum* spectrum) {
  spectrum->parts = 0;
  if (!welkin_layout_matches(sky) || !welkin_is_direction(direction)) return;
  const welkin_vec3 d = welkin_unit(direction);
  spectrum->parts = parts & (welkin_in_sun(sky, d) ? WELKIN_SUN_AND_SKY : WELKIN_SKY);
  if (spectrum->parts & WELKIN_SKY) welkin_dome_spectrum_towards(sky, tables, d, &spectrum->dome);
  if (spectrum->parts & WELKIN_SUN) spectrum->sun = welkin_sun_point_at(sky, d);
}

// W/(m2 sr nm); 0 outside 360-830 nm.
WELKIN_FN float welkin_spectrum_at(welkin_sky_ref sky, welkin_tables_ref tables,
                                   const welkin_spectrum* spectrum, float nm) {
  const welkin_wavelength place = welkin_wavelength_at(nm);
  float radiance = 0.0f;
  if (spectrum->parts & WELKIN_SKY) radiance = welkin_dome_spectral(sky, tables, &spectrum->dome, place);
  if (spectrum->parts & WELKIN_SUN) radiance += welkin_sun_spectral(sky, tables, spectrum->sun, place);
  return place.in_range ? radiance : 0.0f;
}

#endif
