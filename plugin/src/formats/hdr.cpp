// Radiance's RGBE format.
#include <stb_image.h>
#include <stb_image_write.h>

#include <format>

#include "formats/images.hpp"
#include "parameters/read_file.hpp"
#include "welkin/text.hpp"

namespace welkin::core {
namespace {

// stb_image takes the end of a file for endless zeros, on which its run-length decoder never stops. This
// stream notes that more was asked for than there is, and supplies bytes that end the decoding.
struct Stream {
  std::FILE* file;
  bool starved = false;

  static int read(void* user, char* data, int size) {
    auto& stream = *static_cast<Stream*>(user);
    const auto count = static_cast<int>(std::fread(data, 1, static_cast<size_t>(size), stream.file));
    constexpr int kPixelBytes = 4;  // stb reads a flat file's pixels exactly, and all else ahead
    stream.starved |= count == 0 || (count < size && size <= kPixelBytes);
    if (count == 0) data[0] = '\xff';
    return std::max(count, 1);
  }
  static void skip(void* user, int count) { std::fseek(static_cast<Stream*>(user)->file, count, SEEK_CUR); }
  static int at_end(void* user) { return static_cast<Stream*>(user)->starved ? 1 : 0; }
};

// stb cuts mantissas off, which loses up to 0.8 % of a sun that fills one pixel. Half a step more rounds
// them.
void add_half_step(float* rgb) {
  const float half_step =
      welkin_from_bits(welkin_bits(std::max({rgb[0], rgb[1], rgb[2]})) & 0x7f800000U) / 256;
  for (size_t c = 0; c < 3; ++c) rgb[c] += half_step;
}

// Of a header, which ends at an empty line.
std::optional<ColourSpace> primaries_of(std::FILE* file) {
  std::string header(size_t{1} << 16, '\0');
  std::rewind(file);
  header.resize(std::fread(header.data(), 1, header.size(), file));
  std::optional<ColourSpace> space;
  std::string_view rest = header;
  for (std::string_view line; !(line = text::take_line(rest)).empty();) {
    constexpr std::string_view kKey = "PRIMARIES=";
    if (!line.starts_with(kKey)) continue;
    std::vector<std::string_view> cells;
    text::split_row(line.substr(kKey.size()), ' ', cells);
    if (cells.size() != 8) continue;
    const auto point = [&](size_t i) {
      return Chromaticity{text::number(cells[2 * i]).value_or(NAN),
                          text::number(cells[2 * i + 1]).value_or(NAN)};
    };
    space = {point(0), point(1), point(2), point(3)};
  }
  return space;
}

}  // namespace

Picture read_hdr(const std::string& path) {
  const File file = open_to_read(path);
  const stbi_io_callbacks callbacks{Stream::read, Stream::skip, Stream::at_end};
  Stream stream{file.get()};
  const auto from_start = [&] {
    std::rewind(file.get());
    stream.starved = false;
    return &stream;
  };
  Picture picture;
  if (!stbi_is_hdr_from_callbacks(&callbacks, from_start()) ||
      !stbi_info_from_callbacks(&callbacks, from_start(), &picture.width, &picture.height, nullptr)) {
    throw file_error("read", path, "it is truncated, or not a Radiance RGBE image with its top row first");
  }
  check_map_size(picture.width, picture.height);
  const std::unique_ptr<float, void (*)(void*)> texels(
      stbi_loadf_from_callbacks(&callbacks, from_start(), &picture.width, &picture.height, nullptr, 3),
      stbi_image_free);
  if (stream.starved) throw file_error("read", path, "it is truncated");
  if (!texels) throw file_error("read", path, std::format("it is damaged ({})", stbi_failure_reason()));
  picture.rgb.assign(texels.get(), texels.get() + 3 * static_cast<size_t>(picture.width) *
                                                      static_cast<size_t>(picture.height));
  if (const auto space = primaries_of(file.get())) picture.convert_from(*space);
  return picture;
}

void write_hdr(AtomicFile& file, const ImageSource& image) {
  // Radiance divides pixels by EXPOSURE to get W/(m2 sr), at its 179 lm/W.
  const ColourSpace& s = image.space;
  file.stream() << "#?RADIANCE\n" << (image.stamp.empty() ? "" : "# " + image.stamp + "\n");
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
