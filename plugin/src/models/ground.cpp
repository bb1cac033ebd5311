// The ground's albedo, which every model shares.
#include "models/models.hpp"
#include "spectra/published.hpp"

namespace welkin::core {

Curve ground_albedo(const welkin_params& params) {
  const auto rgb = params[param::ground_albedo];
  return rgb ? reflectance_of(*rgb) : curve_of(kGrassAlbedo);
}

Vector3 ground_rgb(const welkin_params& params) {
  if (const auto rgb = params[param::ground_albedo]) return *rgb;
  const Curve white = mix(primary_lights(), {1, 1, 1});
  return widened(welkin_at_least3(narrowed(rgb_of(product(ground_albedo(params), white))), 0));
}

}  // namespace welkin::core
