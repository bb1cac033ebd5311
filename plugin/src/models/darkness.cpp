// The model `none`: a black sky that can still be sampled.
#include "models/disc.hpp"
#include "models/grid.hpp"
#include "models/models.hpp"

namespace welkin::core {

const Model kDarkness{[](Built& built, const BuildInputs& /*inputs*/) {
  built.sky.mirrored = 1;
  add_no_sun(built);
  add_smooth_grid(built, Detail::kCoarse);
}};

}  // namespace welkin::core
