// Evaluates a dome on rings of directions.
#pragma once

#include <vector>

#include "cpu/loops.hpp"
#include "kernels/vectors.h"
#include "numerics/angles.hpp"
#include "sky/prepared.hpp"

namespace welkin::core {

class Directions {
 public:
  // In turns.
  void add_azimuth(float azimuth) { azimuths_.push_back(welkin_direction_at(0.25F, azimuth)); }
  void add_ring(welkin_ring ring) { rings_.push_back(ring); }

  void evaluate(SkyRef sky) {
    if (values_.size() != 6 * size()) lay_out();
    Sky dome = *sky.sky;
    dome.disc_count = 0;
    loops().radiance(
        {&dome, sky.tables}, 0, size(),
        {WELKIN_SKY, Colour::kRgbOfAnyGamut, {plane(0), plane(1), plane(2)}, {plane(3), plane(4), plane(5)}});
  }

  [[nodiscard]] size_t size() const { return rings_.size() * azimuths_.size(); }
  // Ring by ring.
  [[nodiscard]] welkin_vec3 rgb(size_t i) const {
    return {values_[3 * size() + i], values_[4 * size() + i], values_[5 * size() + i]};
  }

 private:
  void lay_out() {
    values_.resize(6 * size());
    float *x = plane(0), *y = plane(1), *z = plane(2);
    for (const welkin_ring& ring : rings_) {
      for (const welkin_vec3& azimuth : azimuths_) {
        *x++ = ring.across * azimuth.x;
        *y++ = ring.across * azimuth.y;
        *z++ = ring.z;
      }
    }
  }

  float* plane(size_t index) { return values_.data() + index * size(); }

  std::vector<welkin_vec3> azimuths_;
  std::vector<welkin_ring> rings_;
  RawFloats values_;
};

// Integrates the upper hemisphere of a smooth dome whose sun stands over +Y.
Skylight integrate_skylight(SkyRef sky, double sun_elevation);

}  // namespace welkin::core
