// The whole window: toolbar, panel, picture and presets.
#pragma once

#include "command_line/command_line.hpp"
#include "widgets/clock_controls.hpp"
#include "widgets/files.hpp"
#include "widgets/filmstrip.hpp"

namespace welkin::viewer {

class Workspace {
 public:
  Workspace(Window& window, Display& display, const CommandLine& line);

  // One frame. False once the user has left.
  bool run(const Events& events);
  // Whether there is more to draw, even if nothing happens.
  [[nodiscard]] Params inputs() const { return files_.inputs(); }
  [[nodiscard]] bool busy() const {
    return !picture_.finished() || !filmstrip_.finished() || clock_.playing() || files_.working() ||
           !dropped_.empty();
  }

 private:
  void toolbar(const Rect& area, const Events& events);
  void panel(const Rect& area);
  void model_row();
  void file_row(const welkin_parameter& parameter);
  void parameter_rows(bool simple);
  void scene_rows();
  void status();
  void message(const Rect& area);

  Window& window_;
  Display& display_;
  Document document_;
  Picture picture_;
  Files files_;
  ClockControls clock_;
  Filmstrip filmstrip_;
  std::deque<std::string> dropped_;
  bool leaving_ = false;
};

}  // namespace welkin::viewer
