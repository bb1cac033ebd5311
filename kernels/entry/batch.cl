// Batch calls. A buffer of vectors is three planes of `count` floats; `normals` may be null.
#include "../welkin_light.h"

WELKIN_FN welkin_vec3 welkin_read_planes(const __global float* planes, size_t count, size_t i) {
  return planes ? welkin_v3(planes[i], planes[count + i], planes[2 * count + i]) : welkin_zero3();
}

WELKIN_FN void welkin_write_planes(__global float* planes, size_t count, size_t i, welkin_vec3 v) {
  planes[i] = v.x;
  planes[count + i] = v.y;
  planes[2 * count + i] = v.z;
}

__kernel void welkin_radiance_kernel(welkin_sky_ref sky, welkin_tables_ref tables, uint count, int parts,
                                     int xyz, const __global float* directions, __global float* colours) {
  const size_t i = get_global_id(0);
  if (i >= count) return;
  const welkin_vec3 direction = welkin_read_planes(directions, count, i);
  welkin_write_planes(colours, count, i,
                      xyz ? welkin_radiance_xyz(sky, tables, direction, parts)
                          : welkin_radiance(sky, tables, direction, parts));
}

__kernel void welkin_spectral_kernel(welkin_sky_ref sky, welkin_tables_ref tables, uint count, int parts,
                                     uint planes, const __global float* directions,
                                     const __global float* wavelengths, __global float* radiance) {
  const size_t i = get_global_id(0);
  if (i >= count) return;
  welkin_spectrum spectrum;
  welkin_spectrum_towards(sky, tables, welkin_read_planes(directions, count, i), parts, &spectrum);
  for (size_t k = 0; k < planes; ++k) {
    radiance[k * count + i] = welkin_spectrum_at(sky, tables, &spectrum, wavelengths[k * count + i]);
  }
}

__kernel void welkin_sample_kernel(welkin_sky_ref sky, welkin_tables_ref tables, uint count, int parts,
                                   const __global float* numbers, const __global float* normals,
                                   __global float* directions, __global float* pdfs,
                                   __global float* colours) {
  const size_t i = get_global_id(0);
  if (i >= count) return;
  const welkin_light_sample sample = welkin_sample(sky, tables, numbers[i], numbers[count + i],
                                                   welkin_read_planes(normals, count, i), parts);
  welkin_write_planes(directions, count, i, sample.direction);
  pdfs[i] = sample.pdf;
  if (colours) welkin_write_planes(colours, count, i, sample.radiance);
}

__kernel void welkin_pdf_kernel(welkin_sky_ref sky, welkin_tables_ref tables, uint count, int parts,
                                const __global float* directions, const __global float* normals,
                                __global float* pdfs) {
  const size_t i = get_global_id(0);
  if (i >= count) return;
  pdfs[i] = welkin_pdf(sky, tables, welkin_read_planes(directions, count, i),
                       welkin_read_planes(normals, count, i), parts);
}

__kernel void welkin_aerial_kernel(welkin_sky_ref sky, welkin_tables_ref tables, uint count,
                                   const __global float* directions, const __global float* metres,
                                   __global float* transmittance, __global float* inscatter) {
  const size_t i = get_global_id(0);
  if (i >= count) return;
  const welkin_aerial aerial =
      welkin_aerial_perspective(sky, tables, welkin_read_planes(directions, count, i), metres[i]);
  welkin_write_planes(transmittance, count, i, aerial.transmittance);
  welkin_write_planes(inscatter, count, i, aerial.inscatter);
}
