// A decoded environment map.
#pragma once

#include <memory>
#include <vector>

#include "models/tables.hpp"
#include "welkin/welkin.h"

namespace welkin::core {

struct Map {
  struct Texel {
    int column, row;
  };

  int width = 0, height = 0;
  unsigned id = 0;
  size_t repaired = 0;  // texels with a NaN, infinite or negative value, now 0
  RawFloats rgb;
  std::vector<Vector3> row_means;
  // Those that each carry over a thousandth of the light, which resampling must not miss.
  std::vector<Texel> bright_texels;
};

// Throws unless a map of this size is allowed.
WELKIN_API void check_map_size(long long width, long long height);

WELKIN_API std::shared_ptr<const Map> make_map(int width, int height, const float* rgb);

}  // namespace welkin::core

struct welkin_map {
  std::shared_ptr<const welkin::core::Map> shared;
};
