#include "widgets/filmstrip.hpp"

#include "text/text.hpp"
#include "welkin/welkin.hpp"

namespace welkin::viewer {

void Filmstrip::add(const std::string& name) {
  const Params params = Params::built_in(name);
  const Light light(params);
  const auto figure = [&](const char* key) { return static_cast<float>(light.figure(key).value_or(0)); };
  const welkin_view view{WELKIN_PERSPECTIVE,
                         192,
                         128,
                         WELKIN_SUN_AND_SKY,
                         0,
                         figure("sun_azimuth") - 28,
                         24 + figure("horizon_elevation"),
                         66,
                         0};
  std::vector<uint32_t> pixels(size_t{192} * 128);
  check(welkin_draw_display(light.handle(), nullptr, &view, pixels.data()));

  Thumbnail& thumbnail = thumbnails_.emplace_back();
  thumbnail.name = name;
  thumbnail.label = text::replaced(name.substr(0, name.find("-20")), '-', ' ');
  thumbnail.label[0] = static_cast<char>(std::toupper(name[0]));
  thumbnail.description = params.get("description");
  // The hours of a clear day come first, and then the rest by name.
  const bool plain = params.get("model") == "atmosphere" && figure("aerosol_depth") < 0.15 &&
                     !params.is_set("altitude") && !params.is_set("water") && !params.is_set("aureole");
  thumbnail.order = plain ? figure("sun_azimuth") : 360;
  thumbnail.texture.fill({view.width, view.height}, pixels.data());
  thumbnails_.sort([](const Thumbnail& a, const Thumbnail& b) { return a.order < b.order; });
}

std::optional<std::string> Filmstrip::run(const Rect& area, const std::string& current) {
  if (!finished()) add(welkin_preset_name(thumbnails_.size()));
  std::optional<std::string> clicked;
  begin_fixed("presets", area, ImGuiWindowFlags_HorizontalScrollbar);
  if (ImGui::IsWindowHovered()) ImGui::SetScrollX(ImGui::GetScrollX() - em(4) * ImGui::GetIO().MouseWheel);
  // All of them fit, if that leaves room for their names.
  const float height = area.height - em(2.6F),
              share = ImGui::GetContentRegionAvail().x / static_cast<float>(thumbnails_.size()) -
                      ImGui::GetStyle().ItemSpacing.x;
  const float width = std::floor(std::min(std::max(share, em(5.3F)), 1.7F * height));
  ImGui::PushFont(small_font());
  for (const Thumbnail& thumbnail : thumbnails_) {
    const Rect tile{ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y, width, height};
    if (ImGui::InvisibleButton(thumbnail.name.c_str(), {width, height + em(1.15F)})) clicked = thumbnail.name;
    tooltip(thumbnail.description);
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->AddImageRounded(thumbnail.texture.id(), tile.at(0, 0), tile.at(1, 1), {0, 0.06F}, {1, 0.94F},
                          IM_COL32_WHITE, em(0.3F));
    if (thumbnail.name == current || ImGui::IsItemHovered())
      list->AddRect(tile.at(0, 0), tile.at(1, 1), thumbnail.name == current ? kAccent : IM_COL32_WHITE,
                    em(0.3F), 0, em(0.14F));
    shadowed_text(tile.at(0.5F, 1), {0.5F, -0.15F}, thumbnail.label, ImGui::GetColorU32(ImGuiCol_Text));
    ImGui::SameLine();
  }
  ImGui::PopFont();
  ImGui::End();
  return clicked;
}

}  // namespace welkin::viewer
