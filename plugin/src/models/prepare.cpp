#include "models/prepare.hpp"

#include "kernels/disc/disc.h"
#include "models/disc.hpp"
#include "models/exposure.hpp"
#include "models/models.hpp"
#include "parameters/setting.hpp"
#include "sun/refraction.hpp"

namespace welkin::core {
namespace {

welkin_sun_position sun_position(const welkin_params& params) {
  if (params.uses(param::time) && (params.is_set(param::time) || weather_of(params))) {
    const double time = time_of(params);
    return sun_from(site_of(params), time);
  }
  const double elevation = params[param::sun_elevation];
  return {elevation, true_elevation(elevation, params.uses(param::altitude) ? params[param::altitude] : 0),
          wrapped_degrees(params[param::sun_azimuth]), 1};
}

const Model& model_of(const welkin_params& params) {
#define WELKIN_MODEL_ADDRESS(name, model, has_sun) &(model),
  static constexpr const Model* kModels[] = {WELKIN_MODEL_LIST(WELKIN_MODEL_ADDRESS)};
  return *kModels[params.model()];
}

std::shared_ptr<const Built> build(const Model& model, const BuildInputs& inputs) {
  auto built = std::make_shared<Built>();
  built->sky.layout_version = WELKIN_LAYOUT_VERSION;
  store(kIdentity, built->sky.sky_from_world);
  // Enough for a sky whose only tables are its sun's and its grid's.
  built->tables.reserve(size_t{16} << 10);
  model.build(*built, inputs);
  return built;
}

// The lux on the ground from the discs of one part, in the sky's own frame.
double horizontal_lux(const Sky& sky, int part) {
  double lux = 0;
  for (int i = 0; i < sky.disc_count; ++i) {
    if (welkin_disc_part(i) == part)
      lux += double{sky.discs[i].illuminance} * std::max(sky.discs[i].direction[2], 0.0F);
  }
  return lux;
}

}  // namespace

SunPlace sun_place(const welkin_sun_position& position, const welkin_params& params) {
  const double distance = params[param::sun_distance].value_or(position.distance);
  return {radians(position.elevation), radians(position.azimuth), distance,
          disc_radius(params[param::sun_size], distance)};
}

void orient(Sky& sky, const Matrix3& frame, double bearing) {
  const double c = std::cos(bearing), s = std::sin(bearing);
  const Matrix3 sky_from_world = times(Matrix3{{{c, -s, 0}, {s, c, 0}, {0, 0, 1}}}, frame);
  store(sky_from_world, sky.sky_from_world);
  for (SkyDisc& disc : std::span(sky.discs, static_cast<size_t>(sky.disc_count))) {
    for (float* axis : {disc.direction, disc.side, disc.over})
      store(times(transposed(sky_from_world), widened(welkin_load3(axis))), axis);
  }
}

welkin_sky prepare(const welkin_params& params, const welkin_sky* previous, welkin_device& device) {
  params.check_for_model();
  const welkin_sun_position position = sun_position(params);
  const SunPlace sun = sun_place(position, params);
  const Model& model = model_of(params);
  welkin_sky sky;
  sky.params = params;
  sky.built = previous && params.changes_since(previous->params) == Invalidates::kNothing
                  ? previous->built
                  : build(model, {params, sun, previous, device});
  sky.data = sky.built->sky;
  orient(sky.data, params.frame(),
         radians(params[param::north]) + (model.bearing ? model.bearing(params) : sun.azimuth));
  if (model.after_turn) model.after_turn(sky.data, params, sun);

  const double direct = sky.data.discs[0].illuminance,
               direct_horizontal = horizontal_lux(sky.built->sky, WELKIN_SUN);
  const double other_discs = horizontal_lux(sky.built->sky, WELKIN_SKY);
  const double diffuse = welkin_luminance(narrowed(sky.built->skylight.irradiance)) + other_discs;
  const std::optional<double> typed = params[param::exposure];
  const double ev100 = typed ? *typed
                             : auto_exposure(sky.built->skylight.metered_luminance,
                                             direct_horizontal + other_discs, model.absolute);
  sky.exposure_ev100 = ev100;
  sky.luminance_per_unit = luminance_per_unit(ev100);

  if (params.uses(param::sun_elevation)) {
    sky.figures = {{"sun_elevation", position.elevation},
                   {"sun_elevation_true", position.true_elevation},
                   {"sun_azimuth", position.azimuth},
                   {"sun_distance", sun.distance},
                   {"sun_angular_diameter", degrees(2 * sun.radius)}};
  }
  sky.figures.insert(sky.figures.end(), {{"direct_normal_lux", direct},
                                         {"diffuse_horizontal_lux", diffuse},
                                         {"global_horizontal_lux", diffuse + direct_horizontal}});
  sky.figures.insert(sky.figures.end(), sky.built->figures.begin(), sky.built->figures.end());
  sky.figures.insert(sky.figures.end(),
                     {{"exposure_ev100", ev100}, {"luminance_per_unit", sky.luminance_per_unit}});
  return sky;
}

}  // namespace welkin::core
