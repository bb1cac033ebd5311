#include "gl/style.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <span>

namespace welkin::viewer {

static constexpr unsigned char kFont[] = {
#embed WELKIN_FONT
};

void set_style(float scale, float density) {
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.FontGlobalScale = 1 / density;
  io.Fonts->Clear();
  ImFontConfig font;
  font.FontDataOwnedByAtlas = false;
  static constexpr ImWchar kLetters[] = {0x20, 0x52F, 0x2010, 0x2033, 0};
  for (const float size : {16.0F, 13.0F})
    io.Fonts->AddFontFromMemoryTTF(const_cast<unsigned char*>(kFont), sizeof kFont,
                                   std::round(size * scale * density), &font, kLetters);

  ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
  style.FrameRounding = style.GrabRounding = style.PopupRounding = style.ChildRounding = 4;
  style.WindowBorderSize = 0;
  style.WindowPadding = {12, 8};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {6, 6};
  style.ScrollbarSize = 10;
  style.ScaleAllSizes(scale);
  const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImVec4 colour) {
    for (const ImGuiCol part : parts) style.Colors[part] = colour;
  };
  paint({ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg}, {0.095F, 0.104F, 0.125F, 1});
  paint({ImGuiCol_PopupBg, ImGuiCol_TitleBgActive}, {0.13F, 0.142F, 0.17F, 1});
  paint({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header}, {1, 1, 1, 0.085F});
  paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_FrameBgActive,
         ImGuiCol_Separator},
        {1, 1, 1, 0.16F});
  paint({ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive,
         ImGuiCol_PlotHistogram},
        {0.21F, 0.43F, 0.72F, 1});
  paint({ImGuiCol_Text}, {0.92F, 0.93F, 0.95F, 1});
  paint({ImGuiCol_TextDisabled}, {0.6F, 0.64F, 0.7F, 1});
  paint({ImGuiCol_ModalWindowDimBg}, {0, 0, 0, 0.4F});
}

ImFont* small_font() { return ImGui::GetIO().Fonts->Fonts[1]; }

void begin_fixed(const char* name, const Rect& rect, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(rect.at(0, 0));
  ImGui::SetNextWindowSize({rect.width, rect.height});
  ImGui::Begin(name, nullptr, kFixed | flags);
}

void tooltip(const std::string& text) {
  if (text.empty() || !ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(em(22));
  ImGui::TextUnformatted(text.c_str());
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

bool lit_button(const char* label, bool on, const char* tip, float width) {
  ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(on ? ImGuiCol_ButtonActive : ImGuiCol_Button));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                        ImGui::GetColorU32(on ? ImGuiCol_ButtonActive : ImGuiCol_ButtonHovered));
  const bool clicked = ImGui::Button(label, {width, 0});
  ImGui::PopStyleColor(2);
  tooltip(tip);
  return clicked;
}

void row_label(const std::string& label, const std::string& tip) {
  ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted(label.c_str());
  tooltip(tip);
  ImGui::SameLine(em(8.6F));
  ImGui::SetNextItemWidth(-1);
}

void shadowed_text(ImVec2 at, ImVec2 pivot, const std::string& text, ImU32 colour) {
  const ImVec2 size = ImGui::CalcTextSize(text.c_str()),
               corner{std::round(at.x - pivot.x * size.x), std::round(at.y - pivot.y * size.y)};
  ImDrawList* list = ImGui::GetWindowDrawList();
  for (const float offset : {-1.0F, 1.0F}) {
    list->AddText({corner.x + offset, corner.y}, IM_COL32(0, 0, 0, 120), text.c_str());
    list->AddText({corner.x, corner.y + offset}, IM_COL32(0, 0, 0, 120), text.c_str());
  }
  list->AddText(corner, colour, text.c_str());
}

std::string with_prefix(double value, const char* unit) {
  constexpr std::array kPrefixes{"µ", "m", "", "k", "M", "G"};
  const int power =
      value > 0 ? std::clamp(static_cast<int>(std::floor(std::log10(value * 1.0005) / 3)), -2, 3) : 0;
  return std::format("{:.3g} {}{}", value / std::pow(1000, power), kPrefixes[static_cast<size_t>(power) + 2],
                     unit);
}

}  // namespace welkin::viewer
