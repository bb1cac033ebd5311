// Linear Rec.709, CIE XYZ and the 1 nm spectral tables.
#ifndef WELKIN_COLOUR_H
#define WELKIN_COLOUR_H

#include "vectors.h"

#define WELKIN_LUMENS_PER_WATT 683.0f
#define WELKIN_FIRST_WAVELENGTH 360
#define WELKIN_WAVELENGTHS 471
// A curve in the table buffer: its 471 values, then three for X, Y and Z where it has them, then padding.
#define WELKIN_CURVE_SIZE 480

// The matrices follow from the primaries and the D65 white of ITU-R BT.709.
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

// From 360 to 830 nm, tested on the bits for the reason given at welkin_is_direction.
WELKIN_FN bool welkin_in_spectrum(float nm) {
  return welkin_bits(nm - (float)WELKIN_FIRST_WAVELENGTH) <= welkin_bits(WELKIN_WAVELENGTHS - 1);
}

// A wavelength's place in the curves; the first place for one that is outside them.
typedef struct {
  int index, next;
  float fraction;
} welkin_wavelength;

WELKIN_FN welkin_wavelength welkin_wavelength_at(float nm) {
  const float x = welkin_in_spectrum(nm) ? nm - (float)WELKIN_FIRST_WAVELENGTH : 0.0f;
  welkin_wavelength wavelength;
  wavelength.index = (int)x;
  wavelength.next = welkin_min_int(wavelength.index + 1, WELKIN_WAVELENGTHS - 1);
  wavelength.fraction = x - (float)wavelength.index;
  return wavelength;
}

WELKIN_FN float welkin_curve(welkin_tables_ref tables, int curve_at, welkin_wavelength wavelength) {
  return welkin_lerp(welkin_read(tables, curve_at + wavelength.index),
                     welkin_read(tables, curve_at + wavelength.next), wavelength.fraction);
}

#endif
