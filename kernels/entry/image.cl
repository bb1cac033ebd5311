// Rows [first_row, end_row) of a view. Each work item draws several pixels of one column, which share the
// cost of reading the sky's constants.
#include "../display.h"

// clang-format off
#define WELKIN_COLUMN(unroll, store)                                 \
  unroll for (int y = top; y < top + WELKIN_ROWS_PER_ITEM; ++y) {    \
    const float3 rgb = welkin_pixel(sky, tables, view, x, y);        \
    if (y < end_row) store;                                          \
  }

// Runs `store` with each pixel's x, y and rgb. A camera's view of each computed sky has a branch to itself, in
// which the compiler knows the conditions and folds them away.
#define WELKIN_DRAW(store)                                                                                  \
  const int x = (int)get_global_id(0), top = first_row + (int)get_global_id(1) * WELKIN_ROWS_PER_ITEM;      \
  if (x >= view->width || !welkin_layout_matches(sky)) return;                                              \
  const bool camera = view->projection == WELKIN_VIEW_PERSPECTIVE && view->parts == WELKIN_SUN_AND_SKY &&   \
                      !view->false_colour;                                                                  \
  if (camera && sky->type == WELKIN_SKY_PHYSICAL) {                                                         \
    WELKIN_COLUMN(WELKIN_UNROLL, store)                                                                     \
  } else if (camera && sky->type == WELKIN_SKY_ATMOSPHERE) {                                                \
    WELKIN_COLUMN(WELKIN_UNROLL, store)                                                                     \
  } else {                                                                                                  \
    WELKIN_COLUMN(_Pragma("unroll 1"), store)                                                               \
  }
// clang-format on

__kernel void welkin_linear_kernel(welkin_sky_ref sky, welkin_tables_ref tables, welkin_view_ref view,
                                   int first_row, int end_row, __global float4* restrict pixels){
    WELKIN_DRAW(pixels[(y - first_row) * view -> width + x] = (float4)(rgb, 1.0f))}

__kernel void welkin_display_kernel(welkin_sky_ref sky, welkin_tables_ref tables, welkin_view_ref view,
                                    int first_row, int end_row, __global uint* restrict pixels){
    WELKIN_DRAW(pixels[(y - first_row) * view->width + x] = welkin_display_pixel(rgb, x, y))}
#ifdef __IMAGE_SUPPORT__
// An image rounds to the nearest byte where welkin_byte rounds down.
__kernel void welkin_texture_kernel(welkin_sky_ref sky, welkin_tables_ref tables, welkin_view_ref view,
                                    int first_row, int end_row, __write_only image2d_t texture) {
  WELKIN_DRAW(write_imagef(texture, (int2)(x, y),
                           (float4)((welkin_display_levels(rgb, x, y) - 0.5f) * (1.0f / 255.0f), 1.0f)))
}
#endif
