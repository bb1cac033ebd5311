// Batches of radiance and spectra: the dome, and then each disc that some direction of the block sees.
#include "cpu/simd/domes.hpp"

namespace welkin::core::WELKIN_ISA {
namespace {

WELKIN_LOOPS void add_disc_rgb(SkyRef ref, const SkyDisc local_disc, size_t count, const UnitBlock& units,
                               float lowest, welkin_out3 colours) {
  WELKIN_STEP_SCOPE(ref);
  Ahead ahead;
  const SkyDisc* const disc = &local_disc;
  WELKIN_EACH(direction, get(units, i));
  const auto keep = [&](welkin_vec3 rgb)
                        WELKIN_IN_LOOP { put(colours, i, get(colours, i) + welkin_at_least3(rgb, lowest)); };
  WELKIN_RUN_STEPS(WELKIN_DISC_RGB)
}

WELKIN_LOOPS void add_disc_spectral(SkyRef ref, const SkyDisc disc, size_t count, const UnitBlock& units,
                                    const float* nm, float* radiance) {
  const Sky sky = *ref.sky;
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) {
    const float value =
        welkin_disc_spectral(&sky, ref.tables, &disc, get(units, i), welkin_wavelength_at(nm[i]));
    radiance[i] += welkin_in_spectrum(nm[i]) ? value : 0.0F;
  }
}

WELKIN_LOOPS void to_xyz(size_t count, welkin_out3 colours) {
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i)
    put(colours, i, welkin_at_least3(welkin_xyz_from_rgb(get(colours, i)), 0.0F));
}

}  // namespace

void radiance_of_block(SkyRef ref, size_t count, const UnitBlock& units, int parts, Colour colour,
                       welkin_out3 colours) {
  const float lowest = colour == Colour::kRgb ? 0.0F : WELKIN_ANY_GAMUT;
  if (parts & WELKIN_SKY) {
    dome_rgb(ref, count, units, lowest, colours);
  } else {
    for (size_t i = 0; i < count; ++i) put(colours, i, welkin_zero3());
  }
  for (int disc = 0; disc < ref.sky->disc_count; ++disc) {
    if (sees_disc(ref, disc, parts, count, units))
      add_disc_rgb(ref, ref.sky->discs[disc], count, units, lowest, colours);
  }
  if (colour == Colour::kXyz) to_xyz(count, colours);
}

void radiance(SkyRef ref, size_t first, size_t end, const RadianceBatch& batch) {
  each_block(first, end, [&](size_t at, size_t count) {
    UnitBlock units;
    normalise(ref, batch.directions, at, count, units);
    radiance_of_block(ref, count, units, batch.parts, batch.colour, from(batch.colours, at));
  });
}

void spectral(SkyRef ref, size_t first, size_t end, const SpectralBatch& batch) {
  each_block(first, end, [&](size_t at, size_t count) {
    UnitBlock units;
    normalise(ref, batch.directions, at, count, units);
    SpectrumBlock spectra;
    if (batch.parts & WELKIN_SKY) dome_spectra(ref, count, units, spectra);
    for (size_t plane = 0; plane < batch.planes; ++plane) {
      const float* nm = batch.wavelengths + plane * batch.plane_size + at;
      float* radiance = batch.radiance + plane * batch.plane_size + at;
      prefetch_next(nm);
      if (batch.parts & WELKIN_SKY) {
        dome_spectral(ref, count, units, spectra, nm, radiance);
      } else {
        __builtin_memset(radiance, 0, count * sizeof(float));
      }
      prefetch_next(radiance);
      for (int disc = 0; disc < ref.sky->disc_count; ++disc) {
        if (sees_disc(ref, disc, batch.parts, count, units))
          add_disc_spectral(ref, ref.sky->discs[disc], count, units, nm, radiance);
      }
    }
  });
}

}  // namespace welkin::core::WELKIN_ISA
