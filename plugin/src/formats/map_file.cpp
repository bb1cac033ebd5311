#include "formats/map_file.hpp"

#include <filesystem>

#include "formats/file_start.hpp"
#include "formats/picture.hpp"
#include "system/read_file.hpp"

namespace welkin::core {
namespace {

// Old pictures have no "#?RADIANCE", but their header is text up to the empty line before the size.
bool begins_like_radiance(std::string_view bytes) {
  if (bytes.starts_with("#?")) return true;
  for (std::string_view line; !(line = text::take_line(bytes)).empty();) {
    if (line.contains('\0')) return false;
  }
  return text::has_word("+X -X +Y -Y", bytes.substr(0, 2));
}

std::string texels(size_t count) { return std::format("{} texel{}", count, count == 1 ? "" : "s"); }

// A fisheye, a mirror ball or the faces of a cube have no mark but their shape. Tiny maps are plain colours.
std::string shape_fault(int width, int height, double pixel_aspect) {
  const auto is_two_to_one = [&](double wide) {
    return std::abs(wide - 2 * height) <= std::max(wide / 200, 1.0);
  };
  if (std::max(width, height) <= 4 || is_two_to_one(width) || is_two_to_one(width * pixel_aspect)) return "";
  return std::format(
      "is read as a lat-long map of the whole sphere, but at {} x {} it is far from that shape, 2:1", width,
      height);
}

// Every fault, after the map's name.
std::string warning_of(const Map& map, std::string_view name, std::vector<std::string> faults) {
  const MapRepairs& repairs = map.repairs;
  if (repairs.invalid > 0) {
    faults.push_back(std::format(
        "has {} with NaN, infinite or negative values, which were set to 0{}", texels(repairs.invalid),
        repairs.for_infinity > 0 ? std::format(", or infinity to {:g}", repairs.for_infinity) : ""));
  }
  if (repairs.out_of_gamut > 0)
    faults.push_back(std::format("has {} whose colour was clipped to Rec.709", texels(repairs.out_of_gamut)));
  std::erase(faults, "");
  return faults.empty() ? "" : std::format("{} {}", name, text::joined(faults, "; it also "));
}

Picture read_picture(const std::string& path) {
  open_to_read(path);
  const std::string start = first_bytes(path);
  if (start.starts_with(kExrMagic)) return read_exr(path);
  if (begins_like_radiance(start)) return read_hdr(path);
  const bool cut_short = start.size() < kExrMagic.size() && std::filesystem::is_regular_file(path);
  throw file_error("read", path,
                   cut_short
                       ? "it is truncated"
                       : "it is not an OpenEXR (.exr) or Radiance (.hdr) image, which are read as maps");
}

}  // namespace

MapFormat map_format(const std::string& path) {
  const std::string start = first_bytes(path);
  if (start.starts_with(kExrMagic)) return MapFormat::kExr;
  const std::string extension = text::lower(std::filesystem::path(path).extension().string());
  return begins_like_radiance(start) || text::has_word(".exr .hdr .pic", extension) ? MapFormat::kOther
                                                                                    : MapFormat::kNone;
}

MapFile read_map(const std::string& path) {
  Picture picture = read_picture(path);
  auto map = make_map(picture.width, picture.height, picture.rgb.data(), picture.meaning);
  picture.rgb = RawFloats();
  const bool is_lat_long = picture.layout == Layout::kLatLong;
  const std::string warning = warning_of(
      *map, text::shown(path),
      {is_lat_long ? shape_fault(picture.width, picture.height, picture.pixel_aspect) : "", picture.warning});
  if (!is_lat_long || picture.compass_from_image != kIdentity)
    map = as_lat_long(*map, picture.layout, picture.compass_from_image);
  map->warned.test_and_set();
  return {map, warning};
}

std::string warning_of_map_in_memory(const Map& map) {
  const std::string fault = map.warned.test_and_set() ? "" : shape_fault(map.width, map.height, 1);
  return fault.empty() ? "" : "the map " + fault;
}

}  // namespace welkin::core
