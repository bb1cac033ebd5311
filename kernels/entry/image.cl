// Rows [first_row, end_row) of a view. Each work item draws WELKIN_ROWS_PER_ITEM pixels of one column, which
// spreads the cost of reading the sky's constants.
#include "../display.h"

#define WELKIN_FOR_EACH_PIXEL(x, y)                                                                    \
  const int x = (int)get_global_id(0), top = first_row + (int)get_global_id(1) * WELKIN_ROWS_PER_ITEM; \
  for (int y = top; x < view->width && y < min(top + WELKIN_ROWS_PER_ITEM, end_row); ++y)

__kernel void welkin_linear_kernel(welkin_sky_ref sky, welkin_tables_ref tables, welkin_view_ref view,
                                   int first_row, int end_row, __global float4* restrict pixels) {
  WELKIN_FOR_EACH_PIXEL (x, y) {
    pixels[(size_t)(y - first_row) * (size_t)view->width + (size_t)x] =
        (float4)(welkin_pixel(sky, tables, view, x, y), 1.0f);
  }
}

__kernel void welkin_display_kernel(welkin_sky_ref sky, welkin_tables_ref tables, welkin_view_ref view,
                                    int first_row, int end_row, __global uint* restrict pixels) {
  WELKIN_FOR_EACH_PIXEL (x, y) {
    pixels[(size_t)(y - first_row) * (size_t)view->width + (size_t)x] =
        welkin_display_pixel(welkin_pixel(sky, tables, view, x, y), x, y);
  }
}

#ifdef __IMAGE_SUPPORT__
__kernel void welkin_texture_kernel(welkin_sky_ref sky, welkin_tables_ref tables, welkin_view_ref view,
                                    int first_row, int end_row, __write_only image2d_t texture) {
  WELKIN_FOR_EACH_PIXEL (x, y) {
    const uint bytes = welkin_display_pixel(welkin_pixel(sky, tables, view, x, y), x, y);
    const float4 pixel =
        (float4)((float)(bytes & 255u), (float)(bytes >> 8 & 255u), (float)(bytes >> 16 & 255u), 255.0f);
    write_imagef(texture, (int2)(x, y), pixel * (1.0f / 255.0f));
  }
}
#endif
