#include "path.h"

__kernel void tracer_samples_kernel(
    welkin_sky_ref sky, welkin_tables_ref tables, const __global TracerFrame* restrict frame,
    const __global TracerNode* restrict nodes, const __global TracerTriangle* restrict triangles,
    const __global float* restrict normals, const __global TracerInstance* restrict instances,
    const __global TracerMaterial* restrict materials, __global TracerPixel* restrict film, int first_row,
    int end_row, int first, int count) {
  const tracer_world world = {sky, tables, frame, nodes, triangles, normals, instances, materials};
  const int x = (int)get_global_id(0), y = first_row + (int)get_global_id(1);
  if (x < frame->view.width && y < end_row) tracer_add_samples(&world, film, x, y, first, count);
}

__kernel void tracer_bytes_kernel(const __global TracerFrame* frame, const __global TracerPixel* film,
                                  __global uint* pixels) {
  const int x = (int)get_global_id(0), y = (int)get_global_id(1), index = y * frame->view.width + x;
  if (x < frame->view.width && y < frame->view.height)
    pixels[index] = welkin_display_pixel(welkin_shown(&frame->view, tracer_mean(film + index)), x, y);
}

__kernel void tracer_layout_kernel(__global uint* report, const __global char* object) {
  TRACER_SHARED_TYPES(WELKIN_REPORT_TYPE)
}
