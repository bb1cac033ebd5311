// The one list of the kinds of dome. All code that depends on Sky.type, on any back end, is made from it.
//
// A kind gives three lists of steps (steps.h), in which `sky` and `tables` are in scope:
//
// - rgb: from a unit `direction` to linear Rec.709
// - spectrum: from a unit `direction` to welkin_spectral_weights, and perhaps `bands` (dome_spectrum.h)
// - wavelength: from those `weights` and `bands`, and a `wavelength`, to spectral radiance
//
// The direction is in the host's frame, and Sky.sky_from_world turns it into the sky's.
// A sky whose type is not listed is black.
#ifndef WELKIN_MODELS_H
#define WELKIN_MODELS_H

#include "atmosphere/dome.h"
#include "environment/dome.h"
#include "perez/dome.h"

// X(type, rgb, spectrum, wavelength)
// clang-format off
#define WELKIN_MODELS(X) \
  X(WELKIN_SKY_ATMOSPHERE, WELKIN_ATMOSPHERE_RGB, WELKIN_ATMOSPHERE_SPECTRUM, WELKIN_ATMOSPHERE_WAVELENGTH) \
  X(WELKIN_SKY_PHYSICAL, WELKIN_PEREZ_RGB, WELKIN_PEREZ_SPECTRUM, WELKIN_MIXED_WAVELENGTH) \
  X(WELKIN_SKY_ENVIRONMENT, WELKIN_ENVIRONMENT_RGB, WELKIN_ENVIRONMENT_SPECTRUM, WELKIN_MIXED_WAVELENGTH)
// clang-format on

#endif
