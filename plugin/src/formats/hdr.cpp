// Writes Radiance's RGBE format.
#include <stb_image_write.h>

#include <format>

#include "formats/images.hpp"
#include "formats/layout_tags.hpp"

namespace welkin::core {
namespace {

// stb cuts mantissas off, which loses up to 0.8 % of a sun that fills one pixel. Half a step more rounds
// them.
void add_half_step(float* rgb) {
  const float half_step =
      welkin_from_bits(welkin_bits(std::max({rgb[0], rgb[1], rgb[2]})) & 0x7f800000U) / 256;
  for (size_t c = 0; c < 3; ++c) rgb[c] += half_step;
}

}  // namespace

void write_hdr(AtomicFile& file, const ImageSource& image) {
  // Radiance divides pixels by EXPOSURE to get W/(m2 sr), at its 179 lm/W.
  const ColourSpace& s = image.space;
  file.stream() << "#?RADIANCE\n" << (image.stamp.empty() ? "" : "# " + image.stamp + "\n");
  for (const auto& [name, value] : layout_tags(image)) file.stream() << std::format("# {}={}\n", name, value);
  file.stream() << std::format(
      "SOFTWARE=Welkin {}\n# luminance_per_unit={:.9g} cd/m2\nEXPOSURE={:.9g}\nPRIMARIES={} {} "
      "{} {} {} {} {} {}\nFORMAT=32-bit_rle_rgbe\n\n-Y {} +X {}\n",
      welkin_version(), image.luminance_per_unit, 179 / image.luminance_per_unit, s.red.x, s.red.y, s.green.x,
      s.green.y, s.blue.x, s.blue.y, s.white.x, s.white.y, image.height, image.width);
  image.each_strip([&](Rows rows, float* rgba) {
    const int height = rows.end - rows.first;
    for (size_t i = 0; i < static_cast<size_t>(image.width) * static_cast<size_t>(height); ++i)
      add_half_step(rgba + 4 * i);
    // stb encodes the strip as a file of its own, whose rows follow the size line.
    std::string bytes;
    stbi_write_hdr_to_func(
        [](void* out, void* data, int size) {
          static_cast<std::string*>(out)->append(static_cast<char*>(data), static_cast<size_t>(size));
        },
        &bytes, image.width, height, 4, rgba);
    file.stream() << std::string_view(bytes).substr(bytes.find('\n', bytes.find("-Y ")) + 1);
    file.check();
  });
}

}  // namespace welkin::core
