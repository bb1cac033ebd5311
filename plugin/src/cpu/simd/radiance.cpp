#include "cpu/simd/block.hpp"
#include "kernels/spectrum.h"

namespace welkin::core::WELKIN_ISA {
namespace {

// The two halves of welkin_dome_rgb for each type: placing a direction, and reading the colour there.
template <int Type>
WELKIN_INLINE auto point_of(const Sky& sky, welkin_vec3 d) {
  if constexpr (Type == WELKIN_SKY_PHYSICAL) return welkin_perez_angles_of(&sky, d);
  if constexpr (Type == WELKIN_SKY_ENVIRONMENT) return welkin_map_point_of(&sky, d);
  if constexpr (Type == WELKIN_SKY_NONE) return 0.0F;
}
WELKIN_INLINE welkin_vec3 rgb_at(const Sky& sky, const float* /*tables*/, welkin_perez_angles point) {
  return welkin_physical_rgb(&sky, point);
}
WELKIN_INLINE welkin_vec3 rgb_at(const Sky& sky, const float* tables, welkin_map_point point) {
  return welkin_environment_rgb(&sky, tables, point);
}
WELKIN_INLINE welkin_vec3 rgb_at(const Sky& /*sky*/, const float* /*tables*/, float /*point*/) {
  return welkin_zero3();
}

// Returns whether any direction is in the sun, which in most blocks none is.
template <int Type>
WELKIN_STAGE bool dome(SkyRef ref, size_t count, welkin_in3 directions, float lowest, welkin_out3 colours) {
  const Sky sky = *ref.sky;
  UnitBlock units;
  const bool in_sun = normalise(sky, count, directions, units);
  StructBlock<decltype(point_of<Type>(sky, {}))> points;
  for (size_t i = 0; i < count; ++i) points.put(i, point_of<Type>(sky, get(units, i)));
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) {
    put(colours, i, units.masked(i, welkin_at_least3(rgb_at(sky, ref.tables, points.get(i)), lowest)));
  }
  return in_sun;
}

WELKIN_INLINE void place_in_view(const Sky& sky, size_t count, const UnitBlock& units,
                                 StructBlock<welkin_view_point>& points) {
  for (size_t i = 0; i < count; ++i) points.put(i, welkin_view_point_of(&sky, get(units, i)));
}

// welkin_atmosphere_rgb, with each texel read in one load.
template <>
__attribute__((noinline)) bool dome<WELKIN_SKY_ATMOSPHERE>(SkyRef ref, size_t count, welkin_in3 directions,
                                                           float lowest, welkin_out3 colours) {
  Sky sky = *ref.sky;
  make_constant<WELKIN_SKY_ATMOSPHERE>(sky);
  UnitBlock units;
  const bool in_sun = normalise(sky, count, directions, units);
  StructBlock<welkin_view_point> points;
  place_in_view(sky, count, units, points);
  alignas(64) int index[kBlock];
  alignas(64) float tx[kBlock], ty[kBlock], logs[kBlock][4];
  for (size_t i = 0; i < count; ++i) {
    const welkin_view_texel texel = welkin_view_texel_at(points.get(i));
    index[i] = texel.index;
    tx[i] = texel.tx;
    ty[i] = texel.ty;
  }
  _Pragma("GCC unroll 4")
  for (size_t i = 0; i < count; ++i) {
    const welkin_quad quad = welkin_view_quad(ref.tables + WELKIN_VIEW_XYZ_AT, 4, {index[i], tx[i], ty[i]});
    __builtin_memcpy(logs[i], &quad, sizeof quad);
  }
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) {
    put(colours, i,
        units.masked(i, welkin_at_least3(
                            welkin_rgb_from_logs({logs[i][0], logs[i][1], logs[i][2]},
                                                 welkin_view_scale(&sky, logs[i][3], points.get(i).phase)),
                            lowest)));
  }
  return in_sun;
}

template <int Type>
WELKIN_STAGE void add_sun(SkyRef ref, size_t count, welkin_in3 directions, float lowest,
                          welkin_out3 colours) {
  Sky sky = *ref.sky;
  make_constant<Type>(sky);
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) {
    put(colours, i,
        get(colours, i) +
            welkin_at_least3(welkin_sun_rgb(&sky, ref.tables, welkin_unit(get(directions, i))), lowest));
  }
}

WELKIN_STAGE void to_xyz(size_t count, welkin_out3 colours) {
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i)
    put(colours, i, welkin_at_least3(welkin_xyz_from_rgb(get(colours, i)), 0.0F));
}

template <int Type>
struct SpectrumBlock {
  float mix[WELKIN_MIXED_CURVES][kBlock];
  float wanted[kBlock];
};

template <int Type>
WELKIN_STAGE bool dome_spectra(SkyRef ref, size_t count, welkin_in3 directions, int parts,
                               SpectrumBlock<Type>& block) {
  Sky sky = *ref.sky;
  make_constant<Type>(sky);
  const float wanted = (parts & WELKIN_SKY) ? 1.0F : 0.0F;
  int in_sun = 0;
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) {
    const welkin_vec3 given = get(directions, i), d = welkin_unit(given);
    welkin_dome_spectrum spectrum;
    welkin_dome_spectrum_towards(&sky, ref.tables, d, &spectrum);
    WELKIN_UNROLL
    for (int k = 0; k < WELKIN_MIXED_CURVES; ++k) block.mix[k][i] = spectrum.mix[k];
    block.wanted[i] = welkin_is_direction(given) ? wanted : 0.0F;
    in_sun |= welkin_in_sun(&sky, d) ? -1 : 0;
  }
  return in_sun != 0;
}

template <int Type>
WELKIN_STAGE void read_spectra(SkyRef ref, size_t count, const SpectrumBlock<Type>& block, const float* nm,
                               float* radiance) {
  Sky sky = *ref.sky;
  make_constant<Type>(sky);
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) {
    welkin_dome_spectrum spectrum;
    WELKIN_UNROLL
    for (int k = 0; k < WELKIN_MIXED_CURVES; ++k) spectrum.mix[k] = block.mix[k][i];
    const welkin_wavelength place = welkin_wavelength_at(nm[i]);
    const float value = welkin_dome_spectral(&sky, ref.tables, &spectrum, place) * block.wanted[i];
    radiance[i] = place.in_range ? value : 0.0F;
  }
}

template <>
struct SpectrumBlock<WELKIN_SKY_ATMOSPHERE> {
  welkin_atmosphere_spectrum spectra[kBlock];
};

WELKIN_STAGE bool dome_spectra(SkyRef ref, size_t count, welkin_in3 directions, int parts,
                               SpectrumBlock<WELKIN_SKY_ATMOSPHERE>& block) {
  Sky sky = *ref.sky;
  make_constant<WELKIN_SKY_ATMOSPHERE>(sky);
  UnitBlock units;
  const bool in_sun = normalise(sky, count, directions, units);
  StructBlock<welkin_view_point> points;
  place_in_view(sky, count, units, points);
  for (size_t i = 0; i < count; ++i) {
    welkin_atmosphere_spectrum& spectrum = block.spectra[i];
    welkin_atmosphere_spectrum_at(&sky, ref.tables, points.get(i), &spectrum);
    spectrum.scale = (parts & WELKIN_SKY) ? units.masked(i, spectrum.scale) : 0.0F;
  }
  return in_sun;
}

WELKIN_STAGE void read_spectra(SkyRef ref, size_t count, const SpectrumBlock<WELKIN_SKY_ATMOSPHERE>& block,
                               const float* nm, float* radiance) {
  const Sky sky = *ref.sky;
  alignas(64) int index[kBlock], next[kBlock];
  alignas(64) float fraction[kBlock];
  for (size_t i = 0; i < count; ++i) {
    const welkin_wavelength place = welkin_wavelength_at(nm[i]);
    index[i] = place.index;
    next[i] = place.next;
    fraction[i] = place.fraction;
  }
  StructBlock<welkin_spectral_terms> terms;
  for (size_t i = 0; i < count; ++i)
    terms.put(i, welkin_spectral_terms_at(&sky, ref.tables, &block.spectra[i],
                                          {index[i], next[i], fraction[i], true}));
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) {
    const float value = welkin_sum_terms(terms.get(i));
    radiance[i] = welkin_wavelength_at(nm[i]).in_range ? value : 0.0F;
  }
}

template <int Type>
WELKIN_STAGE void add_sun_spectra(SkyRef ref, size_t count, welkin_in3 directions, const float* nm,
                                  float* radiance) {
  Sky sky = *ref.sky;
  make_constant<Type>(sky);
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) {
    const welkin_wavelength place = welkin_wavelength_at(nm[i]);
    const float value = welkin_sun_spectral(
        &sky, ref.tables, welkin_sun_point_at(&sky, welkin_unit(get(directions, i))), place);
    radiance[i] += place.in_range ? value : 0.0F;
  }
}

}  // namespace

void radiance(SkyRef ref, size_t first, size_t end, const RadianceBatch& batch) {
  const float lowest = batch.colour == Colour::kRgb ? 0.0F : WELKIN_ANY_GAMUT;
  const bool sun_wanted = (batch.parts & WELKIN_SUN) && ref.sky->sun.illuminance > 0;
  with_type(ref, [&](auto type) {
    constexpr int kType = decltype(type)::value;
    each_block(first, end, [&](size_t at, size_t count) {
      VectorBlock spare;
      const welkin_in3 directions = planes_at(batch.directions, at, count, spare);
      const welkin_out3 colours = from(batch.colours, at);
      const bool in_sun =
          ((batch.parts & WELKIN_SKY) ? dome<kType> : dome<WELKIN_SKY_NONE>)(ref, count, directions, lowest,
                                                                             colours);
      if (in_sun && sun_wanted) add_sun<kType>(ref, count, directions, lowest, colours);
      if (batch.colour == Colour::kXyz) to_xyz(count, colours);
    });
  });
}

void spectral(SkyRef ref, size_t first, size_t end, const SpectralBatch& batch) {
  with_type(ref, [&](auto type) {
    constexpr int kType = decltype(type)::value;
    each_block(first, end, [&](size_t at, size_t count) {
      VectorBlock spare;
      const welkin_in3 directions = planes_at(batch.directions, at, count, spare);
      SpectrumBlock<kType> block;
      const bool in_sun =
          dome_spectra(ref, count, directions, batch.parts, block) && (batch.parts & WELKIN_SUN);
      for (size_t plane = 0; plane < batch.planes; ++plane) {
        const size_t offset = plane * batch.plane_size + at;
        read_spectra(ref, count, block, batch.wavelengths + offset, batch.radiance + offset);
        if (in_sun)
          add_sun_spectra<kType>(ref, count, directions, batch.wavelengths + offset, batch.radiance + offset);
      }
    });
  });
}

}  // namespace welkin::core::WELKIN_ISA
