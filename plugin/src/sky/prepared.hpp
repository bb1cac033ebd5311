// What preparing a sky makes.
#pragma once

#include <memory>
#include <vector>

#include "parameters/values.hpp"
#include "sky/back_end.hpp"
#include "sky/tables.hpp"
#include "sun/place.hpp"

namespace welkin::core {

struct Figure {
  const char* name;
  double value;
};

// The dome's light from above the horizontal.
struct Skylight {
  Vector3 irradiance{};          // RGB lux on the ground
  double metered_luminance = 0;  // what automatic exposure goes by: the mean
};

// All that does not depend on how the sky is turned or exposed. Here the host's frame is the sky's own.
struct Built {
  Sky sky{};
  Tables tables;
  std::vector<TableSegment> segments;  // those that a device built
  std::shared_ptr<const Map> map;      // if the dome is a picture, which images must filter
  Curve sun_irradiance{};
  Skylight skylight;
  std::vector<Figure> figures;  // those that only some models have

  [[nodiscard]] SkyRef ref() const { return {&sky, tables.data()}; }
};

}  // namespace welkin::core

struct welkin_sky {
  Sky data{};
  std::shared_ptr<const welkin::core::Built> built;
  welkin_params params;
  std::vector<welkin::core::Figure> figures;
  double exposure_ev100 = 0;
  double luminance_per_unit = 1;  // of an image at this sky's exposure

  [[nodiscard]] const float* tables() const { return built->tables.data(); }
  [[nodiscard]] welkin::core::SkyRef ref() const { return {&data, tables()}; }
};
