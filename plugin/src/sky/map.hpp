// A decoded environment map.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <vector>

#include "sky/tables.hpp"
#include "welkin/welkin.h"

namespace welkin::core {

// What a file says about the numbers in it.
struct TexelMeaning {
  std::optional<Matrix3> to_rec709;
  double luminance = 1;  // of a texel of 1, in cd/m2: the automatic gain

  // Some programs write 0 for a scale that they do not know.
  void state_luminance(double stated) { luminance = stated > 1e-20 && stated < 1e20 ? stated : 1; }
};

// Texels that were not light as they came.
struct MapRepairs {
  size_t invalid = 0;       // with a NaN, infinite or negative value
  size_t out_of_gamut = 0;  // with a colour beyond Rec.709
  float for_infinity = 0;   // what took its place, if there was any
};

struct Map {
  struct Texel {
    int column, row;
  };

  int width = 0, height = 0;
  unsigned id = 0;
  double luminance = 1;  // as in TexelMeaning
  MapRepairs repairs;
  mutable std::atomic_flag warned;  // so that a user hears of its faults once
  RawFloats rgb;
  std::vector<Vector3> row_means;
  // Those that each carry over a thousandth of the light, which resampling must not miss.
  std::vector<Texel> bright_texels;
};

// Throws unless a map of this size is allowed.
void check_map_size(long long width, long long height);

std::shared_ptr<const Map> make_map(int width, int height, const float* rgb,
                                    const TexelMeaning& meaning = {});

}  // namespace welkin::core

struct welkin_map {
  std::shared_ptr<const welkin::core::Map> shared;
};
