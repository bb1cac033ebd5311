// Rows [first_row, end_row) of a view. Each work item draws several pixels of one column, which share the
// cost of reading the sky's constants.
#include "../image/display.h"

// clang-format off
#define WELKIN_COLUMN(unroll)                                        \
  unroll for (int y = top; y < top + WELKIN_ROWS_PER_ITEM; ++y) {    \
    const float3 rgb = welkin_pixel(sky, tables, view, x, y);        \
    if (y < end_row) WELKIN_STORE;                                   \
  }

// A camera's view of each kind of dome has a branch to itself, in which the compiler knows the conditions and folds
// them away.
#define WELKIN_CAMERA_COLUMN(kind, rgb, spectrum, wavelength) \
  if (camera && sky->type == (kind)) {                        \
    WELKIN_COLUMN(WELKIN_UNROLL)                              \
    return;                                                   \
  }

// Runs WELKIN_STORE with each pixel's x, y and rgb.
#define WELKIN_DRAW                                                                                         \
  const int x = (int)get_global_id(0), top = first_row + (int)get_global_id(1) * WELKIN_ROWS_PER_ITEM;      \
  if (x >= view->width || !welkin_layout_matches(sky)) return;                                              \
  const bool camera = view->projection == WELKIN_VIEW_PERSPECTIVE && view->parts == WELKIN_SUN_AND_SKY &&   \
                      !view->false_colour && sky->disc_count == 1;                                          \
  WELKIN_MODELS(WELKIN_CAMERA_COLUMN)                                                                       \
  WELKIN_COLUMN(_Pragma("unroll 1"))
// clang-format on

#define WELKIN_STORE pixels[(y - first_row) * view->width + x] = (float4)(rgb, 1.0f)
__kernel void welkin_linear_kernel(welkin_sky_ref sky, welkin_tables_ref tables, welkin_view_ref view,
                                   int first_row, int end_row, __global float4* restrict pixels){WELKIN_DRAW}
#undef WELKIN_STORE

#define WELKIN_STORE pixels[(y - first_row) * view->width + x] = welkin_display_pixel(rgb, x, y)
__kernel void welkin_display_kernel(welkin_sky_ref sky, welkin_tables_ref tables, welkin_view_ref view,
                                    int first_row, int end_row, __global uint* restrict pixels){WELKIN_DRAW}
#undef WELKIN_STORE

#ifdef __IMAGE_SUPPORT__
// An image rounds to the nearest byte where welkin_byte rounds down.
#define WELKIN_STORE                  \
  write_imagef(texture, (int2)(x, y), \
               (float4)((welkin_display_levels(rgb, x, y) - 0.5f) * (1.0f / 255.0f), 1.0f))
__kernel void welkin_texture_kernel(welkin_sky_ref sky, welkin_tables_ref tables, welkin_view_ref view,
                                    int first_row, int end_row, __write_only image2d_t texture) {
  WELKIN_DRAW
}
#endif
