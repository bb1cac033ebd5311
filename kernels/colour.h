// Linear Rec.709, CIE XYZ and the 1 nm spectral tables.
#ifndef WELKIN_COLOUR_H
#define WELKIN_COLOUR_H

#include "vectors.h"

#define WELKIN_LUMENS_PER_WATT 683.0f
#define WELKIN_FIRST_WAVELENGTH 360
#define WELKIN_WAVELENGTHS 471
// A curve in the table buffer: its 471 values, then three for X, Y and Z where it has them, then padding.
#define WELKIN_CURVE_SIZE 480

WELKIN_FN welkin_vec3 welkin_rgb_from_xyz(welkin_vec3 xyz) {
  return welkin_v3(welkin_dot(welkin_v3(3.24096994f, -1.53738318f, -0.49861076f), xyz),
                   welkin_dot(welkin_v3(-0.96924364f, 1.87596750f, 0.04155506f), xyz),
                   welkin_dot(welkin_v3(0.05563008f, -0.20397696f, 1.05697151f), xyz));
}

WELKIN_FN float welkin_luminance(welkin_vec3 rgb) {
  return welkin_dot(welkin_v3(0.21263901f, 0.71516868f, 0.07219232f), rgb);
}

WELKIN_FN welkin_vec3 welkin_xyz_from_rgb(welkin_vec3 rgb) {
  return welkin_v3(welkin_dot(welkin_v3(0.41239080f, 0.35758434f, 0.18048079f), rgb), welkin_luminance(rgb),
                   welkin_dot(welkin_v3(0.01933082f, 0.11919478f, 0.95053215f), rgb));
}

// A wavelength's place in the curves.
typedef struct {
  int index, next;
  float fraction;
  bool in_range;
} welkin_wavelength;

WELKIN_FN welkin_wavelength welkin_wavelength_at(float nm) {
  welkin_wavelength place;
  const float offset = nm - (float)WELKIN_FIRST_WAVELENGTH;
  // From 0 to 470, tested on the bits for the reason given at welkin_is_direction.
  place.in_range = welkin_bits(offset) <= 0x43eb0000u;
  const float x = place.in_range ? offset : 0.0f;
  place.index = (int)x;
  place.next = welkin_min_int(place.index + 1, WELKIN_WAVELENGTHS - 1);
  place.fraction = x - (float)place.index;
  return place;
}

WELKIN_FN float welkin_curve(welkin_tables_ref tables, int curve_at, welkin_wavelength place) {
  return welkin_lerp(tables[curve_at + place.index], tables[curve_at + place.next], place.fraction);
}

#endif
