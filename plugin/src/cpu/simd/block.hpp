// What the vectorised loops share.
//
// Work goes block by block through several short loops: a long one would not fit the processor's window, and
// its gathers would wait on each other. Nothing in this folder may call a standard-library function that is
// not inlined, because the linker could pick that copy, with its newer instructions, for the whole library.
#pragma once

#include "cpu/loops.hpp"
#include "kernels/radiance.h"

#ifdef __clang__
#define WELKIN_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define WELKIN_INDEPENDENT _Pragma("GCC ivdep")
#endif
// In a loop's body: keep it one element at a time, where wide loads of neighbouring floats beat gathers.
#define WELKIN_NO_GATHERS __asm__ volatile("")
// On a lambda that a loop calls: Clang forgets that the loop is independent in what it inlines late.
#define WELKIN_IN_LOOP __attribute__((always_inline))
// On a function of loops over a block, so that it has the registers to itself.
#define WELKIN_LOOPS static __attribute__((noinline))

namespace welkin::core::WELKIN_ISA {

inline constexpr size_t kBlock = 256, kWidestVector = 16;

template <class Body>
static void each_block(size_t first, size_t end, Body body) {
  for (; first < end; first += kBlock) body(first, end - first < kBlock ? end - first : kBlock);
}

template <class Planes>
WELKIN_INLINE Planes from(Planes planes, size_t first) {
  return {planes.x + first, planes.y + first, planes.z + first};
}

template <class Planes>
WELKIN_INLINE welkin_vec3 get(const Planes& planes, size_t i) {
  return {planes.x[i], planes.y[i], planes.z[i]};
}

template <class Planes>
WELKIN_INLINE void put(Planes& planes, size_t i, welkin_vec3 v) {
  planes.x[i] = v.x;
  planes.y[i] = v.y;
  planes.z[i] = v.z;
}

struct alignas(64) VectorBlock {
  float x[kBlock], y[kBlock], z[kBlock];

  [[nodiscard]] welkin_in3 in() const { return {x, y, z}; }
  [[nodiscard]] welkin_out3 out() { return {x, y, z}; }
};

// A block of a caller's vectors as planes, which are in `spare` if they were triples.
WELKIN_INLINE welkin_in3 planes_at(welkin_in3 vectors, size_t first, size_t count, VectorBlock& spare) {
  if (stride_of(vectors) == 1) return from(vectors, first);
  const float* triples = vectors.x + 3 * first;
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) put(spare, i, {triples[3 * i], triples[3 * i + 1], triples[3 * i + 2]});
  return spare.in();
}

// Asks for a caller's array one block ahead. The processor's own prefetcher loses the thread while a block is
// worked on, and it has room for no more than about this many requests at a time.
WELKIN_INLINE void prefetch_next(const float* block) {
  // As an integer, since the last block's next lies beyond the array.
  const auto next = reinterpret_cast<uintptr_t>(block) + sizeof(float) * kBlock;
  WELKIN_UNROLL
  for (size_t i = 0; i < sizeof(float) * kBlock; i += 64)
    __builtin_prefetch(reinterpret_cast<void*>(next + i), 0, 2);  // NOLINT(performance-no-int-to-ptr)
}

// Unit directions, zero where the caller's was garbage, and from the last of them to the end of its vector.
struct UnitBlock : VectorBlock {
  unsigned valid[kBlock];  // all bits, or none
  bool in_first_disc;      // whether any is, which in most blocks none is

  [[nodiscard]] float masked(size_t i, float value) const {
    return welkin_from_bits(welkin_bits(value) & valid[i]);
  }
  [[nodiscard]] welkin_vec3 masked(size_t i, welkin_vec3 v) const {
    return {masked(i, v.x), masked(i, v.y), masked(i, v.z)};
  }
};

void normalise(SkyRef ref, welkin_in3 directions, size_t first, size_t count, UnitBlock& units);
// Whether any of the directions lies in a disc that is lit and is among the parts.
bool sees_disc(SkyRef ref, int disc, int parts, size_t count, const UnitBlock& units);
void radiance_of_block(SkyRef ref, size_t count, const UnitBlock& units, int parts, Colour colour,
                       welkin_out3 colours);
void radiance(SkyRef ref, size_t first, size_t end, const RadianceBatch& batch);
void spectral(SkyRef ref, size_t first, size_t end, const SpectralBatch& batch);
void sample(SkyRef ref, size_t first, size_t end, const SampleBatch& batch);
void pdf(SkyRef ref, size_t first, size_t end, const PdfBatch& batch);
void aerial(SkyRef ref, size_t first, size_t end, const AerialBatch& batch);
extern const BuildStage kBuildStages[];
void draw_linear(SkyRef ref, const SkyView& view, Rows rows, float* pixels);
void draw_display(SkyRef ref, const SkyView& view, Rows rows, uint32_t* pixels);
void encode_display(int width, Rows rows, const float* linear, uint32_t* pixels);

}  // namespace welkin::core::WELKIN_ISA
