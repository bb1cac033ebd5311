// What the tags in an image's header say about its colours.
#pragma once

#include <string_view>

#include "formats/picture.hpp"

namespace welkin::core {

// From RGB with these primaries to Rec.709. Nothing for Rec.709 itself, or for primaries that span no space:
// some programs write zeros for those that they do not know.
std::optional<Matrix3> to_rec709(const ColourSpace& space);

// The primaries by which OpenEXR marks CIE XYZ.
inline constexpr ColourSpace kCieXyz{{1, 0}, {0, 1}, {0, 0}, {1.0 / 3, 1.0 / 3}};

// The Color Interop Forum's name for a linear space that Welkin writes.
std::string interop_id(const ColourSpace& space);

// Makes the picture's pixels linear and sets its primaries, by such a name. False for one that is not known.
bool apply_interop_id(std::string_view id, Picture& picture);

}  // namespace welkin::core
