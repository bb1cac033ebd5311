// The shapes of an atmosphere's tables. The host places them, and AtmosphereLight holds their offsets. Sizes
// count floats. Radiance is per unit of solar irradiance, which makes it smooth in wavelength.
#ifndef WELKIN_ATMOSPHERE_TABLES_H
#define WELKIN_ATMOSPHERE_TABLES_H

#include "../colour.h"

typedef const WELKIN_SKY_SPACE WELKIN_TYPE(AtmosphereLight) * welkin_atmosphere_ref;
typedef const WELKIN_SKY_SPACE WELKIN_TYPE(AtmospherePanorama) * welkin_panorama_ref;

// ---- Written by the host before the rest is built ----

// A wavelength's description: the weights of the bands' logarithms in its own, and then these. Those of the
// whole nanometres, one after another, are at Sky.spectra_at.
#define WELKIN_OXYGEN_DEPTH WELKIN_BANDS  // in log2, for an amount of 1
#define WELKIN_WATER_DEPTH (WELKIN_BANDS + 1)
#define WELKIN_GROUND_ALBEDO (WELKIN_BANDS + 2)
#define WELKIN_SOLAR (WELKIN_BANDS + 3)  // W/(m2 nm); for a bin, its X, Y and Z
#define WELKIN_DESCRIPTION_SIZE (WELKIN_BANDS + 4)
#define WELKIN_WATER_SATURATION 0.62f  // water's amount is this power of its column

// bins_at: colours are summed over 24 bins of wavelength, stored as one array for each number of the
// description.
#define WELKIN_BINS 24
#define WELKIN_BINS_SIZE (WELKIN_BINS * (WELKIN_SOLAR + 3))

// probes_at: the cosine and the weight of each direction that is probed from each level.
#define WELKIN_PROBES 16

// columns_at: the shares of the vertical columns of air, aerosol and ozone that lie above each level, at
// index 2 * level + 1, and above the heights half-way between. The first entry repeats the ground, and the
// last is space.

// ---- Independent of the sun ----

// sunlight_at: log2 of the transmittance to space, by height and direction.
#define WELKIN_SUNLIGHT_ANGLES 40
#define WELKIN_SUNLIGHT_INTERVALS 47  // in height, at a fineness of 1

// field_at: the diffuse light at every level for every angle of the sun, as spherical harmonics; see field.h.
#define WELKIN_MOST_LEVELS 48
#define WELKIN_SUN_ANGLES 32
#define WELKIN_DEGREES 8
#define WELKIN_MODES 5
#define WELKIN_HARMONICS (WELKIN_MODES * WELKIN_DEGREES - WELKIN_MODES * (WELKIN_MODES - 1) / 2)
#define WELKIN_ANGLE_STRIDE (WELKIN_HARMONICS * WELKIN_BANDS)
#define WELKIN_LEVEL_STRIDE (WELKIN_SUN_ANGLES * WELKIN_ANGLE_STRIDE)

// ground_light_at: log2 of the diffuse irradiance on the ground, by angle of the sun.

// ---- A panorama: what the observer sees under one light ----

// Rows are even steps of the span of WELKIN_MAPPING_HORIZON, and the horizon has two: the sky's last and the
// ground's first. Columns are even steps of the sine of half the azimuth from the light, and serve both sides
// of it.
#define WELKIN_SKY_ROWS 97
#define WELKIN_GROUND_ROWS 33
#define WELKIN_PANORAMA_ROWS (WELKIN_SKY_ROWS + WELKIN_GROUND_ROWS)
#define WELKIN_PANORAMA_COLUMNS 32

// colours_at: log2 of X, Y and Z, and a weight. These and the next two are divided by 1 + weight * the
// aerosol's phase function, which takes the glow around the sun out of them. So the tables can be coarse.

// bands_at: log2 of the spectrum that the air scatters.

// ground_at: log2 of what a white ground would add to it. It lacks the sky's rows, but its offset counts
// them.

// gases_at: for each row, the amounts of oxygen and of water that its light has passed.

// No light is brighter than 2 to this power, whatever an interpolation of logarithms says.
#define WELKIN_BRIGHTEST_LOG 20.0f

#endif
