// Integrates small, bright lights into the pixels that they fall on.
#pragma once

#include <vector>

#include "sky/prepared.hpp"

namespace welkin::core {

// Lengths are chords of the unit sphere.
struct Spot {
  welkin_vec3 direction;
  float radius;
  float detail;  // the size of the pieces that it is summed in
  bool has_rim;
};

// Averages one part of the light over each pixel that a spot touches. The sun's average is added to the
// pixel; the sky's replaces it.
void average_near_spots(const welkin_sky& sky, const SkyView& view, Rows rows, const std::vector<Spot>& spots,
                        int part, float* rgba);

}  // namespace welkin::core
