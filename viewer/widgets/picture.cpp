#include "widgets/picture.hpp"

#include <bit>

#include "text/text.hpp"
#include "widgets/overlays.hpp"

namespace welkin::viewer {

double Picture::north() const { return text::number(document_.params().get("north")).value_or(0); }

void Picture::face_the_sun() {
  const Light& light = document_.light();
  const double low = light.figure("horizon_elevation").value_or(0),
               sun = light.figure("sun_elevation").value_or(20);
  // Wide enough for both the horizon and the sun, which stands a little right of the middle.
  sky_camera_.field_of_view = static_cast<float>(std::clamp(sun - low + 26, 56.0, 100.0));
  sky_camera_.elevation = static_cast<float>(low + 0.5 * sky_camera_.field_of_view - 13);
  sky_camera_.azimuth = static_cast<float>(light.figure("sun_azimuth").value_or(192) + north() - 12);
}

void Picture::set_scene(std::shared_ptr<const tracer::Scene> scene) {
  scene_camera_ = scene->camera;
  subject.scene = std::move(scene);
}

std::optional<ImVec2> Picture::sun_point() const {
  return document_.has_sun() ? subject.lens.point_of(welkin_load3(document_.light().sun().direction))
                             : std::nullopt;
}

Picture::Grip Picture::grip_at(ImVec2 point) const {
  if (const auto sun = sun_point(); sun && std::hypot(sun->x - point.x, sun->y - point.y) < em(1.5F))
    return Grip::kSun;
  if (pinned_ && std::abs(subject.lens.rect.at(divider_, 0).x - point.x) < em(0.6F)) return Grip::kDivider;
  return subject.lens.has_camera() ? Grip::kCamera : document_.has_sun() ? Grip::kSun : Grip::kNothing;
}

// Given a place and a time, the sun keeps to that day's path.
void Picture::drag_sun(welkin_vec3 direction) {
  document_.edit([&](Params& params) {
    if (!document_.has_time()) {
      const auto rounded = [](double angle) { return std::round(100 * angle) / 100; };
      params.set("sun_elevation", rounded(elevation_of(direction)))
          .set("sun_azimuth", rounded(std::fmod(azimuth_of(direction) - north() + 720, 360)));
      return;
    }
    sun_path_.follow(params);
    const SunPath::Curve& day = sun_path_.day;
    const auto nearest = std::ranges::min_element(day.begin() + 1, day.end() - 1, {}, [&](welkin_vec3 sun) {
      return welkin_distance2(sun, direction);
    });
    const welkin_vec3 step = (nearest[1] - nearest[-1]) * 0.5F;
    const double steps =
        static_cast<double>(nearest - day.begin()) +
        std::clamp(welkin_dot(direction - *nearest, step) / welkin_dot(step, step), -0.8F, 0.8F);
    params.move_to(sun_path_.midnight + 60 * std::round(steps * SunPath::kDayStep / 60));
  });
}

// The sky follows the hand; a scene turns about its target.
void Picture::move_camera() {
  const ImGuiIO& io = ImGui::GetIO();
  tracer::Camera& moved = camera();
  const float per_pixel = moved.field_of_view / subject.lens.rect.height;
  const ImVec2 drag = grip_ == Grip::kCamera && !ImGui::IsItemActivated() ? io.MouseDelta : ImVec2();
  const float zoom = ImGui::IsItemHovered() ? std::pow(0.88F, io.MouseWheel) : 1;
  if (view != View::kScene) {
    moved.azimuth -= drag.x * per_pixel;
    moved.elevation = std::clamp(moved.elevation + drag.y * per_pixel, -90.0F, 90.0F);
    moved.field_of_view = std::clamp(moved.field_of_view * zoom, 1.0F, 130.0F);
  } else if (io.KeyShift || io.MouseDown[2]) {
    const float scale = moved.distance * per_pixel * WELKIN_PI / 180;
    moved.target =
        welkin_v3(0, 0, scale * drag.y) + moved.target - towards(0, moved.azimuth + 90) * (scale * drag.x);
    moved.target.z = std::max(moved.target.z, 0.0F);
  } else {
    moved.distance =
        std::clamp(moved.distance * zoom, 0.001F * subject.scene->radius, 100 * subject.scene->radius);
    moved.azimuth += 3 * drag.x * per_pixel;
    const float on_the_ground =
        std::asin(std::min(moved.target.z / moved.distance - 0.02F, 1.0F)) * 180 / WELKIN_PI;
    moved.elevation = std::clamp(moved.elevation - 3 * drag.y * per_pixel, -89.0F,
                                 subject.shot.ground ? on_the_ground : 89.0F);
  }
}

void Picture::handle_mouse(bool hovered) {
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemActivated())
    grip_ = io.MouseDown[1] && document_.has_sun() ? Grip::kSun : grip_at(io.MousePos);
  const bool moved = ImGui::IsItemActivated() || io.MouseDelta.x != 0 || io.MouseDelta.y != 0;
  if (grip_ == Grip::kSun && moved) drag_sun(subject.lens.direction_at(io.MousePos));
  if (grip_ == Grip::kDivider)
    divider_ = std::clamp((io.MousePos.x - subject.lens.rect.left) / subject.lens.rect.width, 0.02F, 0.98F);
  if (subject.lens.has_camera()) move_camera();
  if (!ImGui::IsItemActive()) grip_ = Grip::kNothing;
  const Grip shown = grip_ == Grip::kNothing && hovered ? grip_at(io.MousePos) : grip_;
  if (shown == Grip::kSun || shown == Grip::kDivider)
    ImGui::SetMouseCursor(shown == Grip::kSun ? ImGuiMouseCursor_Hand : ImGuiMouseCursor_ResizeEW);
}

void Picture::draw(bool hurried) {
  const Rect& rect = subject.lens.rect;
  const ImVec2 density = ImGui::GetIO().DisplayFramebufferScale;
  subject.pixels = {static_cast<int>(std::lround(rect.width * density.x)),
                    static_cast<int>(std::lround(rect.height * density.y))};
  const double seconds = (view == View::kScene ? hurried ? 0.024 : 0.04 : 0.014) / (pinned_ ? 2 : 1);
  panes_[0].refresh(display_, document_.light(), subject, hurried, seconds);
  if (pinned_) {
    // One legend, or an exposure that the user has set, holds for both.
    const bool shared = subject.false_colour || document_.params().get("exposure") != "auto";
    Params params = pinned_->params;
    if (shared) params.set("exposure", document_.light().figure("exposure_ev100").value_or(0));
    if (const Light light(params, &pinned_->light);
        light.figure("exposure_ev100") != pinned_->light.figure("exposure_ev100"))
      pinned_->light = light;
    panes_[1].refresh(display_, pinned_->light, subject, hurried, seconds);
  }
  clear_window();
  panes_[0].show(rect, pinned_ ? divider_ : 0, 1);
  if (pinned_) panes_[1].show(rect, 0, divider_);
}

void Picture::overlay(const Rect& area, bool hovered) {
  const Lens& lens = subject.lens;
  const ImVec2 mouse = ImGui::GetMousePos();
  draw_compass(lens, north(), document_.light().figure("horizon_elevation").value_or(0));
  if (shows_sun_path && document_.has_time()) {
    sun_path_.follow(document_.params());
    draw_sun_path(lens, sun_path_);
  }
  std::vector<Rect> keep_clear;
  if (const auto sun = sun_point()) {
    draw_sun_handle(*sun,
                    grip_ == Grip::kSun || (hovered && lens.has_camera() && grip_at(mouse) == Grip::kSun));
    keep_clear.push_back({sun->x - em(1.5F), sun->y - em(1.5F), em(3), em(3)});
  }
  if (pinned_) {
    const ImVec2 top = lens.rect.at(divider_, 0), middle = lens.rect.at(divider_, 0.5F);
    ImGui::GetWindowDrawList()->AddLine(top, lens.rect.at(divider_, 1), IM_COL32_WHITE, em(0.1F));
    ImGui::GetWindowDrawList()->AddCircleFilled(middle, em(0.4F), IM_COL32_WHITE);
    ImGui::GetWindowDrawList()->AddRectFilled({top.x - em(4), top.y + em(2)},
                                              {top.x + em(4), top.y + em(3.5F)}, kCard, em(0.4F));
    shadowed_text({top.x - em(2), top.y + em(2.75F)}, {0.5F, 0.5F}, "Kept");
    shadowed_text({top.x + em(2), top.y + em(2.75F)}, {0.5F, 0.5F}, "Current");
  }
  if (subject.false_colour)
    keep_clear.push_back(
        draw_false_colour_legend(area, document_.light().figure("luminance_per_unit").value_or(1)));

  const welkin_vec3 direction = lens.direction_at(mouse);
  const bool in_picture = hovered && grip_ == Grip::kNothing && lens.rect.holds(mouse) &&
                          (view != View::kFisheye || direction.z >= 0);
  const float u = (mouse.x - lens.rect.left) / lens.rect.width,
              v = (mouse.y - lens.rect.top) / lens.rect.height;
  const bool left = pinned_ && in_picture && u < divider_;
  const Light& light = left ? pinned_->light : document_.light();
  std::optional<Reading> reading;
  if (in_picture && view != View::kScene) {
    reading = {direction, {}, true};
    const welkin_in3 in{&direction.x, &direction.y, &direction.z};
    const welkin_out3 out{&reading->xyz.x, &reading->xyz.y, &reading->xyz.z};
    check(welkin_batch_xyz(light.handle(), nullptr, 1, WELKIN_SUN_AND_SKY, &in, &out));
  } else if (const auto rgb = in_picture ? panes_[left].traced_at(u, v) : std::nullopt) {
    // A pixel with the sky's own colour shows the sky.
    const welkin_vec3 sky = welkin_load3(light.radiance(std::bit_cast<Vec3>(direction)).data());
    reading = {direction, welkin_xyz_from_rgb(*rgb),
               tracer_largest(sky - *rgb) < 0.01F * tracer_largest(sky)};
  }
  if (reading) keep_clear.push_back({mouse.x, mouse.y, 1, 1});
  draw_meter(area, light, north(), reading, keep_clear);
}

void Picture::run(const Rect& area, bool hurried) {
  if (area.width < 2 || area.height < 2) return;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2());
  begin_fixed(
      "picture", area,
      ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();
  ImGui::InvisibleButton("picture", {area.width, area.height},
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  const bool hovered = ImGui::IsItemHovered();
  subject.lens = Lens::fitted(view, camera(), area);
  handle_mouse(hovered);
  subject.lens.camera = camera();
  draw(hurried || grip_ != Grip::kNothing);
  overlay(area, hovered);
  ImGui::End();
}

}  // namespace welkin::viewer
