// From radiance to pixels: linear values for image files, and tone-mapped, dithered sRGB bytes for screens.
#ifndef WELKIN_DISPLAY_H
#define WELKIN_DISPLAY_H

#include "../radiance.h"
#include "projection.h"

WELKIN_FN welkin_vec3 welkin_exposed(welkin_view_ref view, welkin_vec3 rgb) {
  return welkin_at_least3(welkin_transform(view->pixel_from_rgb, rgb), 0.0f);
}

// The powers of two of exposed luminance that false colour spans.
#define WELKIN_FALSE_COLOUR_FROM (-7.0f)
#define WELKIN_FALSE_COLOUR_STOPS 9.0f

// From violet through blue, green, yellow and red to white.
WELKIN_FN welkin_vec3 welkin_false_colour(float exposed_luminance) {
  const float t = (welkin_log2(welkin_max(exposed_luminance, 1e-9f)) - WELKIN_FALSE_COLOUR_FROM) *
                  (6.0f / WELKIN_FALSE_COLOUR_STOPS);
  return welkin_v3(0.02f, 0.0f, 0.06f) + welkin_v3(0.0f, 0.06f, 0.5f) * welkin_clamp(t, 0.0f, 1.0f) +
         welkin_v3(-0.02f, 0.4f, -0.06f) * welkin_clamp(t - 1.0f, 0.0f, 1.0f) +
         welkin_v3(0.12f, 0.14f, -0.46f) * welkin_clamp(t - 2.0f, 0.0f, 1.0f) +
         welkin_v3(1.2f, 0.4f, -0.04f) * welkin_clamp(t - 3.0f, 0.0f, 1.0f) +
         welkin_v3(-0.3f, -0.94f, 0.0f) * welkin_clamp(t - 4.0f, 0.0f, 1.0f) +
         welkin_v3(2.0f, 2.5f, 2.5f) * welkin_clamp(t - 5.0f, 0.0f, 1.0f);
}

WELKIN_FN welkin_vec3 welkin_shown(welkin_view_ref view, welkin_vec3 rgb) {
  const welkin_vec3 exposed = welkin_exposed(view, rgb);
  return view->false_colour ? welkin_false_colour(welkin_luminance(exposed)) : exposed;
}

WELKIN_FN welkin_vec3 welkin_pixel(welkin_sky_ref sky, welkin_tables_ref tables, welkin_view_ref view, int x,
                                   int y) {
  return welkin_shown(view, welkin_limited_rgb(sky, tables, welkin_pixel_direction(view, x, y), view->parts,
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

// The sRGB curve of IEC 61966-2-1, in steps of a byte and still to be rounded down.
WELKIN_FN float welkin_srgb_level(float linear, float dither) {
  const float curved =
      welkin_scaled_exp2(1.055f, welkin_log2(welkin_max(linear, 0.003f)) * (1.0f / 2.4f)) - 0.055f;
  return 255.0f * (linear <= 0.0031308f ? 12.92f * linear : curved) + dither;
}

// The clamp is in floats, so that the conversion needs no saturating form: those have crashed a compiler.
WELKIN_FN unsigned int welkin_byte(float level) {
  return (unsigned int)(int)welkin_clamp(level, 0.0f, 255.0f);
}

// An even, pattern-free threshold from 0 to 1: a two-dimensional Kronecker sequence on the plastic number.
WELKIN_FN float welkin_dither(int x, int y) {
  return (float)(int)(((unsigned int)x * 3242174889u + (unsigned int)y * 2447445414u) >> 8) *
         (1.0f / 16777216.0f);
}

WELKIN_FN welkin_vec3 welkin_display_levels(welkin_vec3 exposed, int x, int y) {
  const welkin_vec3 rgb = welkin_tone_map(exposed);
  const float dither = welkin_dither(x, y);
  return welkin_v3(welkin_srgb_level(rgb.x, dither), welkin_srgb_level(rgb.y, dither),
                   welkin_srgb_level(rgb.z, dither));
}

// Red in the lowest byte, opaque.
WELKIN_FN unsigned int welkin_display_pixel(welkin_vec3 exposed, int x, int y) {
  const welkin_vec3 levels = welkin_display_levels(exposed, x, y);
  return welkin_byte(levels.x) | welkin_byte(levels.y) << 8 | welkin_byte(levels.z) << 16 | 0xff000000u;
}

#endif
