// The ground's albedo, which every model shares.
#include "models/models.hpp"
#include "spectra/published.hpp"

namespace welkin::core {

Curve ground_albedo(const welkin_params& params) {
  const bool named = std::holds_alternative<std::string>(params.value("ground_albedo"));
  return named ? curve_of(kGrassAlbedo) : reflectance_of(params.colour("ground_albedo"));
}

Vector3 ground_rgb(const welkin_params& params) {
  if (!std::holds_alternative<std::string>(params.value("ground_albedo")))
    return params.colour("ground_albedo");
  const Curve white = mix(primary_lights(), {1, 1, 1});
  return widened(welkin_at_least3(narrowed(rgb_of(product(ground_albedo(params), white))), 0));
}

}  // namespace welkin::core
