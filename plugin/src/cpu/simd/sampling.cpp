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

// Under a bright sun most samples are the sun's, and need no cell. This moves the others to the front, notes
// where each was, and returns their number.
WELKIN_STAGE size_t pack_sky_samples(size_t count, const float* u1, Block& block, int* places) {
  alignas(64) int in_sky[kBlock];
  for (size_t i = 0; i < count; ++i) in_sky[i] = welkin_unit_interval(u1[i]) < block.sun_share[i] ? 0 : 1;
  size_t packed = 0;
  _Pragma("GCC unroll 4")
  for (size_t i = 0; i < count; ++i) {
    places[packed] = static_cast<int>(i);
    packed += static_cast<size_t>(in_sky[i]);
  }
  for (size_t i = 0; i < packed; ++i) {
    WELKIN_NO_GATHERS;
    put_cell(block, i, cell_at(block, static_cast<size_t>(places[i])));
  }
  // Whole vectors are quicker than a remainder.
  for (size_t i = packed; i % kWidestVector != 0; ++i) put_cell(block, i, {});
  return packed;
}

WELKIN_INLINE void clear_directions(size_t count, Block& block) {
  for (size_t i = 0; i < count; ++i) put(block.direction, i, welkin_zero3());
}

// From the back, because no sample's place is before its packed one.
WELKIN_STAGE void unpack_directions(size_t packed, const int* places, Block& block) {
  for (size_t i = packed; i-- > 0;)
    put(block.direction, static_cast<size_t>(places[i]), get(block.direction, i));
}

// A binary search for each sample. All take each step together, so that their loads overlap.
struct alignas(64) Searches {
  int index[kBlock];
  float low[kBlock], high[kBlock];

  [[nodiscard]] __attribute__((always_inline)) welkin_choice get(size_t i, const float* u) const {
    return {index[i], low[i], high[i], u[i]};
  }
  __attribute__((always_inline)) void put(size_t i, welkin_choice choice) {
    index[i] = choice.index;
    low[i] = choice.low;
    high[i] = choice.high;
  }

  // From start(i), among that many intervals, to finish(i, choice).
  template <class CdfAt, class Start, class Finish>
  __attribute__((always_inline)) void run(const float* tables, size_t count, const float* u, CdfAt cdf_at,
                                          int intervals, Start start, Finish finish) {
    WELKIN_INDEPENDENT
    for (size_t i = 0; i < count; ++i) put(i, welkin_search_step(tables, cdf_at(i), intervals, start(i)));
    int left = intervals - intervals / 2;
    for (; left > 2; left -= left / 2) {
      WELKIN_INDEPENDENT
      for (size_t i = 0; i < count; ++i) put(i, welkin_search_step(tables, cdf_at(i), left, get(i, u)));
    }
    // With one interval left, a step changes nothing.
    WELKIN_INDEPENDENT
    for (size_t i = 0; i < count; ++i) finish(i, welkin_search_step(tables, cdf_at(i), left, get(i, u)));
  }
};

// welkin_sample_cell: refines each band and sector to a row and a column.
WELKIN_STAGE void pick_cells(SkyRef ref, size_t count, Block& block) {
  const Sky sky = *ref.sky;
  Searches searches;
  const auto afresh = [](const float* u) {
    return [u](size_t i) WELKIN_IN_LOOP { return welkin_choice_of(u[i], 1.0F); };
  };
  const auto refine = [](int* place, float* u, int intervals) {
    return [=](size_t i, welkin_choice choice) WELKIN_IN_LOOP {
      place[i] = place[i] * intervals + choice.index;
      u[i] = welkin_remainder(choice);
    };
  };
  const auto rows = [&](size_t i)
                        WELKIN_IN_LOOP { return welkin_row_cdf_at(&sky, block.row[i], block.column[i]); };
  const auto groups = [&](size_t i)
                          WELKIN_IN_LOOP { return welkin_group_cdf_at(&sky, block.row[i], block.column[i]); };
  const auto columns = [&](size_t i) WELKIN_IN_LOOP {
    return welkin_column_cdf_at(&sky, block.row[i], block.column[i]);
  };
  searches.run(ref.tables, count, block.u1, rows, sky.grid.rows, afresh(block.u1),
               refine(block.row, block.u1, sky.grid.rows));
  const auto to_column = refine(block.column, block.u2, sky.grid.columns);
  if (sky.grid.groups == 0)
    return searches.run(ref.tables, count, block.u2, columns, sky.grid.columns, afresh(block.u2), to_column);
  searches.run(ref.tables, count, block.u2, groups, sky.grid.groups, afresh(block.u2),
               [&](size_t i, welkin_choice group) WELKIN_IN_LOOP {
                 group.index = welkin_group_start(&sky, group.index);
                 searches.put(i, group);
               });
  searches.run(
      ref.tables, count, block.u2, columns, WELKIN_GROUP,
      [&](size_t i) WELKIN_IN_LOOP { return searches.get(i, block.u2); }, to_column);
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

// Fills block.direction wherever the sample is the sky's.
template <int Type, bool Sided>
void draw_from_sky(SkyRef ref, size_t count, int parts, const float* u1, const float* u2, Block& block) {
  const auto refine = [&](size_t samples) {
    prefetch_next(u1);
    pick_cells(ref, samples, block);
    prefetch_next(u2);
    fetch_corners(ref, samples, block);
    pick_directions<Type>(ref, samples, block);
  };
  weigh_patches<Sided, true>(ref, count, parts, u1, u2, block);
  if (parts == WELKIN_SKY || ref.sky->sun.illuminance < 0.25F * ref.sky->grid.power) return refine(count);
  alignas(64) int places[kBlock];
  const size_t packed = pack_sky_samples(count, u1, block, places);
  clear_directions(count, block);
  refine((packed + kWidestVector - 1) / kWidestVector * kWidestVector);
  unpack_directions(packed, places, block);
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
  StructBlock<welkin_bearing> bearings;
  for (size_t i = 0; i < count; ++i)
    bearings.put(i, welkin_bearing_of(&sky, direction_at<Mirrored>(block, i)));
  StructBlock<welkin_grid_angles> angles;
  for (size_t i = 0; i < count; ++i) angles.put(i, welkin_grid_angles_of(&sky, bearings.get(i)));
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
void mixture_pdfs(SkyRef ref, size_t count, int parts, welkin_in3 directions, size_t at, Block& block,
                  float* pdfs) {
  normalise(ref, directions, at, count, block.direction);
  if (parts == WELKIN_SUN) return sun_alone_pdfs<Sided>(ref, count, block, pdfs);
  prefetch_next(directions.x + at);
  locate<Type, false>(ref, count, block);
  prefetch_next(directions.y + at);
  fetch_corners(ref, count, block);
  prefetch_next(directions.z + at);
  densities<Sided, false>(ref, count, block, pdfs);
  prefetch_next(pdfs);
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
    Block block;
    each_block(first, end, [&](size_t at, size_t count) {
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
          for (size_t i = 0; i < count; ++i) block.sun_share[i] = 1.0F;
          clear_directions(count, block);
        } else {
          draw_from_sky<kType, kSided>(ref, count, batch.parts, batch.u1 + at, batch.u2 + at, block);
        }
        mix_in_sun<kSided>(ref, count, batch.u1 + at, batch.u2 + at, block, out);
        mixture_pdfs<kType, kSided>(ref, count, batch.parts, directions, 0, block, batch.pdfs + at);
        if (batch.colours.x)
          radiance_of_block(ref, count, block.direction, batch.parts, Colour::kRgb, from(batch.colours, at));
      });
}

void pdf(SkyRef ref, size_t first, size_t end, const PdfBatch& batch) {
  each_surface_block(ref, first, end, batch.normals,
                     [&](auto type, auto sided, size_t at, size_t count, Block& block) {
                       constexpr bool kSided = decltype(sided)::value;
                       // Without normals every block has the first one's mixture.
                       if (batch.parts != WELKIN_SUN && (kSided || at == first))
                         weigh_patches<kSided, false>(ref, count, batch.parts, nullptr, nullptr, block);
                       mixture_pdfs<decltype(type)::value, kSided>(ref, count, batch.parts, batch.directions,
                                                                   at, block, batch.pdfs + at);
                     });
}

}  // namespace welkin::core::WELKIN_ISA
