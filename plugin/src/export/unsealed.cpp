#include "export/unsealed.hpp"

#include "formats/checksum.hpp"

namespace welkin::core {
namespace {

// What comes before each run of numbers that depends on the sky.
constexpr auto kBeforeStrengths = std::to_array<std::string_view>(
    {"\"irradiance\": [", "\"irradiance\" value=\"",
     "\")\n        float inputs:intensity = ", "sun.color = ", "\"rgb L\" [", "welkin_light\n0\n0\n3 "});
constexpr auto kBeforeOtherFigures = std::to_array<std::string_view>(
    {"\"direction\": [", "\"angular_diameter\": ", "\"horizon\": ", "\"direction\" value=\"",
     "inputs:color = (", "inputs:angle = ", "rotateXYZ = (",
     "sun.direction = ", "sun.theta = ", "\"point3 from\" [", "welkin_sun\n0\n0\n4 "});

// The checksums of each file without those runs: one for each vertical and colour space that changes its
// words, with a sun and without.
constexpr auto kShapes = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"sky.json", "8bc85949 ec983ab0 eefb1dc6"},
    {"sky.py", "3dbb6500"},
    {"sky.xml", "42896142 57de6339 74755569 877851b8"},
    {"sky.usda",
     "10c12c35 29b3f7b7 2e78702a 53cf13ff 7ab7596b 888edac1 "
     "9af0b022 b3dd6a4a b600dc08 bec8454b c556e4b3 dc5ed842"},
    {"sky.scn", "6f0620c3 a210167c cc2da781 dc1be80a"},
    {"sky.pbrt", "094be366 37758c04 551e655e 83d33929 97c4aeae befaf61a"},
    {"sky.rad", "2a3ddac5 bce4c1f2"},
});

// Removes the numbers that follow `before`, and returns them.
std::string cut_figures(std::string& text, std::string_view before) {
  const size_t found = text.find(before);
  if (found == std::string::npos) return "";
  const size_t first = found + before.size();
  std::string figures = text.substr(first, text.find_first_not_of("0123456789+-.e, \n", first) - first);
  text.erase(first, figures.size());
  return figures;
}

// Welkin computed eight digits. People type fewer.
bool has_a_round_number(const std::string& figures) {
  const std::string words = text::replaced(figures, ',', ' ');
  return std::ranges::any_of(text::split(words, ' '), [](std::string_view word) {
    const double number = text::number(word).value_or(0);
    return number != 0 && text::number(std::format("{:.4g}", number)) == number;
  });
}

}  // namespace

bool is_unsealed_export(std::string_view name, std::string text) {
  for (const std::string_view before : kBeforeStrengths) {
    if (has_a_round_number(cut_figures(text, before))) return false;
  }
  for (const std::string_view before : kBeforeOtherFigures) cut_figures(text, before);
  return std::ranges::any_of(kShapes, [&](const auto& shapes) {
    return shapes.first == name && text::has_word(shapes.second, Checksum().add(text).digits());
  });
}

}  // namespace welkin::core
