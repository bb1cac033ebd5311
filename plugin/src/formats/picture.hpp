// Image files, as they are read for maps.
#pragma once

#include <optional>
#include <string>

#include "sky/map.hpp"
#include "spectra/colour_space.hpp"

namespace welkin::core {

// How a picture covers the sphere. The first four are Welkin's projections.
enum class Layout { kLatLong, kEqualArea, kCube, kFisheye, kOpenExrCube };

struct Picture {
  int width = 0, height = 0;
  RawFloats rgb;  // linear, top row first
  TexelMeaning meaning;
  Layout layout = Layout::kLatLong;
  Matrix3 compass_from_image = kIdentity;  // from the layout's axes to east, north and up
  double pixel_aspect = 1;                 // a pixel's width over its height
  std::string warning;                     // what follows the file's name, or empty

  // Throws unless a map may be this large. The pixels are left unfilled.
  void resize(long long columns, long long rows) {
    check_map_size(columns, rows);
    width = static_cast<int>(columns);
    height = static_cast<int>(rows);
    rgb.resize(3 * static_cast<size_t>(columns * rows));
  }
  [[nodiscard]] size_t offset(int x, int y) const {
    return 3 * (static_cast<size_t>(y) * static_cast<size_t>(width) + static_cast<size_t>(x));
  }
};

Picture read_exr(const std::string& path);
Picture read_hdr(const std::string& path);

// The same light as a lat-long map with north at its left edge.
std::shared_ptr<const Map> as_lat_long(const Map& image, Layout layout, const Matrix3& compass_from_image);

}  // namespace welkin::core
