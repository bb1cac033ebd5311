// A disc, such as the sun's, in front of any dome.
//
// Its radiance is a few curves, evenly spaced up the visible disc, since the air reddens a low disc more at
// its foot. They are multiplied by the linear law of limb darkening, 1 - u (1 - mu). There u is one more
// curve, and mu is the cosine between the body's own surface and the line of sight: sqrt(1 - r^2) at a share
// r of the radius.
#ifndef WELKIN_DISC_H
#define WELKIN_DISC_H

#include "../colour.h"
#include "../steps.h"

typedef const WELKIN_SKY_SPACE WELKIN_TYPE(SkyDisc) * welkin_disc_ref;

// The first disc is the sun. Any other counts as sky, so that it reaches a host that has its own lamp for the
// sun.
WELKIN_FN int welkin_disc_part(int index) { return index == 0 ? WELKIN_SUN : WELKIN_SKY; }

// A program that is only given skies with fewer discs may define this, and then carries no code for the rest.
#ifndef WELKIN_DISCS_IN_USE
#define WELKIN_DISCS_IN_USE WELKIN_MOST_DISCS
#endif

// Runs the next statement for each disc among the parts. It is unrolled, so that the discs are at fixed
// addresses and the usual sky pays one test for those that it lacks.
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): it declares i.
#define WELKIN_EACH_DISC(i, parts)                                           \
  WELKIN_UNROLL                                                              \
  for (int i = 0; i < WELKIN_DISCS_IN_USE; ++i)                              \
    if (i > 0 && (!((parts) & WELKIN_SKY) || i >= sky->disc_count)) break;   \
    else if ((parts) & welkin_disc_part(i))
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

WELKIN_FN welkin_vec3 welkin_sun_direction(welkin_sky_ref sky) {
  return welkin_load3(sky->discs[0].direction);
}
// RGB lux on a surface that faces the sun: what a host needs for a lamp.
WELKIN_FN welkin_vec3 welkin_sun_irradiance(welkin_sky_ref sky) {
  return welkin_load3(sky->discs[0].irradiance);
}

// A cap of angular radius a has 2 pi (1 - cos a) steradians, and its squared chord is 2 (1 - cos a).
WELKIN_FN float welkin_disc_solid_angle(welkin_disc_ref disc) { return WELKIN_PI * disc->chord2; }

// The one test, shared by radiance and pdf. A chord resolves the rim where a cosine near 1 cannot.
WELKIN_FN bool welkin_in_disc(welkin_disc_ref disc, welkin_vec3 direction) {
  return welkin_distance2(direction, welkin_load3(disc->direction)) <= disc->chord2;
}

typedef struct {
  int row_at;
  float fraction;  // of the way to the next row
  float limb;      // 1 - mu
  float visible;   // 1 or 0
} welkin_disc_point;

WELKIN_FN welkin_disc_point welkin_disc_point_at(welkin_sky_ref sky, welkin_disc_ref disc,
                                                 welkin_vec3 direction) {
  const float z = welkin_upward(sky, direction);
  const float y = welkin_clamp((z - disc->lowest_z) * disc->rows_per_z, 0.0f, (float)(disc->rows - 1));
  const int row = welkin_min_int((int)y, disc->rows - 2);
  const float radius2 =
      welkin_distance2(direction, welkin_load3(disc->direction)) * welkin_div(1.0f, disc->chord2);
  welkin_disc_point point;
  point.row_at = disc->rows_at + row * WELKIN_CURVE_SIZE;
  point.fraction = y - (float)row;
  point.limb = 1.0f - welkin_sqrt(welkin_max(1.0f - radius2, 0.0f));
  const float risen = z >= sky->horizon_z ? 1.0f : 0.0f;
  point.visible = welkin_in_disc(disc, direction) ? risen : 0.0f;
  return point;
}

// X, Y and Z before the limb darkens them.
WELKIN_FN void welkin_fetch_disc(welkin_tables_ref tables, welkin_disc_point point, welkin_four* xyz) {
  const int at = point.row_at + WELKIN_WAVELENGTHS;
  welkin_store_quad(xyz->at,
                    welkin_lerp_quad(welkin_read_triple(tables, at),
                                     welkin_read_triple(tables, at + WELKIN_CURVE_SIZE), point.fraction));
}

WELKIN_FN welkin_vec3 welkin_shade_disc(welkin_disc_ref disc, welkin_disc_point point,
                                        const welkin_four* bright) {
  const welkin_vec3 xyz = welkin_first_three(bright);
  return welkin_rgb_from_xyz(xyz - xyz * welkin_load3(disc->darkening) * point.limb) * point.visible;
}

// clang-format off
#define WELKIN_DISC_RGB(LOCATE, FETCH, SHADE) \
  LOCATE(welkin_disc_point, point, welkin_disc_point_at(sky, disc, direction)) \
  FETCH(welkin_four, xyz, welkin_fetch_disc(tables, point, &xyz)) \
  SHADE(welkin_shade_disc(disc, point, &xyz))

WELKIN_FN welkin_vec3 welkin_disc_rgb(welkin_sky_ref sky, welkin_tables_ref tables, welkin_disc_ref disc,
                                      welkin_vec3 direction) {
  WELKIN_RETURN_STEPS(WELKIN_DISC_RGB)
}
// clang-format on

// At a whole wavelength.
WELKIN_FN float welkin_disc_channel(welkin_tables_ref tables, welkin_disc_ref disc, welkin_disc_point point,
                                    int channel) {
  const float bright =
      welkin_lerp(welkin_read(tables, point.row_at + channel),
                  welkin_read(tables, point.row_at + WELKIN_CURVE_SIZE + channel), point.fraction);
  return bright * (1.0f - welkin_read(tables, disc->limb_at + channel) * point.limb) * point.visible;
}

WELKIN_FN float welkin_disc_spectral(welkin_sky_ref sky, welkin_tables_ref tables, welkin_disc_ref disc,
                                     welkin_vec3 direction, welkin_wavelength wavelength) {
  const welkin_disc_point point = welkin_disc_point_at(sky, disc, direction);
  return welkin_lerp(welkin_disc_channel(tables, disc, point, wavelength.index),
                     welkin_disc_channel(tables, disc, point, wavelength.next), wavelength.fraction);
}

// Uniform over the disc. Solid angle grows in step with the squared chord c^2, so that is drawn uniformly;
// the angle from the centre then has the cosine 1 - c^2 / 2 and the sine c sqrt(1 - c^2 / 4).
WELKIN_FN welkin_vec3 welkin_sample_disc(welkin_disc_ref disc, float u1, float u2) {
  const float chord2 = u1 * disc->sample_chord2;
  const float sine = welkin_sqrt(chord2 * (1.0f - 0.25f * chord2));
  const welkin_vec3 centre = welkin_load3(disc->direction);
  return centre + (welkin_load3(disc->side) * (sine * welkin_cos_turns(u2)) +
                   welkin_load3(disc->over) * (sine * welkin_sin_turns(u2)) - centre * (0.5f * chord2));
}

#endif
