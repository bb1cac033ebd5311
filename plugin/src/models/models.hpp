// What a sky model gives the library. Each defines its Model in its own file, and is named in
// parameters/model_list.hpp.
#pragma once

#include "parameters/model_list.hpp"
#include "sky/prepared.hpp"

namespace welkin::core {

struct BuildInputs {
  const welkin_params& params;
  SunPlace sun;
  const welkin_sky* previous;  // may be null; may lend what the change left valid
  welkin_device& device;
};

struct Model {
  // Fills in the dome, the sun's disc, the sampling grid and the skylight. It works in the sky's own frame,
  // in which the sun stands over +Y.
  void (*build)(Built& built, const BuildInputs& inputs);
  // Where that +Y lies, in radians clockwise from north, if not at the sun's azimuth.
  double (*bearing)(const welkin_params& params) = nullptr;
  // Updates the model's own members once the sky has been turned, if any depend on that.
  void (*after_turn)(Sky& sky, const welkin_params& params, const SunPlace& sun) = nullptr;
  // False if its light has no real units, so that exposure adapts to it in full.
  bool absolute = true;
};

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares the name.
#define WELKIN_DECLARE_MODEL(name, model, has_sun) extern const Model model;
WELKIN_MODEL_LIST(WELKIN_DECLARE_MODEL)

Curve ground_albedo(const welkin_params& params);
Vector3 ground_rgb(const welkin_params& params);

}  // namespace welkin::core
