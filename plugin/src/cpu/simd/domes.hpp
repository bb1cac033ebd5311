// The dome of any sky, for a block of unit directions.
#pragma once

#include "cpu/simd/steps.hpp"

namespace welkin::core::WELKIN_ISA {

struct SpectrumBlock {
  welkin_spectral_bands bands[kBlock];
  StructBlock<welkin_spectral_weights> weights;
};

// welkin_dome_rgb, held at `lowest` or above, and black where the direction was garbage.
void dome_rgb(SkyRef ref, size_t count, const UnitBlock& units, float lowest, welkin_out3 colours);
// welkin_dome_spectrum, and then welkin_dome_spectral for one wavelength of each direction.
void dome_spectra(SkyRef ref, size_t count, const UnitBlock& units, SpectrumBlock& spectra);
void dome_spectral(SkyRef ref, size_t count, const UnitBlock& units, const SpectrumBlock& spectra,
                   const float* nm, float* radiance);

}  // namespace welkin::core::WELKIN_ISA
