// Radiance of any sky, as RGB or XYZ: its discs over its dome.
#ifndef WELKIN_RADIANCE_H
#define WELKIN_RADIANCE_H

#include "disc/disc.h"
#include "models.h"

// False for a sky from a library of another layout, which every call then treats as black.
WELKIN_FN bool welkin_layout_matches(welkin_sky_ref sky) {
  return sky->layout_version == WELKIN_LAYOUT_VERSION;
}

// For a unit direction. Colours outside Rec.709 have a negative component.
WELKIN_FN welkin_vec3 welkin_dome_rgb(welkin_sky_ref sky, welkin_tables_ref tables, welkin_vec3 direction) {
#define WELKIN_DOME_RGB(kind, rgb, spectrum, wavelength) \
  if (sky->type == (kind)) WELKIN_RETURN_STEPS(rgb)
  WELKIN_MODELS(WELKIN_DOME_RGB)
  return welkin_zero3();
}

#define WELKIN_ANY_GAMUT (-1e30f)

WELKIN_FN welkin_vec3 welkin_limit(welkin_vec3 rgb, float lowest) {
  return lowest < 0.0f ? rgb : welkin_at_least3(rgb, lowest);
}

// Each part is held at `lowest` or above.
WELKIN_FN welkin_vec3 welkin_limited_rgb(welkin_sky_ref sky, welkin_tables_ref tables, welkin_vec3 direction,
                                         int parts, float lowest) {
  if (!welkin_layout_matches(sky)) return welkin_zero3();
  const welkin_vec3 d = welkin_unit(direction);
  welkin_vec3 rgb = welkin_zero3();
  if (parts & WELKIN_SKY) rgb = welkin_limit(welkin_dome_rgb(sky, tables, d), lowest);
  rgb = welkin_select3(welkin_is_direction(direction), rgb, welkin_zero3());
  WELKIN_EACH_DISC(i, parts) {
    welkin_disc_ref disc = &sky->discs[i];
    if (welkin_in_disc(disc, d)) rgb = rgb + welkin_limit(welkin_disc_rgb(sky, tables, disc, d), lowest);
  }
  return rgb;
}

// Linear Rec.709 with Y in cd/m2, never negative. The direction need not have unit length; one that is zero,
// infinite or NaN gives black.
WELKIN_FN welkin_vec3 welkin_radiance(welkin_sky_ref sky, welkin_tables_ref tables, welkin_vec3 direction,
                                      int parts) {
  return welkin_limited_rgb(sky, tables, direction, parts, 0.0f);
}

// The same as CIE XYZ, which keeps the colours of a low sun that Rec.709 cannot hold.
WELKIN_FN welkin_vec3 welkin_radiance_xyz(welkin_sky_ref sky, welkin_tables_ref tables, welkin_vec3 direction,
                                          int parts) {
  return welkin_at_least3(
      welkin_xyz_from_rgb(welkin_limited_rgb(sky, tables, direction, parts, WELKIN_ANY_GAMUT)), 0.0f);
}

#endif
