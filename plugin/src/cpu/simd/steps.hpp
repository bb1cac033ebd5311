// Runs a list of the kernels' steps (kernels/steps.h) on a block of directions, with a loop for each step.
//
// A step's name stands for an array of its results, and reads the element that the loop has reached. So the
// same expressions serve one direction and a block. LOCATE and SHADE become vector loops. FETCH stays scalar,
// because one wide load of a texel's neighbouring floats beats a gather for each of them.
#pragma once

#include "cpu/simd/block.hpp"

namespace welkin::core::WELKIN_ISA {

// A block of structs of 32-bit members, stored as a plane for each member.
template <class Struct>
struct alignas(64) StructBlock {
  static constexpr size_t kMembers = sizeof(Struct) / 4;
  struct Members {
    float value[kMembers];
  };
  float planes[kMembers][kBlock];

  WELKIN_IN_LOOP void put(size_t i, const Struct& item) {
    const auto members = __builtin_bit_cast(Members, item);
    WELKIN_UNROLL
    for (size_t k = 0; k < kMembers; ++k) planes[k][i] = members.value[k];
  }
  [[nodiscard]] WELKIN_IN_LOOP Struct get(size_t i) const {
    Members members;
    WELKIN_UNROLL
    for (size_t k = 0; k < kMembers; ++k) members.value[k] = planes[k][i];
    return __builtin_bit_cast(Struct, members);
  }
};

// Turns into what `read` gives at the moment that it is used.
template <class Read>
struct Current {
  Read read;
  WELKIN_IN_LOOP operator decltype(read())() const { return read(); }
};

// The same for a FETCH's result, which steps use by its address.
template <class Struct>
struct CurrentFetch {
  Struct* block;
  const size_t& i;
  WELKIN_IN_LOOP Struct* operator&() const { return block + i; }
};

// The caller's arrays that are to be prefetched, one after each step.
struct Ahead {
  const float* arrays[4]{};
  size_t next = 0;

  WELKIN_IN_LOOP void prefetch() {
    if (next < 4 && arrays[next]) prefetch_next(arrays[next++]);
  }
};

}  // namespace welkin::core::WELKIN_ISA

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
// Declares an input of the steps, as an expression in the index `i`.
#define WELKIN_EACH(name, expression)         \
  [[maybe_unused]] const Current name {       \
    [&] WELKIN_IN_LOOP { return expression; } \
  }

#define WELKIN_LOCATE_ALL(type, name, expression)              \
  StructBlock<type> name##_block;                              \
  WELKIN_INDEPENDENT                                           \
  for (i = 0; i < count; ++i) name##_block.put(i, expression); \
  ahead.prefetch();                                            \
  WELKIN_EACH(name, name##_block.get(i));

#define WELKIN_FETCH_ALL(type, name, ...)         \
  alignas(64) type name##_block[kBlock];          \
  const CurrentFetch<type> name{name##_block, i}; \
  __VA_OPT__(WELKIN_FETCH_LOOP(__VA_ARGS__))
#define WELKIN_FETCH_LOOP(statement) \
  _Pragma("GCC unroll 4")            \
  for (i = 0; i < count; ++i) {      \
    WELKIN_NO_GATHERS;               \
    statement;                       \
  }                                  \
  ahead.prefetch();

#define WELKIN_SHADE_ALL(expression) \
  WELKIN_INDEPENDENT                 \
  for (i = 0; i < count; ++i) keep(expression);
// NOLINTEND(bugprone-macro-parentheses)

// Needs, besides the list's inputs: the index `i`, the `count`, an Ahead named `ahead`, and `keep`, which
// takes the result for element i.
#define WELKIN_RUN_STEPS(steps)                                  \
  {                                                              \
    steps(WELKIN_LOCATE_ALL, WELKIN_FETCH_ALL, WELKIN_SHADE_ALL) \
  }

// The kernels' `sky` and `tables`, and the index. A local copy of the sky is known not to change, so that its
// loads leave the loops.
#define WELKIN_STEP_SCOPE(ref)                               \
  Sky local_sky = *(ref).sky;                                \
  [[maybe_unused]] const Sky* const sky = &local_sky;        \
  [[maybe_unused]] const float* const tables = (ref).tables; \
  size_t i = 0
