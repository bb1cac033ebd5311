// The skies of a weather file's records, for sums over them.
#pragma once

#include "sky/prepared.hpp"
#include "welkin/weather.h"

namespace welkin::core {

enum class Quantity { kSolar, kVisible };  // W/m2 in three equal channels, or lux in RGB

// The sun stands at the middle of the sunlit part of the record.
struct Step {
  Sky sky;  // to be read above the horizon only, and needing no tables
  double hours;
  double sun_elevation, sun_azimuth, sun_radius;  // radians, in the scene
  Vector3 direct, ground;                         // normal irradiance, and radiance
  double diffuse;                                 // on the ground
  size_t column;                                  // its place among all records of the period
};

struct Steps {
  size_t columns = 0;
  std::vector<Step> lit;
};

// A null period is the whole file, each record in its own year.
Steps steps_of(const welkin_params& params, const welkin_period* period, Quantity quantity);

}  // namespace welkin::core
