// The image formats, as they are written.
#pragma once

#include <functional>
#include <memory>

#include "formats/atomic_file.hpp"
#include "sky/back_end.hpp"
#include "spectra/colour_space.hpp"

namespace welkin::core {

// A linear image that is made as it is written, so that only one strip of it is ever in memory.
struct ImageSource {
  int width, height;
  ColourSpace space;
  double luminance_per_unit;
  std::string preset;  // JSON, or empty
  // Calls its argument with each strip of RGBA floats, from the top.
  std::function<void(const std::function<void(Rows, float*)>&)> each_strip;
  std::string stamp{};  // a line for the header, or empty; see stamp.hpp
  int projection = WELKIN_LATLONG;
  Matrix3 compass_from_image = kIdentity;  // from the projection's axes to east, north and up
};

void write_exr(AtomicFile& file, const ImageSource& image, bool half_floats);
void write_hdr(AtomicFile& file, const ImageSource& image);
void write_png(AtomicFile& file, const ImageSource& image);
void write_png(AtomicFile& file, int width, int height, const uint32_t* rgba);

}  // namespace welkin::core
