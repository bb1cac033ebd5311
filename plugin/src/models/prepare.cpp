#include "models/prepare.hpp"

#include "kernels/sun.h"
#include "models/exposure.hpp"
#include "models/grid.hpp"
#include "models/models.hpp"
#include "models/sun_disc.hpp"
#include "sun/refraction.hpp"
#include "sun/setting.hpp"

namespace welkin::core {
namespace {

welkin_sun_position sun_position(const welkin_params& params) {
  if (params.uses("time") && (params.is_set("time") || weather_of(params))) {
    const double time = time_of(params);
    return sun_from(site_of(params), time);
  }
  const double elevation = params.number("sun_elevation");
  return {elevation, true_elevation(elevation, params.uses("altitude") ? params.number("altitude") : 0),
          wrapped_degrees(params.number("sun_azimuth")), 1};
}

void build_darkness(Built& built) {
  built.sky.spectra_at = built.tables.append({}, {});
  add_no_sun(built);
  add_smooth_grid(built);
}

std::shared_ptr<const Built> build(const welkin_params& params, const SunPlace& sun,
                                   const welkin_sky* previous, welkin_device& device) {
  auto built = std::make_shared<Built>();

  built->sky.layout_version = WELKIN_LAYOUT_VERSION;
  store(kIdentity, built->sky.sky_from_world);
  const std::string model = params.text("model");
  built->tables.reserve(model == "atmosphere" ? kAtmosphereFloats : size_t{16} << 10);
  if (model == "atmosphere") {
    build_atmosphere(*built, params, sun, previous, device);
  } else if (model == "preetham") {
    build_preetham(*built, params, sun);
  } else if (model == "all-weather") {
    build_all_weather(*built, params, sun);
  } else if (model == "cie") {
    build_cie(*built, params, sun);
  } else if (model == "environment") {
    build_environment(*built, params);
  } else {
    build_darkness(*built);
  }
  return built;
}

}  // namespace

SunPlace sun_place(const welkin_sun_position& position, const welkin_params& params) {
  const double distance = params.number_or("sun_distance", position.distance);
  return {radians(position.elevation), radians(position.azimuth), distance,
          disc_radius(params.number("sun_size"), distance)};
}

void orient(Sky& sky, const Matrix3& frame, double bearing) {
  const double c = std::cos(bearing), s = std::sin(bearing);
  const Matrix3 sky_from_world = times(Matrix3{{{c, -s, 0}, {s, c, 0}, {0, 0, 1}}}, frame);
  store(sky_from_world, sky.sky_from_world);
  store(times(transposed(sky_from_world), widened(welkin_sun_direction(&sky))), sky.sun.direction);
  if (sky.type == WELKIN_SKY_PHYSICAL) std::copy_n(sky.sun.direction, 3, sky.light.physical.sun_direction);
}

welkin_sky prepare(const welkin_params& params, const welkin_sky* previous, welkin_device& device) {
  params.check_for_model();
  const welkin_sun_position position = sun_position(params);
  const SunPlace sun = sun_place(position, params);
  welkin_sky sky;
  sky.params = params;
  sky.built = previous && params.same_but_for(previous->params, kBuildsNothing)
                  ? previous->built
                  : build(params, sun, previous, device);
  sky.data = sky.built->sky;

  const bool is_map = sky.data.type == WELKIN_SKY_ENVIRONMENT;
  const double shift_u = params.number("shift_u");
  orient(sky.data, params.frame(),
         radians(params.number("north")) + (is_map ? -2 * kPi * shift_u : sun.azimuth));
  if (is_map) sky.data.light.environment.shift_u = static_cast<float>(shift_u);
  if (sky.data.type == WELKIN_SKY_PHYSICAL) sky.data.light.physical.sun_phi = static_cast<float>(sun.azimuth);

  const double direct = sky.data.sun.illuminance;
  const double direct_horizontal = direct * std::max(std::sin(sun.elevation), 0.0);
  const double diffuse = welkin_luminance(narrowed(sky.built->skylight.irradiance));
  const double* typed = std::get_if<double>(&params.value("exposure"));
  const double ev100 =
      typed ? *typed : auto_exposure(sky.built->skylight.metered_luminance, direct_horizontal, !is_map);
  sky.exposure_ev100 = ev100;
  sky.luminance_per_unit = luminance_per_unit(ev100);

  if (params.uses("sun_elevation")) {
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
