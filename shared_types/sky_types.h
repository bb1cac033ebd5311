// The types that host and device share, byte for byte.
//
// Rules: only 32-bit scalars, arrays of them and float8; every pad written out; no enum, bool, pointer or
// 3-vector; nothing packed. Each member is also listed in kernels/layout.h, which the compiler and the layout
// probe hold against these declarations. Members named `*_at` are offsets, in floats, into the table buffer.
#ifndef WELKIN_SKY_TYPES_H
#define WELKIN_SKY_TYPES_H

#include "compat.h"

// Changes when headers of one release would misread these types or the table buffer of another. A pad may
// become a member whose 0 means "none".
#define WELKIN_LAYOUT_VERSION 2

// A spectrum in a float8 has this many bands.
#define WELKIN_BANDS 8

// Sky.type says which member of the union is in use; see kernels/models.h.
#define WELKIN_SKY_NONE 0
#define WELKIN_SKY_ENVIRONMENT 1
#define WELKIN_SKY_PHYSICAL 2
#define WELKIN_SKY_ATMOSPHERE 3

// A sky of the Perez form: each of Y, x and y is zenith * F(theta, gamma), with coefficients A to E.
typedef struct WELKIN_ALIGN(32) WELKIN_TYPE(PhysicalSkyLight) {
  float turbidity;
  float sun_theta, sun_phi;            // zenith angle and compass azimuth, radians
  float zenith_x, zenith_y, zenith_Y;  // the zenith's values over F(0, sun_theta)
  float perez_Y[5], perez_x[5], perez_y[5];
  float sun_direction[3];  // in the host's frame
  float sun_radiance[3];   // RGB, the mean over the disc
  float sun_solid_angle;
  float pad0[4];
  // Eight equal bands over 360-830 nm. They are projections: 683 * y_integral * dot(S, observer) is the exact
  // XYZ of the daylight basis curve S.
  welkin_float8 S0, S1, S2;
  welkin_float8 observer_X, observer_Y, observer_Z;
  float y_integral;  // of the observer's y curve, nm
  float pad1[7];
} WELKIN_TYPE(PhysicalSkyLight);

// A lat-long map, read at (u + shift_u, v + shift_v). The shift in u is a turn, so Sky.sky_from_world holds
// it.
typedef struct WELKIN_TYPE(EnvironmentLight) {
  float shift_u, shift_v;
  float gain[3];
  unsigned int map_id;  // equal for skies prepared from the same map
  int width, height;
  int texels_at;  // RGB, rows from the zenith down
  int pad[3];
} WELKIN_TYPE(EnvironmentLight);

// What an observer sees of an atmosphere under one light; see kernels/atmosphere/tables.h. The air is the
// same all round, so that is mirrored about the light's own bearing.
typedef struct WELKIN_TYPE(AtmospherePanorama) {
  float towards[2];         // the light: a unit vector in the sky's XY plane
  float sun_z, sun_across;  // the sine and cosine of its elevation
  float brightness;         // 1 for a sun at 1 AU, until night falls
  float steps;              // of the march along each ray
  int colours_at, bands_at, ground_at, gases_at;
} WELKIN_TYPE(AtmospherePanorama);

// A physical atmosphere. Lengths are in km.
typedef struct WELKIN_ALIGN(32) WELKIN_TYPE(AtmosphereLight) {
  // Vertical optical depths in each band. The aerosol's is without its forward peak, but what it scatters is
  // with it.
  welkin_float8 air_depth, aerosol_depth, aerosol_scattering, ozone_depth;
  welkin_float8 albedo;
  welkin_float8 moments;  // Legendre moments 0 to 7 of the aerosol's phase function without its peak
  int standard;           // 1 for the profiles of the US Standard Atmosphere, 0 for exponential air
  float air_height;       // the air's column over its density at sea level
  float aerosol_height;
  float stratospheric_share;  // of the aerosol
  float asymmetry, aureole;
  float peak_share;  // of the aerosol's scattering
  float peak_cut;    // see welkin_peak_phase
  float altitude;    // of the observer
  // How finely the air is cut up, which the host chooses by its thickness.
  float fineness;                        // a factor on all counts of steps and heights, from 1
  float crowding;                        // see welkin_ray
  float level_scale, levels_per_octave;  // see welkin_level_height
  int levels, sunlight_heights;
  int bins_at, probes_at, columns_at, sunlight_at, field_at, ground_light_at;
  WELKIN_TYPE(AtmospherePanorama) panorama;
  float pad[1];
} WELKIN_TYPE(AtmosphereLight);

// The `parts` of a call. The sky includes the ground.
#define WELKIN_SUN 1
#define WELKIN_SKY 2
#define WELKIN_SUN_AND_SKY 3

// A small, round source in front of the dome; see kernels/disc/disc.h.
typedef struct WELKIN_TYPE(SkyDisc) {
  float direction[3];      // in the host's frame
  float side[3], over[3];  // unit vectors across the disc, at right angles to that and to each other
  float irradiance[3];     // RGB on a surface that faces it, of all that shows above the horizon
  float illuminance;       // its Y, lux; 0 if it is dark
  float chord2;            // squared distance from the centre to the rim, on the unit sphere
  float sample_chord2;     // a rounding error less, so that samples stay inside
  float darkening[3];      // of X, Y and Z at the limb
  float lowest_z;          // the visible disc is `rows` spectra, evenly spaced in z from here up
  float rows_per_z;
  int rows;
  int rows_at;
  int limb_at;
  int pad;
} WELKIN_TYPE(SkyDisc);

#define WELKIN_MOST_DISCS 4

// SkyGrid.mapping; see kernels/mapping.h.
#define WELKIN_MAPPING_HORIZON 0
#define WELKIN_MAPPING_LATLONG 1

// The distribution that the dome's samples are drawn from; see kernels/sampling/distribution.h.
typedef struct WELKIN_TYPE(SkyGrid) {
  int mapping;
  int columns, rows;     // cells in each patch
  float azimuth_offset;  // turns
  float cells_per_turn;
  float row_offset;  // cells
  float cells_per_span;
  float power;  // the dome's luminance, integrated over the sphere
  int patches_at;
  int row_cdf_at;
  int column_cdf_at;
  int nodes_at;
  int groups;  // of a patch's columns; 0 where they are too few to need any
  int group_cdf_at;
} WELKIN_TYPE(SkyGrid);

typedef union WELKIN_TYPE(SkyLight) {
  WELKIN_TYPE(PhysicalSkyLight) physical;
  WELKIN_TYPE(EnvironmentLight) environment;
  WELKIN_TYPE(AtmosphereLight) atmosphere;
} WELKIN_TYPE(SkyLight);

// Discs over a dome.
typedef struct WELKIN_ALIGN(32) WELKIN_TYPE(Sky) {
  WELKIN_TYPE(SkyLight) light;
  int type;
  int layout_version;
  // Rows of a rotation. In the sky's frame Z is up and Y is the sun's azimuth (a map's north).
  float sky_from_world[9];
  float horizon;    // elevation, radians: negative for an observer above the ground
  float horizon_z;  // its sine
  float ground[3];  // RGB radiance below the horizon of a physical sky
  int spectra_at;   // the curves that spectral radiance is mixed from
  int mirrored;     // 1 if the dome is the same on both sides of the sky's YZ plane, which halves set-up work
  WELKIN_TYPE(SkyGrid) grid;
  int disc_count;  // a prepared sky's first is its sun, which is dark if it has none
  WELKIN_TYPE(SkyDisc) discs[WELKIN_MOST_DISCS];
  int pad[7];
} WELKIN_TYPE(Sky);

// SkyView.projection
#define WELKIN_VIEW_LATLONG 0
#define WELKIN_VIEW_EQUAL_AREA 1
#define WELKIN_VIEW_CUBE 2
#define WELKIN_VIEW_FISHEYE 3
#define WELKIN_VIEW_PERSPECTIVE 4

// How pixels map to directions, and radiance to pixel values.
typedef struct WELKIN_TYPE(SkyView) {
  int projection;
  int width, height;
  int parts;
  int false_colour;
  float u_per_pixel, v_per_pixel;
  float world_from_view[9];  // for a perspective view the columns also hold the field of view
  float pixel_from_rgb[9];   // exposure, white balance and colour space
} WELKIN_TYPE(SkyView);

WELKIN_STATIC_ASSERT(sizeof(WELKIN_TYPE(PhysicalSkyLight)) == 352);
WELKIN_STATIC_ASSERT(sizeof(WELKIN_TYPE(SkyLight)) == 352);
WELKIN_STATIC_ASSERT(sizeof(WELKIN_TYPE(Sky)) == 896);
WELKIN_STATIC_ASSERT(alignof(WELKIN_TYPE(Sky)) == 32);

#endif
