
#include <algorithm>
#include <bit>
#include <cmath>
#include <format>

#include "widgets/overlays.hpp"

namespace welkin::viewer {
namespace {

// Roughly how each wavelength looks.
ImU32 hue_of(float nm) {
  const auto bump = [&](float peak, float below, float above) {
    return std::exp(-std::pow((nm - peak) / (nm < peak ? below : above), 2.0F));
  };
  return welkin_display_pixel(
      welkin_v3(bump(620, 50, 75) + 0.2F * bump(415, 30, 25), 0.8F * bump(540, 45, 50), bump(450, 50, 35)) +
          welkin_v3(0.04F, 0.04F, 0.04F),
      1, 1);
}

void draw_spectrum(const Rect& plot, const Light& light, welkin_vec3 direction) {
  constexpr size_t kCount = 236;
  std::array<float, kCount> nm{}, radiance{};
  for (size_t i = 0; i < kCount; ++i) nm[i] = 360 + 2 * static_cast<float>(i);
  welkin_sky_spectral(light.handle(), std::bit_cast<Vec3>(direction).data(), WELKIN_SUN_AND_SKY, kCount,
                      nm.data(), radiance.data());
  const float peak = std::ranges::max(radiance);
  for (size_t i = 0; i < kCount && peak > 0; ++i) {
    ImGui::GetWindowDrawList()->AddRectFilled(plot.at(static_cast<float>(i) / kCount, 1 - radiance[i] / peak),
                                              plot.at(static_cast<float>(i + 1) / kCount, 1), hue_of(nm[i]));
  }
  ImGui::PushFont(small_font());
  const ImU32 faint = ImGui::GetColorU32(ImGuiCol_TextDisabled);
  for (const int mark : {400, 500, 600, 700})
    shadowed_text(plot.at(static_cast<float>(mark - 360) / 472, 1), {0.5F, -0.1F}, std::to_string(mark),
                  faint);
  shadowed_text(plot.at(1, 1), {1, -0.1F}, "nm", faint);
  shadowed_text(plot.at(1, 0), {1, 1.1F}, "peak " + with_prefix(peak, "W/(m² sr nm)"), faint);
  ImGui::PopFont();
}

// The upper two leave room for a scene's compass.
Rect free_corner(const Rect& area, ImVec2 size, std::span<const Rect> keep_clear) {
  const float left = area.left + em(0.6F), right = area.at(1, 1).x - em(0.6F) - size.x,
              top = area.top + em(2), bottom = area.at(1, 1).y - em(0.6F) - size.y;
  for (const auto& [x, y] : {std::pair{right, bottom}, {left, bottom}, {right, top}, {left, top}}) {
    const Rect card{x, y, size.x, size.y};
    if (std::ranges::none_of(keep_clear, [&](const Rect& other) { return card.overlaps(other); }))
      return card;
  }
  return {right, bottom, size.x, size.y};
}

}  // namespace

void draw_meter(const Rect& area, const Light& light, double north, const std::optional<Reading>& reading,
                std::span<const Rect> keep_clear) {
  std::vector<std::pair<const char*, std::string>> rows;
  if (reading) {
    const auto [x, y, z] = reading->xyz;
    const double kelvin = welkin_colour_temperature(std::bit_cast<Vec3>(reading->xyz).data());
    rows = {
        {"Elevation, azimuth", std::format("{:.1f}°, {:.1f}°", elevation_of(reading->direction),
                                           std::fmod(azimuth_of(reading->direction) - north + 720, 360))},
        {"Luminance", with_prefix(y, "cd/m²")},
        {"Chromaticity x, y",
         y > 0 ? std::format("{:.3f}, {:.3f}", x / (x + y + z), y / (x + y + z)) : "none"},
        {"Colour temperature", kelvin > 0 ? std::format("{:.0f} K", 10 * std::round(kelvin / 10)) : "none"}};
  }
  rows.emplace_back("Direct, facing the sun",
                    with_prefix(light.figure("direct_normal_lux").value_or(0), "lx"));
  rows.emplace_back("Diffuse, on the ground",
                    with_prefix(light.figure("diffuse_horizontal_lux").value_or(0), "lx"));

  const float plot = reading && reading->is_sky ? em(5.2F) : 0, line = em(1.15F), pad = em(0.6F);
  const float height = plot + line * static_cast<float>(rows.size()) + 2 * pad;
  const Rect card = free_corner(area, {em(16.6F), height}, keep_clear);
  ImGui::GetWindowDrawList()->AddRectFilled(card.at(0, 0), card.at(1, 1), kCard, em(0.4F));
  if (reading && reading->is_sky)
    draw_spectrum({card.left + pad, card.top + pad + em(), card.width - 2 * pad, plot - em(2.2F)}, light,
                  reading->direction);
  float top = card.top + pad + plot;
  for (const auto& [name, value] : rows) {
    shadowed_text({card.left + pad, top}, {0, 0}, name, ImGui::GetColorU32(ImGuiCol_TextDisabled));
    shadowed_text({card.at(1, 0).x - pad, top}, {1, 0}, value);
    top += line;
  }
}

}  // namespace welkin::viewer
