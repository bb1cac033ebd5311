// The registry of sky models: the one place that names them.
#pragma once

// X(the value of `model`, the Model that sets it up, whether it has a sun that can be placed). The first is
// the default.
// clang-format off
#define WELKIN_MODEL_LIST(X) \
  X("atmosphere", kAtmosphere, true) \
  X("preetham", kPreetham, true) \
  X("all-weather", kAllWeather, true) \
  X("cie", kCie, true) \
  X("environment", kEnvironment, false) \
  X("none", kDarkness, false)
// clang-format on
