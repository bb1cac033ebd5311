// OpenCL C 1.2; see ../compat.h.
#ifndef WELKIN_COMPAT_OPENCL_H
#define WELKIN_COMPAT_OPENCL_H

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

// ---- Types ----

typedef float8 welkin_float8;
typedef float3 welkin_vec3;
typedef float4 welkin_quad;

// A work item takes all eight bands, or one where the program says so.
#ifndef WELKIN_LANES
#define WELKIN_LANES 8
#endif
#if WELKIN_LANES == 8
typedef float8 welkin_lanes;
#else
typedef float welkin_lanes;
#endif
#define WELKIN_LANE(lanes, i) (((float*)&(lanes))[i])
#define WELKIN_EACH_LANE _Pragma("unroll")
#define WELKIN_COLUMNS_PER_ITEM 1

WELKIN_FN welkin_vec3 welkin_v3(float x, float y, float z) { return (float3)(x, y, z); }
WELKIN_FN welkin_lanes welkin_all_lanes(float x) { return (welkin_lanes)(x); }
WELKIN_FN void welkin_store_quad(float* at, welkin_quad quad) { vstore4(quad, 0, at); }
WELKIN_FN float welkin_band(const WELKIN_SKY_SPACE welkin_float8* bands, int i) {
  return ((const WELKIN_SKY_SPACE float*)bands)[i];
}

// ---- Arithmetic ----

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

// ---- Tables; cpp_tables.h says what each function reads ----

typedef const __global float* welkin_tables_ref;
typedef __global float* welkin_buffer_ref;

WELKIN_FN float welkin_read(welkin_tables_ref tables, int at) { return tables[at]; }
WELKIN_FN welkin_quad welkin_read_quad(welkin_tables_ref tables, int at) {
  return *(const __global float4*)(tables + at);
}
WELKIN_FN float welkin_read_among_quads(welkin_tables_ref tables, int at, int i) {
  const float4 quad = welkin_read_quad(tables + at, i & ~3);
  return (i & 2) ? ((i & 1) ? quad.w : quad.z) : ((i & 1) ? quad.y : quad.x);
}
WELKIN_FN welkin_quad welkin_read_any_quad(welkin_tables_ref tables, int at) {
  return vload4(0, tables + at);
}
WELKIN_FN welkin_quad welkin_read_triple(welkin_tables_ref tables, int at) {
  return (float4)(vload3(0, tables + at), 0.0f);
}
WELKIN_FN void welkin_read_pair(welkin_tables_ref tables, int at, float* pair) {
  pair[0] = tables[at];
  pair[1] = tables[at + 1];
}

WELKIN_FN void welkin_write(welkin_buffer_ref buffer, int at, float value) { buffer[at] = value; }
#if WELKIN_LANES == 8
WELKIN_FN welkin_lanes welkin_read_lanes(welkin_tables_ref tables, int at) { return vload8(0, tables + at); }
WELKIN_FN void welkin_write_lanes(welkin_buffer_ref buffer, int at, welkin_lanes lanes) {
  vstore8(lanes, 0, buffer + at);
}
#else
#define welkin_read_lanes welkin_read
#define welkin_write_lanes welkin_write
#endif

#endif
