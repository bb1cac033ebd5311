#include <png.h>

#include "cpu/loops.hpp"
#include "formats/images.hpp"
#include "system/read_file.hpp"

namespace welkin::core {
namespace {

// Takes rows as they are made, so that the image is never whole in memory.
class PngWriter {
 public:
  PngWriter(AtomicFile& file, int width, int height, std::string stamp = "")
      : width_(static_cast<size_t>(width)) {
    const auto fail = [](png_structp png, const char* reason) {
      throw file_error("write", static_cast<AtomicFile*>(png_get_error_ptr(png))->path(), reason);
    };
    const auto write = [](png_structp png, png_bytep bytes, size_t count) {
      static_cast<AtomicFile*>(png_get_io_ptr(png))
          ->stream()
          .write(reinterpret_cast<char*>(bytes), static_cast<std::streamsize>(count));
    };
    png_structp png = state_.png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &file, fail, nullptr);
    state_.info = png_create_info_struct(png);
    if (!state_.info) throw std::bad_alloc();
    png_set_write_fn(png, &file, write, [](png_structp /*png*/) {});
    png_set_IHDR(png, state_.info, static_cast<png_uint_32>(width), static_cast<png_uint_32>(height), 8,
                 PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, state_.info, PNG_sRGB_INTENT_PERCEPTUAL);
    // Dither defeats the filters, and harder compression.
    png_set_filter(png, 0, PNG_FILTER_NONE);
    png_set_compression_level(png, 3);
    if (!stamp.empty()) {
      std::string keyword = "Comment";
      png_text comment{};
      comment.compression = PNG_TEXT_COMPRESSION_NONE;
      comment.key = keyword.data();
      comment.text = stamp.data();
      png_set_text(png, state_.info, &comment, 1);
    }
    png_write_info(png, state_.info);
    png_set_filler(png, 0, PNG_FILLER_AFTER);
  }

  void add(const uint32_t* rgba, int rows) const {
    for (size_t row = 0; row < static_cast<size_t>(rows); ++row)
      png_write_row(state_.png, reinterpret_cast<png_const_bytep>(rgba + row * width_));
  }
  void finish() const { png_write_end(state_.png, nullptr); }

 private:
  struct State {
    png_structp png = nullptr;
    png_infop info = nullptr;
    ~State() { png_destroy_write_struct(&png, &info); }
  };

  State state_;
  size_t width_;
};

}  // namespace

void write_png(AtomicFile& file, const ImageSource& image) {
  const PngWriter writer(file, image.width, image.height, image.stamp);
  image.each_strip([&](Rows rows, float* linear) {
    std::vector<uint32_t> strip(static_cast<size_t>(image.width) *
                                static_cast<size_t>(rows.end - rows.first));
    loops().encode_display(image.width, rows, linear, strip.data());
    writer.add(strip.data(), rows.end - rows.first);
    file.check();
  });
  writer.finish();
}

void write_png(AtomicFile& file, int width, int height, const uint32_t* rgba) {
  const PngWriter writer(file, width, height);
  writer.add(rgba, height);
  writer.finish();
}

}  // namespace welkin::core
