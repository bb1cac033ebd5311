// The header that a renderer includes, from C++ or OpenCL C, to inline the light into its own code:
//
//   welkin_radiance, welkin_radiance_xyz            radiance.h
//   welkin_spectrum_towards, welkin_spectrum_at     spectrum.h
//   welkin_sample, welkin_pdf                       sampling.h
//   welkin_aerial_perspective                       aerial.h
//   welkin_sun_direction, welkin_sun_irradiance     sun.h
//   welkin_exposed, welkin_display_pixel            display.h
//
// Each takes the two buffers of a prepared sky: welkin_sky_data and welkin_sky_tables in <welkin/welkin.h>.
#ifndef WELKIN_LIGHT_H
#define WELKIN_LIGHT_H

#include "aerial.h"
#include "display.h"
#include "layout.h"
#include "sampling.h"
#include "spectrum.h"

#endif
