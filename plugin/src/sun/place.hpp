#pragma once

namespace welkin::core {

// The sun as the models need it. Angles are in radians.
struct SunPlace {
  double elevation = 0, azimuth = 0;
  double distance = 1;  // AU
  double radius = 0;    // as drawn
};

}  // namespace welkin::core
