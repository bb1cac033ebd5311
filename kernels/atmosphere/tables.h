// The atmosphere's part of the table buffer, which comes first in it. Sizes count floats, and a spectrum is
// eight bands. Radiance is per unit of solar irradiance, which makes it smooth in wavelength.
#ifndef WELKIN_ATMOSPHERE_TABLES_H
#define WELKIN_ATMOSPHERE_TABLES_H

#include "../colour.h"

typedef const WELKIN_SKY_SPACE WELKIN_TYPE(AtmosphereLight) * welkin_atmosphere_ref;

// ---- Independent of the sun ----

// log2 of the transmittance to space, by height and direction.
#define WELKIN_SUNLIGHT_AT 0
#define WELKIN_SUNLIGHT_HEIGHTS 48
#define WELKIN_SUNLIGHT_ANGLES 40

// The diffuse light at every height for every angle of the sun, as spherical harmonics; see field.h.
#define WELKIN_FIELD_AT (WELKIN_SUNLIGHT_AT + WELKIN_SUNLIGHT_HEIGHTS * WELKIN_SUNLIGHT_ANGLES * 8)
#define WELKIN_LEVELS 20
#define WELKIN_SUN_ANGLES 32
#define WELKIN_DEGREES 8
#define WELKIN_MODES 5
#define WELKIN_HARMONICS (WELKIN_MODES * WELKIN_DEGREES - WELKIN_MODES * (WELKIN_MODES - 1) / 2)
// log2 of the diffuse irradiance on the ground, by angle of the sun.
#define WELKIN_GROUND_LIGHT_AT (WELKIN_FIELD_AT + WELKIN_LEVELS * WELKIN_SUN_ANGLES * WELKIN_HARMONICS * 8)

// ---- What the observer sees under one sun ----

// Rows are even steps of the span of grid.h, and the horizon has two: the sky's last and the ground's first.
// Columns are even steps of the sine of half the azimuth from the sun.
#define WELKIN_SKY_ROWS 97
#define WELKIN_GROUND_ROWS 33
#define WELKIN_VIEW_ROWS (WELKIN_SKY_ROWS + WELKIN_GROUND_ROWS)
#define WELKIN_VIEW_COLUMNS 32
// log2 of X, Y and Z, and a weight. These and the next are divided by 1 + weight * the aerosol's phase
// function, which takes the glow around the sun out of them. So the tables can be coarse.
#define WELKIN_VIEW_XYZ_AT (WELKIN_GROUND_LIGHT_AT + WELKIN_SUN_ANGLES * 8)
// log2 of the spectrum that the air scatters, and of what a white ground would add to it.
#define WELKIN_VIEW_BANDS_AT (WELKIN_VIEW_XYZ_AT + WELKIN_VIEW_ROWS * WELKIN_VIEW_COLUMNS * 4)
#define WELKIN_VIEW_GROUND_AT (WELKIN_VIEW_BANDS_AT + WELKIN_VIEW_ROWS * WELKIN_VIEW_COLUMNS * 8)
// Where that table would start if it had the sky's rows too.
#define WELKIN_GROUND_TEXELS_AT (WELKIN_VIEW_GROUND_AT - WELKIN_SKY_ROWS * WELKIN_VIEW_COLUMNS * 8)
// For each row, the amounts of oxygen and of water that its light has passed.
#define WELKIN_VIEW_GASES_AT (WELKIN_VIEW_GROUND_AT + WELKIN_GROUND_ROWS * WELKIN_VIEW_COLUMNS * 8)

// ---- Written by the host before the rest is built ----

// A wavelength's description: the weights of the eight bands' logarithms in its own, and then these.
#define WELKIN_OXYGEN_DEPTH 8  // in log2, for an amount of 1
#define WELKIN_WATER_DEPTH 9
#define WELKIN_WATER_SATURATION 0.62f  // water's amount is this power of its column
#define WELKIN_GROUND_ALBEDO 10
#define WELKIN_SOLAR 11  // W/(m2 nm); for a bin, its X, Y and Z
// Colours are summed over 24 bins, stored as one array for each number of the description.
#define WELKIN_BINS_AT (WELKIN_VIEW_GASES_AT + 2 * WELKIN_VIEW_ROWS)
#define WELKIN_BINS 24
// The cosine and the weight of each direction that is probed from each level.
#define WELKIN_PROBES_AT (WELKIN_BINS_AT + WELKIN_BINS * (WELKIN_SOLAR + 3))
#define WELKIN_PROBES 16
// The descriptions of the whole nanometres, one after another, are at Sky.spectra_at.
#define WELKIN_DESCRIPTION_SIZE 12
#define WELKIN_ATMOSPHERE_END (WELKIN_PROBES_AT + WELKIN_LEVELS * WELKIN_PROBES * 2)

#endif
