// The sky on show and the camera that looks at it.
#pragma once

#include "canvas.hpp"

namespace welkin::viewer {

class Scene {
 public:
  Scene(const Params& params, Canvas& canvas);

  // Takes the parameters if they make a sky; otherwise keeps the one it has, and the reason in message().
  void change(Params params);
  void turn(float azimuth, float elevation);
  void zoom(float factor);
  // Redraws the canvas if anything changed.
  void refresh(Size size);

  [[nodiscard]] const Params& params() const { return params_; }
  [[nodiscard]] const Light& light() const { return light_; }
  [[nodiscard]] const Canvas& canvas() const { return canvas_; }
  [[nodiscard]] float field_of_view() const { return view_.field_of_view; }
  [[nodiscard]] const std::string& message() const { return message_; }
  // Of the last frame that changed: preparing, drawing and handing it to GL.
  [[nodiscard]] double frame_milliseconds() const { return frame_milliseconds_; }

 private:
  template <class Work>
  void timed(Work&& work);

  Canvas& canvas_;
  Params params_;
  Light light_;
  welkin_view view_{};
  bool stale_ = true;
  std::string message_;
  double frame_milliseconds_ = 0, pending_milliseconds_ = 0;
};

}  // namespace welkin::viewer
