// From radiance to pixels: linear values for image files, and tone-mapped, dithered sRGB bytes for screens.
#ifndef WELKIN_DISPLAY_H
#define WELKIN_DISPLAY_H

#include "projection.h"
#include "radiance.h"

WELKIN_FN welkin_vec3 welkin_exposed(welkin_view_ref view, welkin_vec3 rgb) {
  return welkin_at_least3(welkin_transform(view->pixel_from_rgb, rgb), 0.0f);
}

WELKIN_FN welkin_vec3 welkin_pixel(welkin_sky_ref sky, welkin_tables_ref tables, welkin_view_ref view, int x,
                                   int y) {
  return welkin_exposed(view, welkin_limited_rgb(sky, tables, welkin_pixel_direction(view, x, y), view->parts,
                                                 WELKIN_ANY_GAMUT));
}

// Linear up to the knee; above it the brightest channel bends towards 1 and the others follow in proportion,
// so that a sunset stays orange where clipping each channel would turn it yellow. Only light far beyond white
// loses its colour.
WELKIN_FN welkin_vec3 welkin_tone_map(welkin_vec3 rgb) {
  const float knee = 0.45f, room = 1.0f - knee;
  const float peak = welkin_max(welkin_max(rgb.x, rgb.y), welkin_max(rgb.z, knee));
  const float bent = 1.0f - welkin_div(room * room, peak - knee + room);
  const float colour_kept = welkin_div(1.0f, 1.0f + 0.1f * (peak - bent));
  return welkin_lerp3(welkin_v3(bent, bent, bent), rgb * welkin_div(bent, peak), colour_kept);
}

// The clamp is in floats, so that the conversion needs no saturating form: those have crashed a compiler.
WELKIN_FN unsigned int welkin_srgb_byte(float linear, float dither) {
  const float curved = 1.055f * welkin_exp2(welkin_log2(welkin_max(linear, 0.003f)) * (1.0f / 2.4f)) - 0.055f;
  const float encoded = linear <= 0.0031308f ? 12.92f * linear : curved;
  return (unsigned int)(int)welkin_clamp(255.0f * encoded + dither, 0.0f, 255.0f);
}

// An even, pattern-free threshold from 0 to 1: a two-dimensional Kronecker sequence on the plastic number.
WELKIN_FN float welkin_dither(int x, int y) {
  return (float)(int)(((unsigned int)x * 3242174889u + (unsigned int)y * 2447445414u) >> 8) *
         (1.0f / 16777216.0f);
}

// Red in the lowest byte, opaque.
WELKIN_FN unsigned int welkin_display_pixel(welkin_vec3 exposed, int x, int y) {
  const welkin_vec3 rgb = welkin_tone_map(exposed);
  const float dither = welkin_dither(x, y);
  return welkin_srgb_byte(rgb.x, dither) | welkin_srgb_byte(rgb.y, dither) << 8 |
         welkin_srgb_byte(rgb.z, dither) << 16 | 0xff000000u;
}

#endif
