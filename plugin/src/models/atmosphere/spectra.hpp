// The atmosphere's matter at every wavelength, and how each wavelength is read from the eight bands.
#pragma once

#include "spectra/curves.hpp"
#include "welkin/welkin.h"

namespace welkin::core {

// The wavelengths at which light is traced.
inline constexpr std::array<size_t, WELKIN_BANDS> kBandWavelengths{370, 414, 471, 530, 594, 671, 740, 812};

inline welkin_float8 bands_of(const Curve& curve) {
  welkin_float8 bands;
  for (size_t band = 0; band < WELKIN_BANDS; ++band)
    bands.s[band] = curve[kBandWavelengths[band] - WELKIN_FIRST_WAVELENGTH];
  return bands;
}

inline constexpr double kDepthPerTurbidity = 0.1;  // at 550 nm, for each step above 1

// Vertical optical depths; oxygen's and water's are for an amount of 1 (see welkin_saturated).
struct OpticalDepths {
  explicit OpticalDepths(const welkin_params& params);

  double aerosol_depth;  // at 550 nm
  Curve air, aerosol, ozone, oxygen, water;
  Curve albedo;
};

const Curve& solar_irradiance();

// The descriptions of kernels/atmosphere/tables.h.
void describe_bins(const OpticalDepths& depths, float* bins);
void describe_wavelengths(const OpticalDepths& depths, float* descriptions);

}  // namespace welkin::core
