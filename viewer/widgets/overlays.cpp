#include "widgets/overlays.hpp"

#include <algorithm>
#include <cmath>
#include <format>

namespace welkin::viewer {
namespace {

// Above the horizon, and broken where the picture wraps around.
void draw_curve(const Lens& lens, const SunPath::Curve& curve, ImU32 colour, float thickness) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  std::optional<ImVec2> last;
  for (size_t i = 1; i < curve.size(); ++i) {
    welkin_vec3 from = curve[i - 1], to = curve[i];
    if (from.z < 0 && to.z < 0) continue;
    if (from.z < 0 || to.z < 0)
      (from.z < 0 ? from : to) = welkin_unit(welkin_lerp3(from, to, from.z / (from.z - to.z)));
    const auto a = lens.point_of(from), b = lens.point_of(to);
    if (!a || !b || std::abs(a->x - b->x) > lens.rect.width / 2) continue;
    if (!last || last->x != a->x || last->y != a->y) {
      list->PathStroke(colour, 0, thickness);
      list->PathLineTo(*a);
    }
    list->PathLineTo(*(last = b));
  }
  list->PathStroke(colour, 0, thickness);
}

}  // namespace

void draw_compass(const Lens& lens, double north, double horizon_elevation) {
  constexpr std::array kPoints{"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
  const bool round = lens.view == View::kFisheye;
  ImDrawList* list = ImGui::GetWindowDrawList();
  if (lens.view == View::kScene)
    list->AddRectFilledMultiColor(lens.rect.at(0, 0), {lens.rect.at(1, 0).x, lens.rect.top + em(2.4F)},
                                  IM_COL32(0, 0, 0, 130), IM_COL32(0, 0, 0, 130), 0, 0);
  for (int degrees = 0; degrees < 360; degrees += 15) {
    auto at = lens.point_of(towards(round ? 0 : horizon_elevation, north + degrees));
    if (!at) continue;
    // A scene hides its horizon, so its marks hang from the top of the picture.
    if (lens.view == View::kScene) at->y = lens.rect.top;
    const ImVec2 centre = lens.rect.at(0.5F, 0.5F);
    const ImVec2 out =
        round ? ImVec2((at->x - centre.x) * 2 / lens.rect.width, (at->y - centre.y) * 2 / lens.rect.width)
              : ImVec2(0, 1);
    const auto along = [&](float length) {
      return ImVec2(at->x + em(length) * out.x, at->y + em(length) * out.y);
    };
    list->AddLine(*at, along(degrees % 45 == 0 ? 0.4F : 0.22F), IM_COL32(255, 255, 255, 170), em(0.07F));
    if (degrees % 45 != 0 || (!round && (at->x < lens.rect.left - 1 || at->x > lens.rect.at(1, 0).x)))
      continue;
    ImVec2 label = along(1.05F);
    if (!round)
      label.x = std::clamp(label.x, lens.rect.left + em(0.9F),
                           std::max(lens.rect.at(1, 0).x - em(0.9F), lens.rect.left + em()));
    const char* point = kPoints[static_cast<size_t>(degrees / 45)];
    const ImVec2 half{ImGui::CalcTextSize(point).x / 2 + em(0.3F), em(0.58F)};
    list->AddRectFilled({label.x - half.x, label.y - half.y}, {label.x + half.x, label.y + half.y},
                        IM_COL32(16, 18, 23, 170), em(0.3F));
    shadowed_text(label, {0.5F, 0.5F}, point, degrees == 0 ? kAccent : IM_COL32_WHITE);
  }
}

void draw_sun_path(const Lens& lens, const SunPath& path) {
  for (const SunPath::Curve& curve : path.year)
    draw_curve(lens, curve, IM_COL32(255, 255, 255, 70), em(0.065F));
  draw_curve(lens, path.day, kAccent, em(0.11F));
  ImGui::PushFont(small_font());
  for (size_t hour = 0; hour < 24; ++hour) {
    const welkin_vec3 sun = path.day[hour * static_cast<size_t>(3600 / SunPath::kDayStep)];
    if (const auto at = lens.point_of(sun); at && sun.z > 0) {
      ImGui::GetWindowDrawList()->AddCircleFilled(*at, em(0.22F), kAccent);
      shadowed_text({at->x, at->y - em(0.35F)}, {0.5F, 1}, std::to_string(hour));
    }
  }
  ImGui::PopFont();
}

void draw_sun_handle(ImVec2 at, bool lit) {
  ImGui::GetWindowDrawList()->AddCircle(at, em(1.1F),
                                        lit ? IM_COL32(255, 150, 20, 255) : IM_COL32(255, 170, 50, 150), 40,
                                        em(lit ? 0.16F : 0.09F));
}

Rect draw_false_colour_legend(const Rect& area, double luminance_per_unit) {
  const Rect bar{area.left + em(1.6F), area.at(0, 1).y - em(3), std::min(em(26), area.width / 2 - em(5)),
                 em(0.8F)};
  ImDrawList* list = ImGui::GetWindowDrawList();
  const Rect card{bar.left - em(), bar.top - em(0.6F), bar.width + em(5), em(3)};
  list->AddRectFilled(card.at(0, 0), card.at(1, 1), kCard, em(0.4F));
  shadowed_text({bar.at(1, 0).x + em(0.6F), bar.at(1, 0.5F).y}, {0, 0.5F}, "cd/m²");
  const auto colour = [](float along) {
    return welkin_display_pixel(
        welkin_false_colour(std::exp2(WELKIN_FALSE_COLOUR_FROM + along * WELKIN_FALSE_COLOUR_STOPS)), 1, 1);
  };
  constexpr float kStep = 1.0F / 48;
  for (int i = 0; i < 48; ++i) {
    const float low = static_cast<float>(i) * kStep, high = low + kStep;
    list->AddRectFilledMultiColor(bar.at(low, 0), bar.at(high, 1), colour(low), colour(high), colour(high),
                                  colour(low));
  }
  ImGui::PushFont(small_font());
  const double first_decade = std::pow(10, std::floor(std::log10(luminance_per_unit)) - 3);
  for (int i = 0; i < 18; ++i) {
    const double value =
        first_decade * std::array{1, 2, 5}[static_cast<size_t>(i % 3)] * std::pow(10, std::floor(i / 3.0));
    const float along =
        (static_cast<float>(std::log2(value / luminance_per_unit)) - WELKIN_FALSE_COLOUR_FROM) /
        WELKIN_FALSE_COLOUR_STOPS;
    if (along < 0 || along > 1) continue;
    list->AddLine(bar.at(along, 1), bar.at(along, 1.4F), IM_COL32_WHITE);
    shadowed_text(bar.at(along, 1.5F), {0.5F, 0}, std::format("{:g}", value));
  }
  ImGui::PopFont();
  return card;
}

}  // namespace welkin::viewer
