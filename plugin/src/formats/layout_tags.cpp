#include "formats/layout_tags.hpp"

#include <format>
#include <ranges>

#include "text/text.hpp"
#include "welkin/error.hpp"

namespace welkin::core {
namespace {

// For a square bake of Welkin 0.1, which does not name its projection. A fisheye is one flat colour outside
// its circle, whatever the grade, and another just inside. An equal-area square has ground on both sides.
bool looks_like_fisheye(const Picture& picture) {
  const auto from_corner = [&](double u, double v) {
    const float* rgb =
        &picture
             .rgb[picture.offset(static_cast<int>(u * picture.width), static_cast<int>(v * picture.height))];
    return std::hypot(rgb[0] - picture.rgb[0], rgb[1] - picture.rgb[1], rgb[2] - picture.rgb[2]);
  };
  const float corner = std::hypot(picture.rgb[0], picture.rgb[1], picture.rgb[2]);
  return from_corner(0.2, 0.2) > 100 * from_corner(0.2, 0) + 1e-3F * corner;
}

// The shape comes first, since a program that reprojects a bake keeps its tags.
Layout layout_of(std::string_view named, bool from_welkin, const Picture& picture) {
  const bool unnamed = named.empty() && from_welkin;
  if (picture.height == 6 * picture.width && (named == "cube" || unnamed)) return Layout::kCube;
  if (picture.height != picture.width) return Layout::kLatLong;
  if (named == "fisheye" || (unnamed && looks_like_fisheye(picture))) return Layout::kFisheye;
  return named == "equal-area" || unnamed ? Layout::kEqualArea : Layout::kLatLong;
}

Matrix3 parse_axes(std::string_view typed) {
  const auto words = text::split(typed, ' ');
  Matrix3 axes{};
  for (size_t i = 0; words.size() == 9 && i < 9; ++i)
    axes[i / 3][i % 3] = text::number(words[i]).value_or(NAN);
  const Matrix3 overlaps = times(axes, transposed(axes));
  for (size_t i = 0; i < 9; ++i) {
    if (!(std::abs(overlaps[i / 3][i % 3] - kIdentity[i / 3][i % 3]) < 1e-3)) {
      throw Error(std::format("its {} must be three unit vectors at right angles, not {}", kAxesTag,
                              text::shown(typed)));
    }
  }
  return axes;
}

}  // namespace

std::map<std::string, std::string> layout_tags(const ImageSource& image) {
  std::map<std::string, std::string> tags;
  tags[kProjectionTag] = kProjectionNames.at(static_cast<size_t>(image.projection));
  if (image.compass_from_image != kIdentity) {
    std::vector<std::string> numbers;
    for (const double number : std::views::join(image.compass_from_image))
      numbers.push_back(text::decimal(number));
    tags[kAxesTag] = text::joined(numbers, " ");
  }
  return tags;
}

void apply_layout_tags(std::string_view projection, std::string_view axes, bool from_welkin,
                       Picture& picture) {
  picture.layout = layout_of(projection, from_welkin, picture);
  // The axes are those of the named projection, and say nothing of one that another program has made from it.
  if (!axes.empty() && projection == kProjectionNames.at(static_cast<size_t>(picture.layout)))
    picture.compass_from_image = parse_axes(axes);
}

}  // namespace welkin::core
