// The steps of welkin_spectrum_towards and welkin_spectrum_at, a loop for each.
#include "cpu/simd/block.hpp"
#include "kernels/spectrum.h"

namespace welkin::core::WELKIN_ISA {
namespace {

struct alignas(64) Places {
  int index[kBlock], next[kBlock];
  float fraction[kBlock];

  __attribute__((always_inline)) Places(size_t count, const float* nm) {
    for (size_t i = 0; i < count; ++i) {
      const welkin_wavelength place = welkin_wavelength_at(nm[i]);
      index[i] = place.index;
      next[i] = place.next;
      fraction[i] = place.fraction;
    }
  }
  [[nodiscard]] __attribute__((always_inline)) welkin_wavelength get(size_t i) const {
    return {index[i], next[i], fraction[i], true};
  }
};

template <int Type>
struct SpectrumBlock {
  float mix[WELKIN_MIXED_CURVES][kBlock];
  float wanted[kBlock];
};

template <int Type>
WELKIN_STAGE void dome_spectra(SkyRef ref, size_t count, const UnitBlock& units, int parts,
                               SpectrumBlock<Type>& block) {
  Sky sky = *ref.sky;
  make_constant<Type>(sky);
  const float wanted = (parts & WELKIN_SKY) ? 1.0F : 0.0F;
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) {
    welkin_dome_spectrum spectrum;
    welkin_dome_spectrum_towards(&sky, ref.tables, get(units, i), &spectrum);
    WELKIN_UNROLL
    for (int k = 0; k < WELKIN_MIXED_CURVES; ++k) block.mix[k][i] = spectrum.mix[k];
    block.wanted[i] = units.masked(i, wanted);
  }
}

// A map's mix is its colour.
WELKIN_STAGE void dome_spectra(SkyRef ref, size_t count, const UnitBlock& units, int parts,
                               SpectrumBlock<WELKIN_SKY_ENVIRONMENT>& block) {
  radiance_of_block(ref, count, units, parts, Colour::kRgb, {block.mix[0], block.mix[1], block.mix[2]});
  for (size_t i = 0; i < count; ++i) {
    block.mix[3][i] = 0.0F;
    block.wanted[i] = 1.0F;
  }
}

template <int Type>
WELKIN_STAGE void read_spectra(SkyRef ref, size_t count, const SpectrumBlock<Type>& block, const float* nm,
                               float* radiance) {
  const Sky sky = *ref.sky;
  const Places places(count, nm);
  alignas(64) float curves[kBlock][4];
  _Pragma("GCC unroll 4")
  for (size_t i = 0; i < count; ++i) {
    WELKIN_NO_GATHERS;
    welkin_store_quad(curves[i], welkin_mixed_curves_at(&sky, ref.tables, places.get(i)));
  }
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) {
    const float mix[] = {block.mix[0][i], block.mix[1][i], block.mix[2][i], block.mix[3][i]};
    const float value = welkin_mixed(mix, curves[i]) * block.wanted[i];
    radiance[i] = welkin_wavelength_at(nm[i]).in_range ? value : 0.0F;
  }
}

template <>
struct SpectrumBlock<WELKIN_SKY_ATMOSPHERE> {
  welkin_atmosphere_spectrum spectra[kBlock];
  StructBlock<welkin_spectral_weights> weights;
};

WELKIN_STAGE void dome_spectra(SkyRef ref, size_t count, const UnitBlock& units, int parts,
                               SpectrumBlock<WELKIN_SKY_ATMOSPHERE>& block) {
  Sky sky = *ref.sky;
  make_constant<WELKIN_SKY_ATMOSPHERE>(sky);
  const ViewBlock view(sky, ref.tables, count, units);
  alignas(64) int ground_at[kBlock];
  alignas(64) float gases[kBlock][4];
  for (size_t i = 0; i < count; ++i)
    ground_at[i] = welkin_sees_ground(view.points.get(i)) ? WELKIN_GROUND_TEXELS_AT : WELKIN_VIEW_BANDS_AT;
  for (size_t i = 0; i < count; ++i) {
    WELKIN_NO_GATHERS;
    const welkin_view_texel texel = view.texel(i);
    welkin_quad air[2], ground[2];
    welkin_read_bands(ref.tables + WELKIN_VIEW_BANDS_AT, texel, air);
    welkin_read_bands(ref.tables + ground_at[i], texel, ground);
    welkin_store_quad(gases[i], welkin_read_gases(ref.tables, texel));
    block.spectra[i] = {{air[0], air[1]}, {ground[0], ground[1]}, {}};
  }
  const float wanted = (parts & WELKIN_SKY) ? 1.0F : 0.0F;
  for (size_t i = 0; i < count; ++i) {
    welkin_spectral_weights weights =
        welkin_spectral_weights_of(&sky, view.points.get(i), view.colours[i][3], gases[i]);
    weights.scale = units.masked(i, weights.scale * wanted);
    block.weights.put(i, weights);
  }
}

WELKIN_STAGE void read_spectra(SkyRef ref, size_t count, const SpectrumBlock<WELKIN_SKY_ATMOSPHERE>& block,
                               const float* nm, float* radiance) {
  const Sky sky = *ref.sky;
  const Places places(count, nm);
  alignas(64) float air[kBlock][4], ground[kBlock][4], rest[kBlock][4];
  for (size_t i = 0; i < count; ++i) {
    WELKIN_NO_GATHERS;
    welkin_spectral_terms_at(&sky, ref.tables, &block.spectra[i], places.get(i), air[i], ground[i], rest[i]);
  }
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) {
    const float value = welkin_sum_terms(block.weights.get(i), air[i], ground[i], rest[i]);
    radiance[i] = welkin_wavelength_at(nm[i]).in_range ? value : 0.0F;
  }
}

template <int Type>
WELKIN_STAGE void add_sun_spectra(SkyRef ref, size_t count, const UnitBlock& units, const float* nm,
                                  float* radiance) {
  Sky sky = *ref.sky;
  make_constant<Type>(sky);
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) {
    const welkin_wavelength place = welkin_wavelength_at(nm[i]);
    const float value =
        welkin_sun_spectral(&sky, ref.tables, welkin_sun_point_at(&sky, get(units, i)), place);
    radiance[i] += place.in_range ? value : 0.0F;
  }
}

}  // namespace

void spectral(SkyRef ref, size_t first, size_t end, const SpectralBatch& batch) {
  with_type(ref, [&](auto type) {
    constexpr int kType = decltype(type)::value;
    each_block(first, end, [&](size_t at, size_t count) {
      UnitBlock units;
      normalise(ref, batch.directions, at, count, units);
      SpectrumBlock<kType> block;
      dome_spectra(ref, count, units, batch.parts, block);
      for (size_t plane = 0; plane < batch.planes; ++plane) {
        const size_t offset = plane * batch.plane_size + at;
        prefetch_next(batch.wavelengths + offset);
        read_spectra(ref, count, block, batch.wavelengths + offset, batch.radiance + offset);
        prefetch_next(batch.radiance + offset);
        if (units.in_sun && (batch.parts & WELKIN_SUN))
          add_sun_spectra<kType>(ref, count, units, batch.wavelengths + offset, batch.radiance + offset);
      }
    });
  });
}

}  // namespace welkin::core::WELKIN_ISA
