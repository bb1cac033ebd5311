// C++17 on a CPU; see ../compat.h.
#ifndef WELKIN_COMPAT_CPP_H
#define WELKIN_COMPAT_CPP_H

#if defined(__GNUC__)
#define WELKIN_INLINE static inline __attribute__((always_inline))
#define WELKIN_LIBRARY(name) __builtin_##name
#else
#include <math.h>
#include <string.h>
#define WELKIN_INLINE static __forceinline
#define WELKIN_LIBRARY(name) name
#endif
#ifndef WELKIN_FN
#define WELKIN_FN WELKIN_INLINE
#endif

#if defined(__clang__)
#define WELKIN_UNROLL _Pragma("unroll")
#define WELKIN_EACH_LANE
#elif defined(__GNUC__)
#define WELKIN_UNROLL _Pragma("GCC unroll 32")
// Unrolled too early, a loop over lanes is not turned back into one instruction.
#define WELKIN_EACH_LANE _Pragma("GCC unroll 0")
#else
#define WELKIN_UNROLL
#define WELKIN_EACH_LANE
#endif

#ifndef WELKIN_COLUMNS_PER_ITEM
#define WELKIN_COLUMNS_PER_ITEM 32
#endif
#if defined(__GNUC__) && defined(__AVX__)
#define WELKIN_LANES 8
#elif defined(__GNUC__) && (defined(__SSE__) || defined(__ARM_NEON))
#define WELKIN_LANES 4
#else
#define WELKIN_LANES 1
#endif

#include "cpp_tables.h"

WELKIN_FN float welkin_abs(float x) { return WELKIN_LIBRARY(fabsf)(x); }
// As in OpenCL, a NaN first argument gives the second.
WELKIN_FN float welkin_min(float a, float b) { return a < b ? a : b; }
WELKIN_FN float welkin_max(float a, float b) { return a > b ? a : b; }
WELKIN_FN float welkin_floor(float x) { return WELKIN_LIBRARY(floorf)(x); }
WELKIN_FN float welkin_sqrt(float x) { return WELKIN_LIBRARY(sqrtf)(x); }
WELKIN_FN float welkin_rsqrt(float x) { return 1.0f / welkin_sqrt(x); }
WELKIN_FN float welkin_div(float a, float b) { return a / b; }

#endif
