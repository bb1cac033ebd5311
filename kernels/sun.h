// The sun's disc, for every model.
//
// Its radiance is a few curves, evenly spaced up the visible disc, times the limb darkening 1 - u (1 - mu),
// where mu is the cosine between the sun's own surface and the line of sight and u is one more curve.
#ifndef WELKIN_SUN_H
#define WELKIN_SUN_H

#include "colour.h"

WELKIN_FN welkin_vec3 welkin_sun_direction(welkin_sky_ref sky) { return welkin_load3(sky->sun.direction); }
// RGB lux on a surface that faces the sun: what a host needs for a lamp.
WELKIN_FN welkin_vec3 welkin_sun_irradiance(welkin_sky_ref sky) { return welkin_load3(sky->sun.irradiance); }
WELKIN_FN float welkin_sun_solid_angle(welkin_sky_ref sky) { return WELKIN_PI * sky->sun.chord2; }

// The one disc test, shared by radiance and pdf. A chord resolves the rim where a cosine near 1 cannot.
WELKIN_FN bool welkin_in_sun(welkin_sky_ref sky, welkin_vec3 direction) {
  return welkin_distance2(direction, welkin_sun_direction(sky)) <= sky->sun.chord2;
}

typedef struct {
  int row_at;
  float fraction;  // of the way to the next row
  float limb;      // 1 - mu
  float visible;   // 1 or 0
} welkin_sun_point;

WELKIN_FN welkin_sun_point welkin_sun_point_at(welkin_sky_ref sky, welkin_vec3 direction) {
  const float z = welkin_upward(sky, direction);
  const float y =
      welkin_clamp((z - sky->sun.lowest_z) * sky->sun.rows_per_z, 0.0f, (float)(sky->sun.rows - 1));
  const int row = sky->sun.rows > 2 ? welkin_min_int((int)y, sky->sun.rows - 2) : 0;
  const float radius2 =
      welkin_distance2(direction, welkin_sun_direction(sky)) * welkin_div(1.0f, sky->sun.chord2);
  welkin_sun_point point;
  point.row_at = sky->sun.rows_at + row * WELKIN_CURVE_SIZE;
  point.fraction = y - (float)row;
  point.limb = 1.0f - welkin_sqrt(welkin_max(1.0f - radius2, 0.0f));
  const float risen = z >= sky->horizon_z ? 1.0f : 0.0f;
  point.visible = welkin_in_sun(sky, direction) ? risen : 0.0f;
  return point;
}

// At a whole wavelength.
WELKIN_FN float welkin_sun_channel(welkin_sky_ref sky, welkin_tables_ref tables, welkin_sun_point point,
                                   int channel) {
  const float centre = welkin_lerp(tables[point.row_at + channel],
                                   tables[point.row_at + WELKIN_CURVE_SIZE + channel], point.fraction);
  return centre * (1.0f - tables[sky->sun.limb_at + channel] * point.limb) * point.visible;
}

// X, Y and Z at the disc's centre line, between two rows.
WELKIN_FN welkin_quad welkin_sun_centre(welkin_tables_ref tables, int row_at, float fraction) {
  welkin_tables_ref xyz = tables + row_at + WELKIN_WAVELENGTHS;
  return welkin_lerp_quad(welkin_load_triple(xyz), welkin_load_triple(xyz + WELKIN_CURVE_SIZE), fraction);
}

WELKIN_FN welkin_vec3 welkin_sun_darkening(welkin_sky_ref sky, welkin_tables_ref tables) {
  welkin_tables_ref xyz = tables + sky->sun.limb_at + WELKIN_WAVELENGTHS;
  return welkin_v3(xyz[0], xyz[1], xyz[2]);
}

WELKIN_FN welkin_vec3 welkin_darkened_rgb(const float* centre, welkin_vec3 darkening, float limb) {
  const welkin_vec3 xyz = welkin_v3(centre[0], centre[1], centre[2]);
  return welkin_rgb_from_xyz(xyz - xyz * darkening * limb);
}

WELKIN_FN welkin_vec3 welkin_sun_rgb(welkin_sky_ref sky, welkin_tables_ref tables, welkin_vec3 direction) {
  const welkin_sun_point point = welkin_sun_point_at(sky, direction);
  float centre[4];
  welkin_store_quad(centre, welkin_sun_centre(tables, point.row_at, point.fraction));
  return welkin_darkened_rgb(centre, welkin_sun_darkening(sky, tables), point.limb) * point.visible;
}

WELKIN_FN float welkin_sun_spectral(welkin_sky_ref sky, welkin_tables_ref tables, welkin_sun_point point,
                                    welkin_wavelength place) {
  return welkin_lerp(welkin_sun_channel(sky, tables, point, place.index),
                     welkin_sun_channel(sky, tables, point, place.next), place.fraction);
}

// Uniform over the disc, in whose solid angle the squared chord is uniform.
WELKIN_FN welkin_vec3 welkin_sample_sun(welkin_sky_ref sky, float u1, float u2) {
  const float chord2 = u1 * sky->sun.sample_chord2;
  const float across = welkin_sqrt(chord2 * (1.0f - 0.25f * chord2));
  const welkin_vec3 sun = welkin_sun_direction(sky);
  // The sun lies in the sky's YZ plane, so the sky's X axis is at right angles to it.
  const welkin_vec3 side = welkin_load3(sky->sky_from_world);
  const welkin_vec3 over = welkin_v3(side.y * sun.z - side.z * sun.y, side.z * sun.x - side.x * sun.z,
                                     side.x * sun.y - side.y * sun.x);
  return sun + (side * (across * welkin_cos_turns(u2)) + over * (across * welkin_sin_turns(u2)) -
                sun * (0.5f * chord2));
}

#endif
