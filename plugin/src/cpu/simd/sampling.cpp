// The steps of welkin_sample and welkin_pdf, a loop for each.
#include "kernels/sampling.h"

#include "cpu/simd/block.hpp"

namespace welkin::core::WELKIN_ISA {
namespace {

struct alignas(64) Block {
  VectorBlock spare, normal, sky_normal;
  float least_weight[kBlock];
  float sun_share[kBlock], sun_pdf[kBlock], sky_scale[kBlock];
  int row[kBlock], column[kBlock];
  float u1[kBlock], u2[kBlock], jacobian[kBlock];
  float upper[kBlock][2], lower[kBlock][2];  // each cell's corners
  UnitBlock direction;
  float density[kBlock];
};

template <bool Sided>
WELKIN_INLINE welkin_surface surface_at(const Block& block, size_t i) {
  if constexpr (Sided) return {get(block.normal, i), get(block.sky_normal, i), block.least_weight[i], true};
  return {welkin_zero3(), welkin_zero3(), 1.0F, false};
}

WELKIN_INLINE welkin_mixture mixture_at(const Block& block, size_t i) {
  return {block.sun_share[i], block.sun_pdf[i], block.sky_scale[i]};
}
WELKIN_INLINE welkin_cell cell_at(const Block& block, size_t i) {
  return {block.row[i], block.column[i], block.u1[i], block.u2[i]};
}

WELKIN_INLINE welkin_corners corners_at(const Block& block, size_t i) {
  return {block.upper[i][0], block.upper[i][1], block.lower[i][0], block.lower[i][1]};
}

WELKIN_INLINE void put_cell(Block& block, size_t i, welkin_cell cell) {
  block.row[i] = cell.row;
  block.column[i] = cell.column;
  block.u1[i] = cell.u1;
  block.u2[i] = cell.u2;
}

WELKIN_STAGE void face_surfaces(SkyRef ref, size_t count, welkin_in3 normals, Block& block) {
  const Sky sky = *ref.sky;
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) {
    const welkin_surface surface = welkin_surface_facing(&sky, get(normals, i));
    put(block.normal, i, surface.normal);
    put(block.sky_normal, i, surface.sky_normal);
    block.least_weight[i] = surface.least_weight;
  }
}

// With `Draw` it also picks each sample's patch, which needs the same sums.
template <bool Sided, bool Draw>
WELKIN_STAGE void weigh_patches(SkyRef ref, size_t count, int parts, const float* u1, const float* u2,
                                Block& block) {
  Sky sky = *ref.sky;
  // A local copy is known not to change, so that its loads leave the loop.
  float patches[WELKIN_PATCH_FLOATS];
  __builtin_memcpy(patches, ref.tables + sky.grid.patches_at, sizeof patches);
  sky.grid.patches_at = 0;
  const welkin_parts wanted = welkin_parts_of(parts);
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) {
    const welkin_surface surface = surface_at<Sided>(block, i);
    welkin_patch_sums sums;
    welkin_sum_patches(&sky, patches, surface, &sums);
    const welkin_mixture mixture = welkin_mixture_for(&sky, surface, sums.total, wanted);
    block.sun_share[i] = mixture.sun_share;
    block.sun_pdf[i] = mixture.sun_pdf;
    block.sky_scale[i] = mixture.sky_scale;
    if constexpr (Draw) {
      put_cell(block, i,
               welkin_sample_patch(&sums, welkin_sky_number(mixture.sun_share, welkin_unit_interval(u1[i])),
                                   welkin_unit_interval(u2[i])));
    }
  }
}

// Refines each band or sector to a row or column. All samples take each step of the search together, so that
// their loads overlap.
template <class CdfAt>
WELKIN_INLINE void search(const float* tables, size_t count, CdfAt cdf_at, int intervals, int* place,
                          float* u) {
  alignas(64) int index[kBlock];
  alignas(64) float low[kBlock], high[kBlock];
  const auto keep = [&](size_t i, welkin_choice choice) {
    index[i] = choice.index;
    low[i] = choice.low;
    high[i] = choice.high;
  };
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i)
    keep(i, welkin_search_step(tables, cdf_at(i), intervals, welkin_choice_of(u[i], 1.0F)));
  int left = intervals - intervals / 2;
  for (; left > 2; left -= left / 2) {
    WELKIN_INDEPENDENT
    for (size_t i = 0; i < count; ++i)
      keep(i, welkin_search_step(tables, cdf_at(i), left, {index[i], low[i], high[i], u[i]}));
  }
  // With one interval left, a step changes nothing.
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) {
    const welkin_choice choice =
        welkin_search_step(tables, cdf_at(i), left, {index[i], low[i], high[i], u[i]});
    place[i] = place[i] * intervals + choice.index;
    u[i] = welkin_remainder(choice);
  }
}

WELKIN_STAGE void pick_cells(SkyRef ref, size_t count, Block& block) {
  const Sky sky = *ref.sky;
  search(
      ref.tables, count, [&](size_t i) { return welkin_row_cdf_at(&sky, block.row[i], block.column[i]); },
      sky.grid.rows, block.row, block.u1);
  search(
      ref.tables, count, [&](size_t i) { return welkin_column_cdf_at(&sky, block.row[i], block.column[i]); },
      sky.grid.columns, block.column, block.u2);
}

// welkin_corners_of, by pairs of floats.
WELKIN_STAGE void fetch_corners(SkyRef ref, size_t count, Block& block) {
  const Sky sky = *ref.sky;
  const float *upper = ref.tables, *lower = upper + welkin_node_stride(&sky);
  alignas(64) int at[kBlock];
  for (size_t i = 0; i < count; ++i) at[i] = welkin_node_at(&sky, cell_at(block, i));
  _Pragma("GCC unroll 4")
  for (size_t i = 0; i < count; ++i) {
    WELKIN_NO_GATHERS;
    __builtin_memcpy(block.upper[i], upper + at[i], sizeof block.upper[i]);
    __builtin_memcpy(block.lower[i], lower + at[i], sizeof block.lower[i]);
  }
}

template <int Type>
WELKIN_STAGE void pick_directions(SkyRef ref, size_t count, Block& block) {
  Sky sky = *ref.sky;
  make_constant<Type>(sky);
  StructBlock<welkin_grid_angles> angles;
  for (size_t i = 0; i < count; ++i)
    angles.put(i,
               welkin_angles_in_cell(&sky, welkin_sample_in_cell(cell_at(block, i), corners_at(block, i))));
  for (size_t i = 0; i < count; ++i) put(block.direction, i, welkin_direction_of(&sky, angles.get(i)));
}

template <bool Sided>
WELKIN_STAGE void mix_in_sun(SkyRef ref, size_t count, const float* u1, const float* u2, const Block& block,
                             welkin_out3 directions) {
  const Sky sky = *ref.sky;
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) {
    const float u = welkin_unit_interval(u1[i]);
    const welkin_vec3 sun =
        welkin_sample_sun(&sky, welkin_sun_number(block.sun_share[i], u), welkin_unit_interval(u2[i]));
    put(directions, i,
        welkin_to_front(surface_at<Sided>(block, i),
                        welkin_select3(u < block.sun_share[i], sun, get(block.direction, i))));
  }
}

template <bool Mirrored>
WELKIN_INLINE welkin_vec3 direction_at(const Block& block, size_t i) {
  if constexpr (Mirrored) return welkin_mirrored(surface_at<true>(block, i), get(block.direction, i));
  return get(block.direction, i);
}

template <int Type, bool Mirrored>
WELKIN_STAGE void locate(SkyRef ref, size_t count, Block& block) {
  Sky sky = *ref.sky;
  make_constant<Type>(sky);
  StructBlock<welkin_grid_angles> angles;
  for (size_t i = 0; i < count; ++i)
    angles.put(i, welkin_grid_angles_of(&sky, direction_at<Mirrored>(block, i)));
  for (size_t i = 0; i < count; ++i) {
    const welkin_grid_point point = welkin_grid_point_at(&sky, angles.get(i));
    put_cell(block, i, point.cell);
    block.jacobian[i] = point.jacobian;
  }
}

template <bool Sided, bool Mirrored>
WELKIN_STAGE void densities(SkyRef ref, size_t count, const Block& block, float* out) {
  const Sky sky = *ref.sky;
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) {
    const float grid = welkin_grid_density(&sky, ref.tables, surface_at<Sided>(block, i),
                                           {cell_at(block, i), block.jacobian[i]}, corners_at(block, i));
    out[i] = block.direction.masked(
        i, welkin_drawn_density(&sky, mixture_at(block, i), direction_at<Mirrored>(block, i), grid));
  }
}

WELKIN_STAGE void add_mirrored(size_t count, const Block& block, float* pdfs) {
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i)
    pdfs[i] =
        welkin_sided_pdf(surface_at<true>(block, i), get(block.direction, i), pdfs[i], block.density[i]);
}

template <bool Sided>
WELKIN_STAGE void sun_alone_pdfs(SkyRef ref, size_t count, const Block& block, float* pdfs) {
  const Sky sky = *ref.sky;
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i)
    pdfs[i] = welkin_sun_alone_pdf(&sky, surface_at<Sided>(block, i), get(block.direction, i));
}

template <int Type, bool Sided>
void mixture_pdfs(SkyRef ref, size_t count, int parts, welkin_in3 directions, Block& block, float* pdfs) {
  normalise(*ref.sky, count, directions, block.direction);
  if (parts == WELKIN_SUN) return sun_alone_pdfs<Sided>(ref, count, block, pdfs);
  locate<Type, false>(ref, count, block);
  fetch_corners(ref, count, block);
  densities<Sided, false>(ref, count, block, pdfs);
  if constexpr (Sided) {
    locate<Type, true>(ref, count, block);
    fetch_corners(ref, count, block);
    densities<true, true>(ref, count, block, block.density);
    add_mirrored(count, block, pdfs);
  }
}

// Calls body(type, sided, at, count, block) for each block, with its surfaces set up.
template <class Body>
void each_surface_block(SkyRef ref, size_t first, size_t end, welkin_in3 normals, Body body) {
  with_type(ref, [&](auto type) {
    each_block(first, end, [&](size_t at, size_t count) {
      Block block;
      if (!normals.x) return body(type, Constant<0>(), at, count, block);
      face_surfaces(ref, count, planes_at(normals, at, count, block.spare), block);
      body(type, Constant<1>(), at, count, block);
    });
  });
}

}  // namespace

void sample(SkyRef ref, size_t first, size_t end, const SampleBatch& batch) {
  each_surface_block(
      ref, first, end, batch.normals, [&](auto type, auto sided, size_t at, size_t count, Block& block) {
        constexpr int kType = decltype(type)::value;
        constexpr bool kSided = decltype(sided)::value;
        const welkin_out3 out = from(batch.directions, at);
        const welkin_in3 directions{out.x, out.y, out.z};
        if (batch.parts == WELKIN_SUN) {
          for (size_t i = 0; i < count; ++i) {
            block.sun_share[i] = 1.0F;
            put(block.direction, i, welkin_zero3());
          }
        } else {
          weigh_patches<kSided, true>(ref, count, batch.parts, batch.u1 + at, batch.u2 + at, block);
          pick_cells(ref, count, block);
          fetch_corners(ref, count, block);
          pick_directions<kType>(ref, count, block);
        }
        mix_in_sun<kSided>(ref, count, batch.u1 + at, batch.u2 + at, block, out);
        mixture_pdfs<kType, kSided>(ref, count, batch.parts, directions, block, batch.pdfs + at);
        if (batch.colours.x)
          radiance(ref, 0, count, {batch.parts, Colour::kRgb, directions, from(batch.colours, at)});
      });
}

void pdf(SkyRef ref, size_t first, size_t end, const PdfBatch& batch) {
  each_surface_block(
      ref, first, end, batch.normals, [&](auto type, auto sided, size_t at, size_t count, Block& block) {
        constexpr bool kSided = decltype(sided)::value;
        if (batch.parts != WELKIN_SUN)
          weigh_patches<kSided, false>(ref, count, batch.parts, nullptr, nullptr, block);
        mixture_pdfs<decltype(type)::value, kSided>(ref, count, batch.parts,
                                                    planes_at(batch.directions, at, count, block.spare),
                                                    block, batch.pdfs + at);
      });
}

}  // namespace welkin::core::WELKIN_ISA
