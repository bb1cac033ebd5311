// How Welkin's images say which direction each pixel shows.
#pragma once

#include <map>
#include <string>

#include "formats/images.hpp"
#include "formats/picture.hpp"

namespace welkin::core {

// Each is a string attribute in an EXR, and a comment, "# name=value", in a Radiance picture. The first is
// the projection's name. The second is east, north and up in the image's axes, as nine numbers; it is left
// out where they are X, Y and Z.
inline constexpr const char *kProjectionTag = "welkin:projection", *kAxesTag = "welkin:axes";

// In the order of WELKIN_LATLONG to WELKIN_PERSPECTIVE.
inline constexpr std::array<std::string_view, 5> kProjectionNames{"latlong", "equal-area", "cube", "fisheye",
                                                                  "perspective"};

// Their names and values.
std::map<std::string, std::string> layout_tags(const ImageSource& image);

// Sets the layout and axes of a picture that has its pixels. A tag that the file lacks is empty, and
// `from_welkin` is whether it has another sign of being Welkin's.
void apply_layout_tags(std::string_view projection, std::string_view axes, bool from_welkin,
                       Picture& picture);

}  // namespace welkin::core
