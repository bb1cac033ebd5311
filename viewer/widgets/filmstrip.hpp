// The built-in presets, as a row of thumbnails.
#pragma once

#include <list>
#include <optional>

#include "gl/canvas.hpp"

namespace welkin::viewer {

class Filmstrip {
 public:
  // Returns the name of one that was clicked. One thumbnail is drawn a frame, so that the first frame is not
  // kept waiting.
  std::optional<std::string> run(const Rect& area, const std::string& current);
  [[nodiscard]] bool finished() const { return welkin_preset_name(thumbnails_.size()) == nullptr; }

 private:
  struct Thumbnail {
    std::string name, label, description;
    double order = 0;
    Texture texture;
  };

  void add(const std::string& name);

  std::list<Thumbnail> thumbnails_;
};

}  // namespace welkin::viewer
