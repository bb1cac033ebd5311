// Batch calls. A buffer of vectors is three planes of `count` floats.
#include "../welkin_light.h"

typedef const __global float* restrict welkin_input;
typedef __global float* restrict welkin_output;

WELKIN_FN welkin_vec3 welkin_read_planes(const __global float* planes, size_t count, size_t i) {
  return welkin_v3(planes[i], planes[count + i], planes[2 * count + i]);
}

WELKIN_FN void welkin_write_planes(__global float* planes, size_t count, size_t i, welkin_vec3 v) {
  planes[i] = v.x;
  planes[count + i] = v.y;
  planes[2 * count + i] = v.z;
}

__kernel void welkin_radiance_kernel(welkin_sky_ref sky, welkin_input tables, uint count, int parts, int xyz,
                                     welkin_input directions, welkin_output colours) {
  const size_t i = get_global_id(0);
  if (i >= count) return;
  const welkin_vec3 direction = welkin_read_planes(directions, count, i);
  welkin_write_planes(colours, count, i,
                      xyz ? welkin_radiance_xyz(sky, tables, direction, parts)
                          : welkin_radiance(sky, tables, direction, parts));
}

__kernel void welkin_spectral_kernel(welkin_sky_ref sky, welkin_input tables, uint count, int parts,
                                     uint planes, welkin_input directions, welkin_input wavelengths,
                                     welkin_output radiance) {
  const size_t i = get_global_id(0);
  if (i >= count) return;
  // Wavelengths are read four ahead, since one at a time would leave the memory idle.
  float nm[4];
  WELKIN_UNROLL
  for (uint k = 0; k < 4; ++k) nm[k] = k < planes ? wavelengths[k * (size_t)count + i] : 0.0f;
  welkin_spectrum spectrum;
  welkin_spectrum_towards(sky, tables, welkin_read_planes(directions, count, i), parts, &spectrum);
  for (size_t k = 0; k < planes; ++k) {
    radiance[k * count + i] = welkin_spectrum_at(sky, tables, &spectrum, nm[0]);
    WELKIN_UNROLL
    for (int later = 1; later < 4; ++later) nm[later - 1] = nm[later];
    if (k + 4 < planes) nm[3] = wavelengths[(k + 4) * count + i];
  }
}

// The usual call has a branch to itself, in which the loops over discs and the tests of parts fold away. With
// normals, two branches would take too many registers.
#define WELKIN_WITH_PARTS(sided, usual, any) \
  (!(sided) && parts == WELKIN_SUN_AND_SKY && sky->disc_count == 1 ? (usual) : (any))

// These two are built with normals and without, which takes far fewer registers.
#define WELKIN_SAMPLING_KERNELS(name, sided)                                                               \
  __kernel void welkin_##name##_sample_kernel(                                                             \
      welkin_sky_ref sky, welkin_input tables, uint count, int parts, welkin_input numbers,                \
      welkin_input normals, welkin_output directions, welkin_output pdfs, welkin_output colours) {         \
    const size_t i = get_global_id(0);                                                                     \
    if (i >= count) return;                                                                                \
    const welkin_vec3 normal = (sided) ? welkin_read_planes(normals, count, i) : welkin_zero3();           \
    const float u1 = numbers[i], u2 = numbers[count + i];                                                  \
    const welkin_light_sample drawn =                                                                      \
        WELKIN_WITH_PARTS(sided, welkin_sample(sky, tables, u1, u2, normal, WELKIN_SUN_AND_SKY),           \
                          welkin_sample(sky, tables, u1, u2, normal, parts));                              \
    welkin_write_planes(directions, count, i, drawn.direction);                                            \
    pdfs[i] = drawn.pdf;                                                                                   \
    if (colours) welkin_write_planes(colours, count, i, drawn.radiance);                                   \
  }                                                                                                        \
  __kernel void welkin_##name##_pdf_kernel(welkin_sky_ref sky, welkin_input tables, uint count, int parts, \
                                           welkin_input directions, welkin_input normals,                  \
                                           welkin_output pdfs) {                                           \
    const size_t i = get_global_id(0);                                                                     \
    if (i >= count) return;                                                                                \
    const welkin_vec3 normal = (sided) ? welkin_read_planes(normals, count, i) : welkin_zero3();           \
    const welkin_vec3 direction = welkin_read_planes(directions, count, i);                                \
    pdfs[i] = WELKIN_WITH_PARTS(sided, welkin_pdf(sky, tables, direction, normal, WELKIN_SUN_AND_SKY),     \
                                welkin_pdf(sky, tables, direction, normal, parts));                        \
  }
WELKIN_SAMPLING_KERNELS(sided, true)
WELKIN_SAMPLING_KERNELS(sphere, false)

__kernel void welkin_aerial_kernel(welkin_sky_ref sky, welkin_input tables, uint count,
                                   welkin_input directions, welkin_input metres, welkin_output transmittance,
                                   welkin_output inscatter) {
  const size_t i = get_global_id(0);
  if (i >= count) return;
  const welkin_aerial aerial =
      welkin_aerial_perspective(sky, tables, welkin_read_planes(directions, count, i), metres[i]);
  welkin_write_planes(transmittance, count, i, aerial.transmittance);
  welkin_write_planes(inscatter, count, i, aerial.inscatter);
}
