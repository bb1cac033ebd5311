// The only file that knows which language is compiling. Everything else in shared_types/ and kernels/ is
// written in the common subset of OpenCL C 1.2 and C++, on the qualifiers and primitives defined here.
//
// A host may define, before including any of it:
//   WELKIN_TYPE_PREFIX  prepended to the shared type names: `Wk` turns `Sky` into `WkSky`
//   WELKIN_FN           the qualifiers of every function
//   WELKIN_SKY_SPACE    OpenCL only: the address space of the Sky (default __global)
#ifndef WELKIN_COMPAT_H
#define WELKIN_COMPAT_H

#define WELKIN_PASTE_TOKENS(a, b) a##b
#define WELKIN_PASTE(a, b) WELKIN_PASTE_TOKENS(a, b)
#ifdef WELKIN_TYPE_PREFIX
#define WELKIN_TYPE(name) WELKIN_PASTE(WELKIN_TYPE_PREFIX, name)
#else
#define WELKIN_TYPE(name) name
#endif

#if defined(__OPENCL_VERSION__) || defined(__OPENCL_C_VERSION__)

// Not `static`, on which old compilers fail with an internal error.
#ifndef WELKIN_FN
#define WELKIN_FN inline __attribute__((always_inline))
#endif
#ifndef WELKIN_SKY_SPACE
#define WELKIN_SKY_SPACE __global
#endif
#define WELKIN_GLOBAL __global
#define WELKIN_ALIGN(bytes) __attribute__((aligned(bytes)))
#define WELKIN_STATIC_ASSERT(condition) struct welkin_checked_on_the_host
#define WELKIN_UNROLL _Pragma("unroll")

typedef float8 welkin_float8;
typedef float3 welkin_vec3;

WELKIN_FN welkin_vec3 welkin_v3(float x, float y, float z) { return (float3)(x, y, z); }
WELKIN_FN float welkin_band(const WELKIN_SKY_SPACE welkin_float8* bands, int i) {
  return ((const WELKIN_SKY_SPACE float*)bands)[i];
}
WELKIN_FN unsigned int welkin_bits(float x) { return as_uint(x); }
WELKIN_FN float welkin_from_bits(unsigned int bits) { return as_float(bits); }
WELKIN_FN float welkin_abs(float x) { return fabs(x); }
WELKIN_FN float welkin_min(float a, float b) { return fmin(a, b); }
WELKIN_FN float welkin_max(float a, float b) { return fmax(a, b); }
WELKIN_FN float welkin_floor(float x) { return floor(x); }

// GPUs have these in hardware. On a CPU OpenCL the built-ins are scalar calls, 15 to 50 times slower than
// the polynomials in maths.h.
#if defined(WELKIN_NATIVE_MATHS) || defined(__NV_CL_C_VERSION) || defined(__AMDGCN__)
#define WELKIN_HARDWARE_EXP2 native_exp2
#define WELKIN_HARDWARE_LOG2 native_log2
WELKIN_FN float welkin_sqrt(float x) { return native_sqrt(x); }
WELKIN_FN float welkin_rsqrt(float x) { return native_rsqrt(x); }
WELKIN_FN float welkin_div(float a, float b) { return native_divide(a, b); }
#else
WELKIN_FN float welkin_sqrt(float x) { return sqrt(x); }
WELKIN_FN float welkin_rsqrt(float x) { return 1.0f / sqrt(x); }
WELKIN_FN float welkin_div(float a, float b) { return a / b; }
#endif

// See kernels/lanes.h. A work item takes all eight bands, or one where the program says so.
#ifndef WELKIN_LANES
#define WELKIN_LANES 8
#endif
#if WELKIN_LANES == 8
typedef float8 welkin_lanes;
WELKIN_FN welkin_lanes welkin_load_lanes(const __global float* at) { return vload8(0, at); }
WELKIN_FN void welkin_store_lanes(__global float* at, welkin_lanes lanes) { vstore8(lanes, 0, at); }
#else
typedef float welkin_lanes;
WELKIN_FN welkin_lanes welkin_load_lanes(const __global float* at) { return *at; }
WELKIN_FN void welkin_store_lanes(__global float* at, welkin_lanes lanes) { *at = lanes; }
#endif
WELKIN_FN welkin_lanes welkin_all_lanes(float x) { return (welkin_lanes)(x); }
#define WELKIN_LANE(lanes, i) (((float*)&(lanes))[i])
#define WELKIN_EACH_LANE _Pragma("unroll")
#define WELKIN_COLUMNS_PER_ITEM 1

// Four floats that are read from a table in one load, from an offset that is a multiple of four.
typedef float4 welkin_quad;
#define WELKIN_QUAD(quad, i) (((const float*)&(quad))[i])
WELKIN_FN welkin_quad welkin_load_quad(const __global float* at) { return *(const __global float4*)at; }
WELKIN_FN void welkin_store_quad(float* at, welkin_quad quad) { vstore4(quad, 0, at); }
// Float i from such an offset. With a constant i, four of these become one load.
WELKIN_FN float welkin_among_quads(const __global float* at, int i) {
  const float4 quad = welkin_load_quad(at + (i & ~3));
  return (i & 2) ? ((i & 1) ? quad.w : quad.z) : ((i & 1) ? quad.y : quad.x);
}
// From any offset. A triple's fourth float is of no use.
WELKIN_FN welkin_quad welkin_load_any_quad(const __global float* at) { return vload4(0, at); }
WELKIN_FN welkin_quad welkin_load_triple(const __global float* at) { return (float4)(vload3(0, at), 0.0f); }

#else  // C++

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#include <CL/cl_platform.h>

#if defined(__GNUC__)
#define WELKIN_INLINE static inline __attribute__((always_inline))
#define WELKIN_LIBRARY(name) __builtin_##name
#else
#include <math.h>
#include <string.h>
#define WELKIN_INLINE static __forceinline
#define WELKIN_LIBRARY(name) name
#endif

#if defined(__clang__)
#define WELKIN_UNROLL _Pragma("unroll")
#elif defined(__GNUC__)
#define WELKIN_UNROLL _Pragma("GCC unroll 32")
#else
#define WELKIN_UNROLL
#endif

#ifndef WELKIN_FN
#define WELKIN_FN WELKIN_INLINE
#endif
#define WELKIN_SKY_SPACE
#define WELKIN_GLOBAL
#define WELKIN_ALIGN(bytes) alignas(bytes)
#define WELKIN_STATIC_ASSERT(condition) static_assert(condition, #condition)

typedef cl_float8 welkin_float8;

struct welkin_vec3 {
  float x, y, z;
};

WELKIN_FN welkin_vec3 welkin_v3(float x, float y, float z) { return {x, y, z}; }
WELKIN_FN welkin_vec3 operator+(welkin_vec3 a, welkin_vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
WELKIN_FN welkin_vec3 operator-(welkin_vec3 a, welkin_vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
WELKIN_FN welkin_vec3 operator*(welkin_vec3 a, welkin_vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
WELKIN_FN welkin_vec3 operator*(welkin_vec3 a, float b) { return {a.x * b, a.y * b, a.z * b}; }

WELKIN_FN float welkin_band(const welkin_float8* bands, int i) { return bands->s[i]; }
WELKIN_FN unsigned int welkin_bits(float x) {
  unsigned int bits = 0;
  WELKIN_LIBRARY(memcpy)(&bits, &x, sizeof x);
  return bits;
}
WELKIN_FN float welkin_from_bits(unsigned int bits) {
  float x = 0.0f;
  WELKIN_LIBRARY(memcpy)(&x, &bits, sizeof x);
  return x;
}
WELKIN_FN float welkin_abs(float x) { return WELKIN_LIBRARY(fabsf)(x); }
// As in OpenCL, a NaN first argument gives the second.
WELKIN_FN float welkin_min(float a, float b) { return a < b ? a : b; }
WELKIN_FN float welkin_max(float a, float b) { return a > b ? a : b; }
WELKIN_FN float welkin_floor(float x) { return WELKIN_LIBRARY(floorf)(x); }
WELKIN_FN float welkin_sqrt(float x) { return WELKIN_LIBRARY(sqrtf)(x); }
WELKIN_FN float welkin_rsqrt(float x) { return 1.0f / welkin_sqrt(x); }
WELKIN_FN float welkin_div(float a, float b) { return a / b; }

#if defined(__GNUC__) && (defined(__SSE__) || defined(__ARM_NEON))
#ifdef __AVX__
#define WELKIN_LANES 8
#else
#define WELKIN_LANES 4
#endif
typedef float welkin_lanes __attribute__((vector_size(4 * WELKIN_LANES)));
typedef float welkin_quad __attribute__((vector_size(16)));
#define WELKIN_LANE(lanes, i) ((lanes)[i])
#else
#define WELKIN_LANES 1
typedef float welkin_lanes;
#define WELKIN_LANE(lanes, i) (lanes)
struct welkin_quad {
  float v[4];
  float operator[](int i) const { return v[i]; }
  welkin_quad operator+(welkin_quad b) const {
    return {{v[0] + b[0], v[1] + b[1], v[2] + b[2], v[3] + b[3]}};
  }
  welkin_quad operator*(welkin_quad b) const {
    return {{v[0] * b[0], v[1] * b[1], v[2] * b[2], v[3] * b[3]}};
  }
  welkin_quad operator*(float b) const { return *this * welkin_quad{{b, b, b, b}}; }
  welkin_quad operator-(welkin_quad b) const { return *this + b * -1.0f; }
};
#endif
#define WELKIN_QUAD(quad, i) ((quad)[i])
// Unrolled too early, a loop over lanes is not turned back into one instruction.
#if defined(__GNUC__) && !defined(__clang__)
#define WELKIN_EACH_LANE _Pragma("GCC unroll 0")
#else
#define WELKIN_EACH_LANE
#endif
#ifndef WELKIN_COLUMNS_PER_ITEM
#define WELKIN_COLUMNS_PER_ITEM 32
#endif

WELKIN_FN welkin_lanes welkin_all_lanes(float x) { return x - welkin_lanes{}; }
WELKIN_FN welkin_lanes welkin_load_lanes(const float* at) {
  welkin_lanes lanes;
  WELKIN_LIBRARY(memcpy)(&lanes, at, sizeof lanes);
  return lanes;
}
WELKIN_FN void welkin_store_lanes(float* at, welkin_lanes lanes) {
  WELKIN_LIBRARY(memcpy)(at, &lanes, sizeof lanes);
}
WELKIN_FN welkin_quad welkin_load_quad(const float* at) {
  welkin_quad quad;
  WELKIN_LIBRARY(memcpy)(&quad, at, sizeof quad);
  return quad;
}
WELKIN_FN void welkin_store_quad(float* at, welkin_quad quad) {
  WELKIN_LIBRARY(memcpy)(at, &quad, sizeof quad);
}
WELKIN_FN float welkin_among_quads(const float* at, int i) { return at[i]; }
WELKIN_FN welkin_quad welkin_load_any_quad(const float* at) { return welkin_load_quad(at); }
WELKIN_FN welkin_quad welkin_load_triple(const float* at) { return welkin_load_quad(at); }

#endif
#endif
