// Resamples cubes, octahedral squares, fisheyes and turned lat-longs as lat-long maps.
#include <ImfEnvmap.h>

#include "formats/picture.hpp"
#include "numerics/angles.hpp"
#include "system/threads.hpp"

namespace welkin::core {
namespace {

// In pixels from the centre of the top left one.
struct Place {
  double x, y;
  bool wraps = false;  // the first column follows the last
};

// For `a` and `b` from -1 to 1 across one of the squares that are stacked in the image.
Place on_square(const Map& image, int square, double a, double b) {
  const double side = image.width;
  const auto pixel = [&](double t) { return std::clamp((t + 1) / 2 * side - 0.5, 0.0, side - 1); };
  return {pixel(a), square * side + pixel(b)};
}

// The next four are the inverses of the projections in kernels/image/projection.h.
Place on_lat_long(const Map& image, const Vector3& direction) {
  const auto [x, y, z] = direction;
  const double u = std::atan2(x, y) / (2 * kPi), v = std::atan2(std::hypot(x, y), z) / kPi;
  return {std::fmod((u + 1) * image.width - 0.5 + image.width, image.width),
          std::max(v * image.height - 0.5, 0.0), true};
}

Place on_cube(const Map& image, const Vector3& direction) {
  const auto [x, y, z] = direction;
  const double major = std::max({std::abs(x), std::abs(y), std::abs(z)});
  if (major == std::abs(x)) return on_square(image, x > 0 ? 0 : 1, -z / x, -y / major);
  if (major == std::abs(y)) return on_square(image, y > 0 ? 2 : 3, x / major, z / y);
  return on_square(image, z > 0 ? 4 : 5, x / z, -y / major);
}

Place on_equal_area(const Map& image, const Vector3& direction) {
  const auto [x, y, z] = direction;
  const double r = std::sqrt(1 - std::abs(z)), b = r * std::atan2(std::abs(y), std::abs(x)) * 2 / kPi,
               a = r - b;
  // The lower hemisphere is folded out over the edges of the diamond.
  return on_square(image, 0, std::copysign(z < 0 ? 1 - b : a, x), std::copysign(z < 0 ? 1 - a : b, y));
}

std::optional<Place> on_fisheye(const Map& image, const Vector3& direction) {
  const auto [x, y, z] = direction;
  if (z < 0) return std::nullopt;
  // Far enough inside the rim that none of the four pixels around the place lies outside it.
  const double r = std::min(std::acos(z) * 2 / kPi, std::max(1 - 2 * std::numbers::sqrt2 / image.width, 0.0));
  return on_square(image, 0, -r * x / std::hypot(x, y), -r * y / std::hypot(x, y));
}

// OpenEXR has +Y up, and the left edge of its lat-long maps, our north, towards -Z.
Place on_openexr_cube(const Map& image, const Vector3& direction) {
  const Imath::Box2i window({0, 0}, {image.width - 1, image.height - 1});
  const welkin_vec3 d = narrowed(direction);
  Imf::CubeMapFace face{};
  Imath::V2f in_face;
  Imf::CubeMap::faceAndPixelPosition({d.x, d.z, -d.y}, window, face, in_face);
  const Imath::V2f pixel = Imf::CubeMap::pixelPosition(face, window, in_face);
  return {std::max(pixel.x, 0.0F), std::max(pixel.y, 0.0F)};
}

std::optional<Place> place_of(const Map& image, Layout layout, const Vector3& direction) {
  if (layout == Layout::kLatLong) return on_lat_long(image, direction);
  if (layout == Layout::kCube) return on_cube(image, direction);
  if (layout == Layout::kEqualArea) return on_equal_area(image, direction);
  if (layout == Layout::kFisheye) return on_fisheye(image, direction);
  return on_openexr_cube(image, direction);
}

welkin_vec3 bilinear(const Map& image, Place place) {
  const int left = static_cast<int>(place.x), top = static_cast<int>(place.y);
  const auto tx = static_cast<float>(place.x - left), ty = static_cast<float>(place.y - top);
  const auto texel = [&](int x, int y) {
    const int index = std::min(y, image.height - 1) * image.width +
                      (place.wraps ? x % image.width : std::min(x, image.width - 1));
    return welkin_load3(&image.rgb[3 * static_cast<size_t>(index)]);
  };
  const auto along = [&](int y) { return texel(left, y) * (1 - tx) + texel(left + 1, y) * tx; };
  return along(top) * (1 - ty) + along(top + 1) * ty;
}

// Sines and cosines at the middles of equal steps from 0 to `range`.
std::vector<std::pair<double, double>> angles_over(double range, size_t steps) {
  std::vector<std::pair<double, double>> angles;
  for (size_t i = 0; i < steps; ++i) {
    const double angle = range * (static_cast<double>(i) + 0.5) / static_cast<double>(steps);
    angles.emplace_back(std::sin(angle), std::cos(angle));
  }
  return angles;
}

}  // namespace

std::shared_ptr<const Map> as_lat_long(const Map& image, Layout layout, const Matrix3& compass_from_image) {
  // Texels are about as large as the image's pixels. Each is the mean of 3 x 3 points, so that a sun of one
  // pixel keeps its energy. A host's lat-long is only turned about the zenith or mirrored, which moves each
  // pixel whole: one point keeps it sharp.
  const bool is_lat_long = layout == Layout::kLatLong;
  const bool is_cube = layout == Layout::kCube || layout == Layout::kOpenExrCube;
  const size_t points = is_lat_long ? 1 : 3;
  const int rows = std::clamp(
      is_cube ? 2 * std::min(image.width, image.height / 6) : image.width + image.width % 2, 32, 8192);
  Picture map;
  is_lat_long ? map.resize(image.width, image.height) : map.resize(2LL * rows, rows);
  const auto width = static_cast<size_t>(map.width), height = static_cast<size_t>(map.height);
  const auto azimuths = angles_over(2 * kPi, points * width), from_zenith = angles_over(kPi, points * height);
  const Matrix3 image_from_compass = transposed(compass_from_image);
  const auto mean_of_texel = [&](size_t x, size_t y) {
    welkin_vec3 sum = welkin_zero3();
    for (const auto& [across, up] : std::span(from_zenith).subspan(points * y, points)) {
      for (const auto& [east, north] : std::span(azimuths).subspan(points * x, points)) {
        const Vector3 direction = times(image_from_compass, Vector3{across * east, across * north, up});
        if (const auto place = place_of(image, layout, direction)) sum = sum + bilinear(image, *place);
      }
    }
    return sum * (1 / static_cast<float>(points * points));
  };
  parallel_ranges(height, 4, [&](size_t first, size_t end) {
    for (size_t i = first * width; i < end * width; ++i)
      store(widened(mean_of_texel(i % width, i / width)), &map.rgb[3 * i]);
  });
  return make_map(map.width, map.height, map.rgb.data(), {std::nullopt, image.luminance});
}

}  // namespace welkin::core
