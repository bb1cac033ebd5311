#include "cpu/simd/block.hpp"
#include "kernels/image/display.h"

namespace welkin::core::WELKIN_ISA {
namespace {

template <int Projection>
WELKIN_LOOPS void aim(const SkyView& given, int left, int y, int count, VectorBlock& directions) {
  SkyView view = given;
  view.projection = Projection;
  for (int i = 0; i < count; ++i)
    put(directions, static_cast<size_t>(i), welkin_pixel_direction(&view, left + i, y));
}

// Calls finish(left, y, count, colours, offset) for each block of each row, with the radiance there.
template <class Finish>
void each_span(SkyRef ref, const SkyView& view, Rows rows, Finish finish) {
  constexpr decltype(&aim<0>) kAims[] = {aim<WELKIN_VIEW_LATLONG>, aim<WELKIN_VIEW_EQUAL_AREA>,
                                         aim<WELKIN_VIEW_CUBE>, aim<WELKIN_VIEW_FISHEYE>,
                                         aim<WELKIN_VIEW_PERSPECTIVE>};
  const auto width = static_cast<size_t>(view.width);
  for (int y = rows.first; y < rows.end; ++y) {
    each_block(0, width, [&](size_t left, size_t count) {
      VectorBlock directions, colours;
      kAims[view.projection](view, static_cast<int>(left), y, static_cast<int>(count), directions);
      radiance(ref, 0, count, {view.parts, Colour::kRgbOfAnyGamut, directions.in(), colours.out()});
      const SkyView local = view;
      for (size_t i = 0; i < count; ++i) put(colours, i, welkin_exposed(&local, get(colours, i)));
      if (view.false_colour) {
        for (size_t i = 0; i < count; ++i)
          put(colours, i, welkin_false_colour(welkin_luminance(get(colours, i))));
      }
      finish(static_cast<int>(left), y, count, colours, static_cast<size_t>(y - rows.first) * width + left);
    });
  }
}

WELKIN_LOOPS void encode(int left, int y, size_t count, const VectorBlock& exposed, uint32_t* pixels) {
  WELKIN_INDEPENDENT
  for (int i = 0; i < static_cast<int>(count); ++i)
    pixels[i] = welkin_display_pixel(get(exposed, static_cast<size_t>(i)), left + i, y);
}

}  // namespace

void draw_linear(SkyRef ref, const SkyView& view, Rows rows, float* pixels) {
  each_span(ref, view, rows,
            [&](int /*left*/, int /*y*/, size_t count, const VectorBlock& exposed, size_t offset) {
              float* out = pixels + 4 * offset;
              WELKIN_INDEPENDENT
              for (size_t i = 0; i < count; ++i) {
                out[4 * i] = exposed.x[i];
                out[4 * i + 1] = exposed.y[i];
                out[4 * i + 2] = exposed.z[i];
                out[4 * i + 3] = 1.0F;
              }
            });
}

void draw_display(SkyRef ref, const SkyView& view, Rows rows, uint32_t* pixels) {
  each_span(ref, view, rows, [&](int left, int y, size_t count, const VectorBlock& exposed, size_t offset) {
    encode(left, y, count, exposed, pixels + offset);
  });
}

void encode_display(int width, Rows rows, const float* linear, uint32_t* pixels) {
  for (int y = rows.first; y < rows.end; ++y) {
    each_block(0, static_cast<size_t>(width), [&](size_t left, size_t count) {
      VectorBlock exposed;
      for (size_t i = 0; i < count; ++i) put(exposed, i, welkin_load3(linear + 4 * i));
      encode(static_cast<int>(left), y, count, exposed, pixels);
      linear += 4 * count;
      pixels += count;
    });
  }
}

}  // namespace welkin::core::WELKIN_ISA
