#include "cpu/simd/block.hpp"

namespace welkin::core::WELKIN_ISA {
namespace {

// Each of these is welkin_dome_rgb for one type.
template <int Type>
WELKIN_STAGE void dome(SkyRef ref, size_t count, const UnitBlock& units, float lowest, welkin_out3 colours) {
  const Sky sky = *ref.sky;
  if constexpr (Type == WELKIN_SKY_NONE) {
    for (size_t i = 0; i < count; ++i) put(colours, i, welkin_zero3());
  } else {
    StructBlock<welkin_perez_angles> angles;
    for (size_t i = 0; i < count; ++i) angles.put(i, welkin_perez_angles_of(&sky, get(units, i)));
    WELKIN_INDEPENDENT
    for (size_t i = 0; i < count; ++i)
      put(colours, i, units.masked(i, welkin_at_least3(welkin_physical_rgb(&sky, angles.get(i)), lowest)));
  }
}

template <>
__attribute__((noinline)) void dome<WELKIN_SKY_ENVIRONMENT>(SkyRef ref, size_t count, const UnitBlock& units,
                                                            float /*lowest*/, welkin_out3 colours) {
  const Sky sky = *ref.sky;
  alignas(64) int upper[kBlock], lower[kBlock], step[kBlock];
  alignas(64) float tx[kBlock], ty[kBlock], rgb[kBlock][4];
  // A map is larger than the caches. Texels are asked for a few vectors before they are blended, so that the
  // arithmetic is done while they arrive.
  constexpr size_t kLead = 3 * kWidestVector;
  for (size_t at = 0; at < count + kLead; at += kWidestVector) {
    const size_t end = at + kWidestVector;
    if (at < count) {
      WELKIN_INDEPENDENT
      for (size_t i = at; i < end; ++i) {
        const welkin_map_texels texels = welkin_map_texels_at(&sky, welkin_map_point_of(&sky, get(units, i)));
        upper[i] = texels.upper;
        lower[i] = texels.lower;
        step[i] = texels.step;
        tx[i] = texels.tx;
        ty[i] = texels.ty;
      }
      for (size_t i = at; i < end; ++i) {
        __builtin_prefetch(ref.tables + upper[i], 0, 2);
        __builtin_prefetch(ref.tables + lower[i], 0, 2);
        __builtin_prefetch(ref.tables + upper[i] + 6, 0, 2);
        __builtin_prefetch(ref.tables + lower[i] + 6, 0, 2);
      }
    }
    if (at < kLead) continue;
    for (size_t i = at - kLead; i < end - kLead; ++i) {
      WELKIN_NO_GATHERS;
      welkin_store_quad(rgb[i], welkin_blend_texels(ref.tables, {upper[i], lower[i], step[i], tx[i], ty[i]}));
    }
  }
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) put(colours, i, units.masked(i, welkin_gained(&sky, rgb[i])));
}

template <>
__attribute__((noinline)) void dome<WELKIN_SKY_ATMOSPHERE>(SkyRef ref, size_t count, const UnitBlock& units,
                                                           float lowest, welkin_out3 colours) {
  Sky sky = *ref.sky;
  make_constant<WELKIN_SKY_ATMOSPHERE>(sky);
  const ViewBlock view(sky, ref.tables, count, units);
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) {
    const float* logs = view.colours[i];
    const welkin_vec3 rgb =
        welkin_rgb_from_logs(welkin_load3(logs), welkin_view_scale(&sky, logs[3], view.points.get(i).phase));
    put(colours, i, units.masked(i, welkin_at_least3(rgb, lowest)));
  }
}

template <int Type>
WELKIN_STAGE void add_sun(SkyRef ref, size_t count, const UnitBlock& units, float lowest,
                          welkin_out3 colours) {
  Sky sky = *ref.sky;
  make_constant<Type>(sky);
  alignas(64) int row_at[kBlock];
  alignas(64) float fraction[kBlock], limb[kBlock], visible[kBlock], centres[kBlock][4];
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) {
    const welkin_sun_point point = welkin_sun_point_at(&sky, get(units, i));
    row_at[i] = point.row_at;
    fraction[i] = point.fraction;
    limb[i] = point.limb;
    visible[i] = point.visible;
  }
  _Pragma("GCC unroll 4")
  for (size_t i = 0; i < count; ++i) {
    WELKIN_NO_GATHERS;
    welkin_store_quad(centres[i], welkin_sun_centre(ref.tables, row_at[i], fraction[i]));
  }
  const welkin_vec3 darkening = welkin_sun_darkening(&sky, ref.tables);
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) {
    const welkin_vec3 sun = welkin_at_least3(welkin_darkened_rgb(centres[i], darkening, limb[i]), lowest);
    put(colours, i, get(colours, i) + sun * visible[i]);
  }
}

WELKIN_STAGE void to_xyz(size_t count, welkin_out3 colours) {
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i)
    put(colours, i, welkin_at_least3(welkin_xyz_from_rgb(get(colours, i)), 0.0F));
}

}  // namespace

void radiance_of_block(SkyRef ref, size_t count, const UnitBlock& units, int parts, Colour colour,
                       welkin_out3 colours) {
  const float lowest = colour == Colour::kRgb ? 0.0F : WELKIN_ANY_GAMUT;
  with_type(ref, [&](auto type) {
    constexpr int kType = decltype(type)::value;
    ((parts & WELKIN_SKY) ? dome<kType> : dome<WELKIN_SKY_NONE>)(ref, count, units, lowest, colours);
    if (units.in_sun && (parts & WELKIN_SUN) && ref.sky->sun.illuminance > 0)
      add_sun<kType>(ref, count, units, lowest, colours);
  });
  if (colour == Colour::kXyz) to_xyz(count, colours);
}

void radiance(SkyRef ref, size_t first, size_t end, const RadianceBatch& batch) {
  each_block(first, end, [&](size_t at, size_t count) {
    UnitBlock units;
    normalise(ref, batch.directions, at, count, units);
    radiance_of_block(ref, count, units, batch.parts, batch.colour, from(batch.colours, at));
  });
}

}  // namespace welkin::core::WELKIN_ISA
