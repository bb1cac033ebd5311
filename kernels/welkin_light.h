// The header that a renderer includes, from C++, OpenCL C or CUDA, to inline the light into its own code:
//
//   welkin_radiance, welkin_radiance_xyz            radiance.h
//   welkin_spectrum_towards, welkin_spectrum_at     spectrum.h
//   welkin_sample, welkin_pdf                       sampling/sampling.h
//   welkin_aerial_perspective                       atmosphere/aerial.h
//   welkin_sun_direction, welkin_sun_irradiance     disc/disc.h
//   welkin_exposed, welkin_display_pixel            image/display.h
//
// Each takes the two buffers of a prepared sky: welkin_sky_data and welkin_sky_tables in <welkin/welkin.h>.
#ifndef WELKIN_LIGHT_H
#define WELKIN_LIGHT_H

#include "atmosphere/aerial.h"
#include "image/display.h"
#include "layout.h"
#include "perez/bands.h"
#include "sampling/sampling.h"
#include "spectrum.h"

#endif
