#include <png.h>

#include "cpu/loops.hpp"
#include "formats/images.hpp"
#include "parameters/read_file.hpp"

namespace welkin::core {
namespace {

void append_rgb(std::vector<uint8_t>& bytes, const uint32_t* rgba, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    for (const int shift : {0, 8, 16}) bytes.push_back(static_cast<uint8_t>(rgba[i] >> shift));
  }
}

void encode(AtomicFile& file, int width, int height, const std::vector<uint8_t>& rgb) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = static_cast<png_uint_32>(width);
  image.height = static_cast<png_uint_32>(height);
  image.format = PNG_FORMAT_RGB;
  image.flags = PNG_IMAGE_FLAG_FAST;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::vector<char, RawAllocator<char>> bytes(size);
  if (!png_image_write_to_memory(&image, bytes.data(), &size, 0, rgb.data(), 0, nullptr))
    throw file_error("write", file.path(), image.message);
  file.stream().write(bytes.data(), static_cast<std::streamsize>(size));
}

}  // namespace

void write_png(AtomicFile& file, const ImageSource& image) {
  const auto width = static_cast<size_t>(image.width);
  std::vector<uint8_t> rgb;
  rgb.reserve(3 * width * static_cast<size_t>(image.height));
  image.each_strip([&](Rows rows, float* linear) {
    std::vector<uint32_t> strip(width * static_cast<size_t>(rows.end - rows.first));
    loops().encode_display(image.width, rows, linear, strip.data());
    append_rgb(rgb, strip.data(), strip.size());
  });
  encode(file, image.width, image.height, rgb);
}

void write_png(AtomicFile& file, int width, int height, const uint32_t* rgba) {
  std::vector<uint8_t> rgb;
  append_rgb(rgb, rgba, static_cast<size_t>(width) * static_cast<size_t>(height));
  encode(file, width, height, rgb);
}

}  // namespace welkin::core
