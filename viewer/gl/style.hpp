// The interface's font and colours, and the few widgets that ImGui lacks.
#pragma once

#include <imgui.h>

#include <string>

namespace welkin::viewer {

inline constexpr ImU32 kAccent = IM_COL32(255, 196, 92, 255), kCard = IM_COL32(16, 18, 23, 215);
inline constexpr ImGuiWindowFlags kFixed = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                           ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus;

struct Rect {
  float left = 0, top = 0, width = 0, height = 0;

  [[nodiscard]] ImVec2 at(float u, float v) const { return {left + u * width, top + v * height}; }
  [[nodiscard]] bool holds(ImVec2 p) const {
    return p.x >= left && p.x < left + width && p.y >= top && p.y < top + height;
  }
  [[nodiscard]] bool overlaps(const Rect& r) const {
    return r.left < left + width && left < r.left + r.width && r.top < top + height && top < r.top + r.height;
  }
  bool operator==(const Rect&) const = default;
};

// Rebuilds the fonts, so it goes between frames. `density` is pixels for each of the window's units.
void set_style(float scale, float density);
ImFont* small_font();

// The unit of all layout: the font's height.
inline float em(float count = 1) { return count * ImGui::GetFontSize(); }

void begin_fixed(const char* name, const Rect& rect, ImGuiWindowFlags flags = 0);
// For the last item.
void tooltip(const std::string& text);
// A button that stays lit while `on`. Returns whether it was clicked.
bool lit_button(const char* label, bool on, const char* tip, float width = 0);
// Starts a row of the panel: its name, and then room for one widget.
void row_label(const std::string& label, const std::string& tip);
// Legible on any picture. `pivot` is the point of the text, from 0 to 1, that lies at `at`.
void shadowed_text(ImVec2 at, ImVec2 pivot, const std::string& text, ImU32 colour = IM_COL32_WHITE);

// Three or four digits, with a prefix such as k: "12.4 klx".
std::string with_prefix(double value, const char* unit);

}  // namespace welkin::viewer
