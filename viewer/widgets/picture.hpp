// The picture: its views and cameras, the comparison of two skies, and what the mouse does in it.
#pragma once

#include "document/document.hpp"
#include "document/sun_path.hpp"
#include "gl/pane.hpp"

namespace welkin::viewer {

class Picture {
 public:
  Picture(Display& display, Document& document) : display_(display), document_(document) {
    document.before_preparing = [this] { panes_[0].expect_a_change(); };
    face_the_sun();
  }

  // Handles the mouse, draws, and lays the overlays out. `hurried` while a gesture goes on.
  void run(const Rect& area, bool hurried);

  void face_the_sun();
  void set_scene(std::shared_ptr<const tracer::Scene> scene);
  // Keeps the present sky on the left, or lets it go.
  void toggle_comparison() {
    pinned_ = pinned_ ? std::nullopt : std::optional(Pinned{document_.params(), document_.light()});
  }

  [[nodiscard]] bool comparing() const { return pinned_.has_value(); }
  [[nodiscard]] bool finished() const { return panes_[0].finished() && (!pinned_ || panes_[1].finished()); }
  [[nodiscard]] const Pane& pane() const { return panes_[0]; }

  View view = View::kPerspective;
  bool shows_sun_path = true;
  Subject subject;

 private:
  enum class Grip { kNothing, kCamera, kSun, kDivider };
  struct Pinned {
    Params params;
    Light light;
  };

  [[nodiscard]] double north() const;
  [[nodiscard]] std::optional<ImVec2> sun_point() const;
  [[nodiscard]] Grip grip_at(ImVec2 point) const;
  tracer::Camera& camera() { return view == View::kScene ? scene_camera_ : sky_camera_; }
  void handle_mouse(bool hovered);
  void move_camera();
  void drag_sun(welkin_vec3 direction);
  void draw(bool hurried);
  void overlay(const Rect& area, bool hovered);

  Display& display_;
  Document& document_;
  tracer::Camera sky_camera_, scene_camera_;
  std::array<Pane, 2> panes_;  // the present sky, and the pinned one
  std::optional<Pinned> pinned_;
  float divider_ = 0.5F;
  SunPath sun_path_;
  Grip grip_ = Grip::kNothing;
};

}  // namespace welkin::viewer
