#include "formats/colour_tags.hpp"

#include <format>

#include "text/text.hpp"

namespace welkin::core {
namespace {

// Files hold chromaticities as floats, or as text of about four digits.
bool same(Chromaticity a, Chromaticity b) { return std::hypot(a.x - b.x, a.y - b.y) < 1e-4; }

bool same(const ColourSpace& a, const ColourSpace& b) {
  return same(a.red, b.red) && same(a.green, b.green) && same(a.blue, b.blue) && same(a.white, b.white);
}

// The gamuts of the Color Interop Forum's "Color Space Encodings for Texture Assets and CG Rendering".
std::vector<std::pair<std::string_view, ColourSpace>> interop_gamuts() {
  const ColourSpace rec709 = colour_space_named("rec709"), acescg = colour_space_named("acescg");
  return {{"rec709", rec709},
          {"rec2020", colour_space_named("rec2020")},
          {"ap1", acescg},
          {"ap0", {{0.7347, 0.2653}, {0, 1}, {0.0001, -0.077}, acescg.white}},
          {"p3d65", {{0.68, 0.32}, {0.265, 0.69}, rec709.blue, rec709.white}},
          {"adobergb", {rec709.red, {0.21, 0.71}, rec709.blue, rec709.white}},
          {"ciexyzd65", kCieXyz}};
}

// IEC 61966-2-1.
float from_srgb(float value) {
  return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

}  // namespace

std::optional<Matrix3> to_rec709(const ColourSpace& space) {
  const ColourSpace rec709 = colour_space_named("rec709");
  if (same(space, rec709)) return std::nullopt;
  // XYZ's equal-energy white only scales its axes. It is not the light of the scene, to be adapted from.
  const Matrix3 matrix = conversion(space, rec709, same(space, kCieXyz) ? rec709.white : space.white);
  for (const Vector3& row : matrix) {
    if (!(dot(row, row) < 1e6)) return std::nullopt;
  }
  return matrix;
}

std::string interop_id(const ColourSpace& space) {
  for (const auto& [name, gamut] : interop_gamuts()) {
    if (same(space, gamut)) return std::format("lin_{}_scene", name);
  }
  return "unknown";
}

// A name is CURVE_GAMUT_scene or CURVE_GAMUT_display, perhaps after a namespace and a colon.
bool apply_interop_id(std::string_view id, Picture& picture) {
  const auto words = text::split(id.substr(id.rfind(':') + 1), '_');
  if (words.size() < 2 || !text::has_word("lin srgb g18 g22 g24 g26", words[0])) return false;
  const auto gamuts = interop_gamuts();
  const auto gamut = std::ranges::find(gamuts, words[1], [](const auto& entry) { return entry.first; });
  if (gamut == gamuts.end()) return false;
  picture.meaning.to_rec709 = to_rec709(gamut->second);
  if (words[0] == "srgb") {
    for (float& value : picture.rgb) value = from_srgb(value);
  } else if (words[0] != "lin") {
    const auto gamma = static_cast<float>(text::number(words[0].substr(1)).value_or(10) / 10);
    for (float& value : picture.rgb) value = value > 0 ? std::pow(value, gamma) : value;
  }
  return true;
}

}  // namespace welkin::core
