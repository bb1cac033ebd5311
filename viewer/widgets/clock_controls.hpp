// The sun's part of the panel: its angles, or a place and a time, and a weather file's year.
#pragma once

#include "document/document.hpp"
#include "gl/canvas.hpp"

namespace welkin::viewer {

class ClockControls {
 public:
  explicit ClockControls(Document& document) : document_(document) {}

  void run();
  // Moves the clock on, if it is playing.
  void tick();
  void toggle_playing() { playing_ = !playing_ && document_.has_time(); }
  [[nodiscard]] bool playing() const { return playing_; }

 private:
  void choose_mode();
  void place_rows();
  void time_rows();
  void year_map(const welkin_weather& weather);

  Document& document_;
  bool playing_ = false;
  Texture year_;
  std::optional<Params>
      year_owner_;  // keeps the records that the map shows, so that their address tells them apart
};

}  // namespace welkin::viewer
