// Makes the loops of each kind of dome from its lists of steps in kernels/models.h.
#include "cpu/simd/domes.hpp"

namespace welkin::core::WELKIN_ISA {
namespace {

// Staged by hand, since a map is larger than the caches: texels are asked for a few vectors before they are
// blended, so that the arithmetic is done while they arrive. With the plain steps, a million directions of a
// 2048-wide map take 1.9 times as long.
WELKIN_LOOPS void map_rgb(SkyRef ref, size_t count, const UnitBlock& units, welkin_out3 colours) {
  const Sky sky = *ref.sky;
  StructBlock<welkin_map_texels> texels;
  alignas(64) welkin_four rgb[kBlock];
  constexpr size_t kLead = 3 * kWidestVector, kTwoTexels = 6;
  for (size_t at = 0; at < count + kLead; at += kWidestVector) {
    const size_t end = at + kWidestVector;
    if (at < count) {
      WELKIN_INDEPENDENT
      for (size_t i = at; i < end; ++i)
        texels.put(i, welkin_map_texels_at(&sky, welkin_map_point_of(&sky, get(units, i))));
      for (size_t i = at; i < end; ++i) {
        const float *upper = ref.tables + texels.get(i).upper, *lower = ref.tables + texels.get(i).lower;
        __builtin_prefetch(upper, 0, 2);
        __builtin_prefetch(lower, 0, 2);
        __builtin_prefetch(upper + kTwoTexels, 0, 2);
        __builtin_prefetch(lower + kTwoTexels, 0, 2);
      }
    }
    if (at < kLead) continue;
    for (size_t i = at - kLead; i < end - kLead; ++i) {
      WELKIN_NO_GATHERS;
      welkin_blend_texels(ref.tables, texels.get(i), &rgb[i]);
    }
  }
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) put(colours, i, units.masked(i, welkin_gained(&sky, &rgb[i])));
}

// A function for each list, so that each has the registers to itself.
// clang-format off
#define WELKIN_DOME_LOOPS(kind, rgb_steps, spectrum_steps, wavelength_steps) \
  WELKIN_LOOPS void rgb_of_##kind(SkyRef ref, size_t count, const UnitBlock& units, float lowest, welkin_out3 colours) { \
    WELKIN_STEP_SCOPE(ref); \
    Ahead ahead; \
    WELKIN_EACH(direction, get(units, i)); \
    const auto keep = [&](welkin_vec3 colour) WELKIN_IN_LOOP { \
      put(colours, i, units.masked(i, welkin_at_least3(colour, lowest))); \
    }; \
    WELKIN_RUN_STEPS(rgb_steps) \
  } \
  WELKIN_LOOPS void spectra_of_##kind(SkyRef ref, size_t count, const UnitBlock& units, SpectrumBlock& spectra) { \
    WELKIN_STEP_SCOPE(ref); \
    Ahead ahead; \
    WELKIN_EACH(direction, get(units, i)); \
    WELKIN_EACH(bands, spectra.bands + i); \
    const auto keep = [&](welkin_spectral_weights weights) WELKIN_IN_LOOP { spectra.weights.put(i, weights); }; \
    WELKIN_RUN_STEPS(spectrum_steps) \
  } \
  WELKIN_LOOPS void spectral_of_##kind(SkyRef ref, size_t count, const UnitBlock& units, const SpectrumBlock& spectra, \
                                       const float* nm, float* radiance) { \
    WELKIN_STEP_SCOPE(ref); \
    Ahead ahead; \
    WELKIN_EACH(weights, spectra.weights.get(i)); \
    WELKIN_EACH(bands, spectra.bands + i); \
    WELKIN_LOCATE_ALL(welkin_wavelength, wavelength, welkin_wavelength_at(nm[i])) \
    const auto keep = [&](float value) WELKIN_IN_LOOP { \
      const float valid = units.masked(i, value); \
      radiance[i] = welkin_in_spectrum(nm[i]) ? valid : 0.0F; \
    }; \
    WELKIN_RUN_STEPS(wavelength_steps) \
  }
WELKIN_MODELS(WELKIN_DOME_LOOPS)
// clang-format on

}  // namespace

void dome_rgb(SkyRef ref, size_t count, const UnitBlock& units, float lowest, welkin_out3 colours) {
  if (ref.sky->type == WELKIN_SKY_ENVIRONMENT) return map_rgb(ref, count, units, colours);
#define WELKIN_CALL_RGB(kind, ...) \
  if (ref.sky->type == (kind)) return rgb_of_##kind(ref, count, units, lowest, colours);
  WELKIN_MODELS(WELKIN_CALL_RGB)
  for (size_t i = 0; i < count; ++i) put(colours, i, welkin_zero3());
}

void dome_spectra(SkyRef ref, size_t count, const UnitBlock& units, SpectrumBlock& spectra) {
  if (ref.sky->type == WELKIN_SKY_ENVIRONMENT) {
    auto& mix = spectra.weights.planes;
    __builtin_memset(mix[3], 0, sizeof mix[3]);
    return map_rgb(ref, count, units, {mix[0], mix[1], mix[2]});
  }
#define WELKIN_CALL_SPECTRA(kind, ...) \
  if (ref.sky->type == (kind)) return spectra_of_##kind(ref, count, units, spectra);
  WELKIN_MODELS(WELKIN_CALL_SPECTRA)
}

void dome_spectral(SkyRef ref, size_t count, const UnitBlock& units, const SpectrumBlock& spectra,
                   const float* nm, float* radiance) {
#define WELKIN_CALL_SPECTRAL(kind, ...) \
  if (ref.sky->type == (kind)) return spectral_of_##kind(ref, count, units, spectra, nm, radiance);
  WELKIN_MODELS(WELKIN_CALL_SPECTRAL)
  __builtin_memset(radiance, 0, count * sizeof(float));
}

}  // namespace welkin::core::WELKIN_ISA
