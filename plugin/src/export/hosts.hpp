// How each host wants its sky and its sun. No text of the user's goes into a scene file.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "numerics/matrix.hpp"
#include "welkin/welkin.h"

namespace welkin::core {

struct Rig {
  bool y_up;
  std::string colour_space;
  bool has_sun;
  Vector3 sun_direction;          // towards the sun, in the scene's axes
  Vector3 sun_irradiance;         // in the image's units and colour space
  double sun_diameter;            // degrees
  std::optional<double> horizon;  // its elevation in degrees; a map has none
  double skylight;                // the sky's illuminance on the ground, in the image's units
};

struct TextFile {
  const char* name;
  std::string text;
};

struct Host {
  const char* name;
  const char* image;  // its file name
  int projection;
  Matrix3
      compass_from_image;  // turns a direction of Welkin's projection into the one that the host reads there
  bool turns;              // its scenes may have Y up
  const char* colour_spaces;
  std::vector<TextFile> (*scene)(const Rig&);
  // It renders in Rec.709 and would convert only the image, so its bundle is converted beforehand.
  bool always_rec709 = false;
};

std::span<const Host> hosts();

}  // namespace welkin::core
