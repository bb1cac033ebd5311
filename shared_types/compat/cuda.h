// CUDA C++, with every function on both the host and the device; see ../compat.h.
#ifndef WELKIN_COMPAT_CUDA_H
#define WELKIN_COMPAT_CUDA_H

#ifndef WELKIN_FN
#define WELKIN_FN __host__ __device__ __forceinline__
#endif
#define WELKIN_LIBRARY(name) name
#define WELKIN_COLUMNS_PER_ITEM 1
#define WELKIN_LANES 1
#define WELKIN_EACH_LANE

#include "cpp_tables.h"

WELKIN_FN float welkin_abs(float x) { return fabsf(x); }
WELKIN_FN float welkin_min(float a, float b) { return fminf(a, b); }
WELKIN_FN float welkin_max(float a, float b) { return fmaxf(a, b); }
WELKIN_FN float welkin_floor(float x) { return floorf(x); }
WELKIN_FN float welkin_sqrt(float x) { return sqrtf(x); }

#ifdef __CUDA_ARCH__
#define WELKIN_UNROLL _Pragma("unroll")
#define WELKIN_HARDWARE_EXP2 exp2f
#define WELKIN_HARDWARE_LOG2 __log2f
WELKIN_FN float welkin_rsqrt(float x) { return rsqrtf(x); }
WELKIN_FN float welkin_div(float a, float b) { return __fdividef(a, b); }
#else
#define WELKIN_UNROLL
WELKIN_FN float welkin_rsqrt(float x) { return 1.0f / sqrtf(x); }
WELKIN_FN float welkin_div(float a, float b) { return a / b; }
#endif

#endif
