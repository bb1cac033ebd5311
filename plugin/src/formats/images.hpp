// The image formats.
#pragma once

#include <functional>
#include <memory>

#include "back_end.hpp"
#include "formats/atomic_file.hpp"
#include "models/map.hpp"
#include "spectra/colour_space.hpp"

namespace welkin::core {

struct Picture {
  int width = 0, height = 0;
  RawFloats rgb;

  // To Rec.709.
  void convert_from(const ColourSpace& space) {
    std::array<float, 9> matrix{};
    store(conversion(space, colour_space_named("rec709")), matrix.data());
    // Some programs write zeros for primaries that they do not know.
    if (!std::ranges::all_of(matrix, [](float value) { return std::isfinite(value); })) return;
    for (size_t i = 0; i < rgb.size(); i += 3)
      store(widened(welkin_transform(matrix.data(), welkin_load3(&rgb[i]))), &rgb[i]);
  }
};

Picture read_exr(const std::string& path);
// The JSON that write_exr put in the file; empty if it has none.
std::string read_exr_preset(const std::string& path);
Picture read_hdr(const std::string& path);

// A linear image that is made as it is written, so that only one strip of it is ever in memory.
struct ImageSource {
  int width, height;
  ColourSpace space;
  double luminance_per_unit;
  std::string preset;  // JSON, or empty
  // Calls its argument with each strip of RGBA floats, from the top.
  std::function<void(const std::function<void(Rows, float*)>&)> each_strip;
  std::string stamp{};  // a line for the header, or empty; see stamp.hpp
};

void write_exr(AtomicFile& file, const ImageSource& image, bool half_floats);
void write_hdr(AtomicFile& file, const ImageSource& image);
void write_png(AtomicFile& file, const ImageSource& image);
void write_png(AtomicFile& file, int width, int height, const uint32_t* rgba);

}  // namespace welkin::core
