// The types that C++ and CUDA share. cpp.h or cuda.h has defined WELKIN_FN, WELKIN_LIBRARY and WELKIN_LANES.
#ifndef WELKIN_COMPAT_CPP_TYPES_H
#define WELKIN_COMPAT_CPP_TYPES_H

#define WELKIN_SKY_SPACE
#define WELKIN_GLOBAL
#define WELKIN_ALIGN(bytes) alignas(bytes)
#define WELKIN_STATIC_ASSERT(condition) static_assert(condition, #condition)

// OpenCL's own type for a host that has included its headers first, and otherwise one of the same layout.
#if defined(__CL_PLATFORM_H) && !defined(__CUDACC__)
typedef cl_float8 welkin_float8;
#else
struct alignas(32) welkin_float8 {
  float s[8];
};
#endif
WELKIN_FN float welkin_band(const welkin_float8* bands, int i) { return bands->s[i]; }

struct welkin_vec3 {
  float x, y, z;
};
WELKIN_FN welkin_vec3 welkin_v3(float x, float y, float z) { return {x, y, z}; }
WELKIN_FN welkin_vec3 operator+(welkin_vec3 a, welkin_vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
WELKIN_FN welkin_vec3 operator-(welkin_vec3 a, welkin_vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
WELKIN_FN welkin_vec3 operator*(welkin_vec3 a, welkin_vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
WELKIN_FN welkin_vec3 operator*(welkin_vec3 a, float b) { return {a.x * b, a.y * b, a.z * b}; }

#if WELKIN_LANES > 1
typedef float welkin_lanes __attribute__((vector_size(4 * WELKIN_LANES)));
typedef float welkin_quad __attribute__((vector_size(16)));
#define WELKIN_LANE(lanes, i) ((lanes)[i])
#else
typedef float welkin_lanes;
#define WELKIN_LANE(lanes, i) (lanes)
struct welkin_quad {
  float x, y, z, w;
};
WELKIN_FN welkin_quad operator+(welkin_quad a, welkin_quad b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}
WELKIN_FN welkin_quad operator*(welkin_quad a, welkin_quad b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w};
}
WELKIN_FN welkin_quad operator*(welkin_quad a, float b) { return a * welkin_quad{b, b, b, b}; }
WELKIN_FN welkin_quad operator-(welkin_quad a, welkin_quad b) { return a + b * -1.0f; }
#endif
WELKIN_FN welkin_lanes welkin_all_lanes(float x) { return x - welkin_lanes{}; }
WELKIN_FN void welkin_store_quad(float* at, welkin_quad quad) {
  WELKIN_LIBRARY(memcpy)(at, &quad, sizeof quad);
}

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

#endif
