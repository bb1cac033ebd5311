// Batches of welkin_sample and welkin_pdf.
//
// Their straight runs are the kernels' lists of steps. What joins those is staged by hand, because it
// branches for each sample: between the discs and the dome, and over the discs. Here the dome's samples are
// packed together, and each disc is a pass over the block. That is over ten times as fast as a loop over
// welkin_sample.
#include "kernels/sampling/sampling.h"

#include "cpu/simd/cells.hpp"
#include "cpu/simd/steps.hpp"

namespace welkin::core::WELKIN_ISA {
namespace {

struct alignas(64) Block {
  VectorBlock normal, sky_normal;
  float least_weight[kBlock], disc_light[kBlock];
  StructBlock<welkin_mixture> mixtures;
  CellBlock cells;
  UnitBlock direction;
};

template <bool Sided>
WELKIN_INLINE welkin_surface surface_at(const Block& block, size_t i) {
  if constexpr (Sided) return {get(block.normal, i), get(block.sky_normal, i), block.least_weight[i], true};
  return {welkin_zero3(), welkin_zero3(), 1.0F, false};
}

// Calls body(mapping) with the sky's mapping as a constant, so that the kernels' branches on it fold away.
template <class Body>
WELKIN_INLINE void with_mapping(SkyRef ref, Body body) {
  if (ref.sky->grid.mapping == WELKIN_MAPPING_LATLONG)
    return body.template operator()<WELKIN_MAPPING_LATLONG>();
  body.template operator()<WELKIN_MAPPING_HORIZON>();
}

// ---- Surfaces and their mixtures ----

WELKIN_LOOPS void face_surfaces(SkyRef ref, size_t count, welkin_in3 normals, size_t at, Block& block) {
  const Sky sky = *ref.sky;
  VectorBlock spare;
  const welkin_in3 planes = planes_at(normals, at, count, spare);
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) {
    const welkin_surface surface = welkin_surface_facing(&sky, get(planes, i));
    put(block.normal, i, surface.normal);
    put(block.sky_normal, i, surface.sky_normal);
    block.least_weight[i] = surface.least_weight;
  }
}

template <bool Sided>
WELKIN_LOOPS void weigh_discs(SkyRef ref, size_t count, int parts, Block& block) {
  __builtin_memset(block.disc_light, 0, sizeof block.disc_light);
  for (int d = 0; d < ref.sky->disc_count; ++d) {
    if (!(parts & welkin_disc_part(d))) continue;
    const SkyDisc disc = ref.sky->discs[d];
    for (size_t i = 0; i < count; ++i)
      block.disc_light[i] += welkin_disc_light(&disc, surface_at<Sided>(block, i));
  }
}

WELKIN_LOOPS void mix_without_dome(SkyRef ref, size_t count, Block& block) {
  const Sky sky = *ref.sky;
  for (size_t i = 0; i < count; ++i)
    block.mixtures.put(i, welkin_mixture_of(&sky, block.disc_light[i], 1.0F, 0.0F));
}

// With `Draw` it also picks each sample's patch, which needs the same sums.
template <bool Sided, bool Draw>
WELKIN_LOOPS void mix_with_dome(SkyRef ref, size_t count, const float* u1, const float* u2, Block& block) {
  Sky sky = *ref.sky;
  // A local copy is known not to change, so that its loads leave the loop.
  float patches[WELKIN_PATCH_FLOATS];
  __builtin_memcpy(patches, ref.tables + sky.grid.patches_at, sizeof patches);
  sky.grid.patches_at = 0;
  // Without normals, all have the same.
  const float first_light = block.disc_light[0];
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) {
    welkin_patch_sums sums;
    welkin_sum_patches(&sky, patches, surface_at<Sided>(block, i), &sums);
    const welkin_mixture mixture =
        welkin_mixture_of(&sky, Sided ? block.disc_light[i] : first_light, sums.total, 1.0F);
    block.mixtures.put(i, mixture);
    if constexpr (Draw) {
      block.cells.put(i, welkin_sample_patch(&sums, welkin_dome_number(mixture, welkin_unit_interval(u1[i])),
                                             welkin_unit_interval(u2[i])));
    }
  }
}

// ---- Drawing ----

// Under a bright disc most samples are the disc's, and need no cell. This moves the others to the front,
// notes where each was, and returns their number.
WELKIN_LOOPS size_t pack_dome_samples(size_t count, const float* u1, Block& block, int* places) {
  alignas(64) int in_dome[kBlock];
  for (size_t i = 0; i < count; ++i)
    in_dome[i] = welkin_unit_interval(u1[i]) < block.mixtures.get(i).disc_share ? 0 : 1;
  size_t packed = 0;
  _Pragma("GCC unroll 4")
  for (size_t i = 0; i < count; ++i) {
    places[packed] = static_cast<int>(i);
    packed += static_cast<size_t>(in_dome[i]);
  }
  for (size_t i = 0; i < packed; ++i) {
    WELKIN_NO_GATHERS;
    block.cells.put(i, block.cells.get(static_cast<size_t>(places[i])));
  }
  // Whole vectors are quicker than a remainder.
  for (size_t i = packed; i % kWidestVector != 0; ++i) block.cells.put(i, {});
  return packed;
}

WELKIN_INLINE void point_upwards(size_t count, Block& block) {
  for (size_t i = 0; i < count; ++i) put(block.direction, i, {0, 0, 1});
}

// From the back, because no sample's place is before its packed one.
WELKIN_LOOPS void unpack_directions(size_t packed, const int* places, Block& block) {
  for (size_t i = packed; i-- > 0;)
    put(block.direction, static_cast<size_t>(places[i]), get(block.direction, i));
}

template <int Mapping>
WELKIN_LOOPS void directions_in_cells(SkyRef ref, size_t count, Ahead ahead, Block& block) {
  WELKIN_STEP_SCOPE(ref);
  local_sky.grid.mapping = Mapping;
  WELKIN_EACH(cell, block.cells.get(i));
  const auto keep = [&](welkin_vec3 direction) WELKIN_IN_LOOP { put(block.direction, i, direction); };
  WELKIN_RUN_STEPS(WELKIN_DIRECTION_IN_CELL)
}

// Fills block.direction wherever the sample is the dome's.
void draw_from_dome(SkyRef ref, size_t count, const float* u1, const float* u2, Block& block) {
  const auto refine = [&](size_t samples) {
    prefetch_next(u1);
    pick_cells(ref, samples, block.cells);
    with_mapping(ref, [&]<int Mapping> { directions_in_cells<Mapping>(ref, samples, {{u2}}, block); });
  };
  // Packing pays from about this much light in the discs, which a few of the surfaces tell well enough.
  float disc_light = 0;
  for (size_t i = 0; i < count; i += kBlock / 8) disc_light = welkin_max(disc_light, block.disc_light[i]);
  if (disc_light < 0.25F * ref.sky->grid.power) return refine(count);
  alignas(64) int places[kBlock];
  const size_t packed = pack_dome_samples(count, u1, block, places);
  point_upwards(count, block);
  refine((packed + kWidestVector - 1) / kWidestVector * kWidestVector);
  unpack_directions(packed, places, block);
}

// Replaces block.direction wherever the sample is a disc's, and hands all out on the surface's side.
template <bool Sided>
WELKIN_LOOPS void draw_from_discs(SkyRef ref, size_t count, int parts, const float* u1, const float* u2,
                                  Block& block, welkin_out3 directions) {
  alignas(64) float start[kBlock] = {};
  for (int d = 0; d < ref.sky->disc_count; ++d) {
    const SkyDisc disc = ref.sky->discs[d];
    if (!(parts & welkin_disc_part(d)) || disc.illuminance <= 0) continue;
    WELKIN_INDEPENDENT
    for (size_t i = 0; i < count; ++i) {
      const welkin_mixture mixture = block.mixtures.get(i);
      const float share = welkin_disc_share(&disc, surface_at<Sided>(block, i), mixture);
      put(block.direction, i,
          welkin_offer_to_disc(&disc, mixture, start[i], share, welkin_unit_interval(u1[i]),
                               welkin_unit_interval(u2[i]), get(block.direction, i)));
      start[i] += share;
    }
  }
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i)
    put(directions, i, welkin_to_front(surface_at<Sided>(block, i), get(block.direction, i)));
}

// ---- Densities ----

template <int Mapping, bool Sided>
WELKIN_LOOPS void dome_densities(SkyRef ref, size_t count, const Block& block, const VectorBlock& units,
                                 Ahead ahead, float* densities) {
  WELKIN_STEP_SCOPE(ref);
  local_sky.grid.mapping = Mapping;
  WELKIN_EACH(direction, get(units, i));
  WELKIN_EACH(surface, surface_at<Sided>(block, i));
  const auto keep = [&](float density) WELKIN_IN_LOOP {
    densities[i] = block.direction.masked(i, block.mixtures.get(i).dome_scale * density);
  };
  WELKIN_RUN_STEPS(WELKIN_DOME_DENSITY)
}

template <bool Sided>
WELKIN_LOOPS void add_disc_densities(const SkyDisc disc, size_t count, const Block& block,
                                     const VectorBlock& units, float* densities) {
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) {
    const float share = welkin_disc_share(&disc, surface_at<Sided>(block, i), block.mixtures.get(i));
    densities[i] += welkin_disc_density(&disc, share, get(units, i));
  }
}

// welkin_drawn_density.
template <bool Sided>
void drawn_densities(SkyRef ref, size_t count, int parts, const Block& block, const UnitBlock& units,
                     Ahead ahead, float* densities) {
  if (parts & WELKIN_SKY) {
    with_mapping(ref, [&]<int Mapping> {
      dome_densities<Mapping, Sided>(ref, count, block, units, ahead, densities);
    });
  } else {
    __builtin_memset(densities, 0, count * sizeof(float));
  }
  for (int d = 0; d < ref.sky->disc_count; ++d) {
    if (sees_disc(ref, d, parts, count, units))
      add_disc_densities<Sided>(ref.sky->discs[d], count, block, units, densities);
  }
}

WELKIN_LOOPS void add_mirrored(SkyRef ref, size_t count, int parts, const Block& block, float* pdfs) {
  UnitBlock mirrored;
  const SkyDisc first = ref.sky->discs[0];
  unsigned inside = 0;
  for (size_t i = 0; i < count; ++i) {
    const welkin_vec3 direction = welkin_mirrored(surface_at<true>(block, i), get(block.direction, i));
    put(mirrored, i, direction);
    inside |= welkin_in_disc(&first, direction) ? ~0U : 0U;
  }
  mirrored.in_first_disc = inside != 0;
  alignas(64) float densities[kBlock];
  drawn_densities<true>(ref, count, parts, block, mirrored, {}, densities);
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i)
    pdfs[i] = welkin_sided_pdf(surface_at<true>(block, i), get(block.direction, i), pdfs[i], densities[i]);
}

// welkin_mixture_pdf. It leaves the unit directions in the block.
template <bool Sided>
void mixture_pdfs(SkyRef ref, size_t count, int parts, welkin_in3 directions, size_t at, Block& block,
                  float* pdfs) {
  normalise(ref, directions, at, count, block.direction);
  const welkin_in3 planes = from(directions, at);
  const Ahead ahead =
      stride_of(directions) == 1 ? Ahead{{planes.x, planes.y, planes.z, pdfs}} : Ahead{{pdfs}};
  drawn_densities<Sided>(ref, count, parts, block, block.direction, ahead, pdfs);
  if constexpr (Sided) add_mirrored(ref, count, parts, block, pdfs);
}

template <bool Sided>
void sample_blocks(SkyRef ref, size_t first, size_t end, const SampleBatch& batch) {
  Block block;
  each_block(first, end, [&](size_t at, size_t count) {
    if constexpr (Sided) face_surfaces(ref, count, batch.normals, at, block);
    if (Sided || at == first) weigh_discs<Sided>(ref, count, batch.parts, block);
    const float *u1 = batch.u1 + at, *u2 = batch.u2 + at;
    if (batch.parts & WELKIN_SKY) {
      mix_with_dome<Sided, true>(ref, count, u1, u2, block);
      draw_from_dome(ref, count, u1, u2, block);
    } else {
      mix_without_dome(ref, count, block);
      point_upwards(count, block);
    }
    const welkin_out3 out = from(batch.directions, at);
    draw_from_discs<Sided>(ref, count, batch.parts, u1, u2, block, out);
    mixture_pdfs<Sided>(ref, count, batch.parts, {out.x, out.y, out.z}, 0, block, batch.pdfs + at);
    if (batch.colours.x)
      radiance_of_block(ref, count, block.direction, batch.parts, Colour::kRgb, from(batch.colours, at));
  });
}

template <bool Sided>
void pdf_blocks(SkyRef ref, size_t first, size_t end, const PdfBatch& batch) {
  Block block;
  each_block(first, end, [&](size_t at, size_t count) {
    if constexpr (Sided) face_surfaces(ref, count, batch.normals, at, block);
    // Without normals every block has the first one's mixtures.
    if (Sided || at == first) {
      weigh_discs<Sided>(ref, count, batch.parts, block);
      (batch.parts & WELKIN_SKY) ? mix_with_dome<Sided, false>(ref, count, nullptr, nullptr, block)
                                 : mix_without_dome(ref, count, block);
    }
    mixture_pdfs<Sided>(ref, count, batch.parts, batch.directions, at, block, batch.pdfs + at);
  });
}

}  // namespace

void sample(SkyRef ref, size_t first, size_t end, const SampleBatch& batch) {
  (batch.normals.x ? sample_blocks<true> : sample_blocks<false>)(ref, first, end, batch);
}

void pdf(SkyRef ref, size_t first, size_t end, const PdfBatch& batch) {
  (batch.normals.x ? pdf_blocks<true> : pdf_blocks<false>)(ref, first, end, batch);
}

}  // namespace welkin::core::WELKIN_ISA
