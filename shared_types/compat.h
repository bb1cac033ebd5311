// Picks the header of the language that is compiling. All else in shared_types/ and kernels/ is written in
// the common subset of OpenCL C 1.2, C++ and CUDA, on what each of those headers defines:
//
// - qualifiers: WELKIN_FN, WELKIN_SKY_SPACE, WELKIN_GLOBAL, WELKIN_ALIGN and WELKIN_UNROLL
// - types: welkin_vec3, welkin_float8, welkin_quad (four floats) and welkin_lanes (see kernels/lanes.h)
// - arithmetic: welkin_abs, min, max, floor, sqrt, rsqrt and div, and a float's bits
// - tables: welkin_tables_ref and welkin_read*; welkin_buffer_ref and welkin_write*
//
// A kernel reaches a table only through those last functions, with an offset in floats.
//
// A host may define, before including any of it:
//   WELKIN_TYPE_PREFIX  prepended to the shared type names: `Wk` turns `Sky` into `WkSky`
//   WELKIN_FN           the qualifiers of every function
//   WELKIN_SKY_SPACE    OpenCL only: the address space of the Sky (default __global)
#ifndef WELKIN_COMPAT_H
#define WELKIN_COMPAT_H

#if defined(__OPENCL_VERSION__) || defined(__OPENCL_C_VERSION__)
#include "compat/opencl.h"
#elif defined(__CUDACC__)
#include "compat/cuda.h"
#else
#include "compat/cpp.h"
#endif

#define WELKIN_PASTE_TOKENS(a, b) a##b
#define WELKIN_PASTE(a, b) WELKIN_PASTE_TOKENS(a, b)
#ifdef WELKIN_TYPE_PREFIX
#define WELKIN_TYPE(name) WELKIN_PASTE(WELKIN_TYPE_PREFIX, name)
#else
#define WELKIN_TYPE(name) name
#endif

#endif
