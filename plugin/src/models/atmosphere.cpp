// The physical atmosphere. The host describes it, and a device traces its tables; see kernels/atmosphere/.
#include <atomic>

#include "kernels/atmosphere/field.h"
#include "models/atmosphere_spectra.hpp"
#include "models/directions.hpp"
#include "models/grid.hpp"
#include "models/models.hpp"
#include "models/sun_disc.hpp"
#include "numerics/gauss.hpp"

namespace welkin::core {
namespace {

constexpr int kSunRows = 9;

AtmosphereLight describe(const welkin_params& params, const Matter& matter, const SunPlace& sun) {
  const auto number = [&](const char* name) { return static_cast<float>(params.number(name)); };
  AtmosphereLight air{};
  air.aerosol_height = number("aerosol_height");
  air.asymmetry = number("aerosol_asymmetry");
  air.aureole = number("aureole");
  const auto moment = [&](int degree) {
    return std::lerp(std::pow(air.asymmetry, static_cast<float>(degree)),
                     std::pow(WELKIN_AUREOLE_ASYMMETRY, static_cast<float>(degree)), air.aureole);
  };
  air.peak_share = moment(WELKIN_DEGREES);
  air.air_depth = bands_of(matter.air);
  air.aerosol_depth = bands_of(matter.aerosol);
  air.ozone_depth = bands_of(matter.ozone);
  air.albedo = bands_of(matter.albedo);
  const float scattered = number("aerosol_albedo");
  for (int i = 0; i < 8; ++i) {
    air.moments.s[i] = moment(i) - air.peak_share;
    air.aerosol_scattering.s[i] = scattered * air.aerosol_depth.s[i];
    air.aerosol_depth.s[i] *= 1 - scattered * air.peak_share;
  }
  air.level_scale = std::sqrt(0.8F * air.aerosol_height);

  air.altitude = number("altitude") / 1000;
  air.sun_z = static_cast<float>(std::sin(sun.elevation));
  air.sun_across = static_cast<float>(std::cos(sun.elevation));
  // The field ends 24 degrees into the night, where the sky is already far darker than starlight.
  const double dip = degrees(std::asin(-welkin_horizon_mu(air.altitude)));
  air.brightness =
      static_cast<float>(smooth_step(-30, -24, degrees(sun.elevation) + dip) / (sun.distance * sun.distance));
  // In twilight only the far end of a ray is lit, where its steps are long.
  air.view_steps = static_cast<float>(32 + 40 * smooth_step(0, -5, degrees(sun.elevation)));
  return air;
}

// A quadrature over the sphere for each level. Light jumps at the planet's limb, and is brightest just above
// it.
void place_probes(const AtmosphereLight& air, float* probes) {
  for (int level = 0; level < WELKIN_LEVELS; ++level) {
    const double limb = welkin_horizon_mu(welkin_level_height(&air, static_cast<float>(level)));
    // The nodes run from `from` to `to` as a parabola, which `crowding` bends from a line to one that starts
    // level.
    const auto add = [&](const auto& rule, double from, double to, double crowding) {
      for (const GaussNode& node : rule) {
        *probes++ = static_cast<float>(std::lerp(from, to, node.x * std::lerp(1.0, node.x, crowding)));
        *probes++ =
            static_cast<float>(std::abs(to - from) * node.weight * std::lerp(1.0, 2 * node.x, crowding));
      }
    };
    add(gauss_rule<8>(), 0, 1, 1);
    add(gauss_rule<3>(), limb, 0, 0);
    add(gauss_rule<5>(), limb, -1, 0.4);
  }
}

// The direct light of a point sun at an elevation.
Curve beam(const AtmosphereLight& air, const Matter& matter, double distance, double elevation) {
  const float mu = std::max(static_cast<float>(std::sin(elevation)), welkin_horizon_mu(air.altitude));
  const welkin_vec3 columns = welkin_columns_to_space(&air, air.altitude, mu);
  const welkin_gases gases = welkin_saturated(welkin_gases_to_space(air.altitude, mu));
  const auto nearness = static_cast<float>(1 / (distance * distance));
  Curve irradiance = solar_irradiance();
  for (size_t i = 0; i < irradiance.size(); ++i) {
    const float depth = welkin_dot(columns, {matter.air[i], matter.aerosol[i], matter.ozone[i]}) +
                        gases.oxygen * matter.oxygen[i] + gases.water * matter.water[i];
    irradiance[i] *= nearness * welkin_exp2(-WELKIN_LOG2_E * depth);
  }
  return irradiance;
}

uint64_t fresh_id() {
  static std::atomic<uint64_t> last{0};
  return ++last;
}

}  // namespace

void build_atmosphere(Built& built, const welkin_params& params, const SunPlace& sun,
                      const welkin_sky* previous, welkin_device& device) {
  const Matter matter(params);
  Sky& sky = built.sky;
  sky.type = WELKIN_SKY_ATMOSPHERE;
  const AtmosphereLight& air = sky.light.atmosphere = describe(params, matter, sun);
  sky.horizon_z = welkin_horizon_mu(air.altitude);
  sky.horizon = std::asin(sky.horizon_z);

  built.tables.allocate(WELKIN_ATMOSPHERE_END);
  sky.spectra_at = built.tables.allocate(kWavelengths * WELKIN_DESCRIPTION_SIZE);
  float* tables = built.tables.data();
  static const std::string moves =
      std::string(kBuildsNothing) +
      " sun_elevation sun_distance sun_size altitude time timezone latitude longitude";
  const bool new_field = !previous || !params.same_but_for(previous->params, moves);
  built.ids = {new_field ? fresh_id() : previous->built->ids.field, fresh_id()};
  if (new_field) {
    describe_bins(matter, tables + WELKIN_BINS_AT);
    place_probes(air, tables + WELKIN_PROBES_AT);
  } else {
    std::copy(previous->tables() + WELKIN_BINS_AT, previous->tables() + built.tables.size(),
              tables + WELKIN_BINS_AT);
  }
  device.build_atmosphere(built, new_field ? nullptr : previous->tables(), [&] {
    if (new_field) describe_wavelengths(matter, tables + sky.spectra_at);
    add_sun(built, sun, kSunRows, Sunset::kGeometric,
            [&](double elevation) { return beam(air, matter, sun.distance, elevation); });
  });
  built.skylight = integrate_skylight(built.ref(), sun.elevation);
  add_smooth_grid(built);
  // From high up the sky is black, and the light comes from below.
  built.skylight.metered_luminance = std::max(built.skylight.metered_luminance, sky.grid.power / (4 * kPi));
  built.figures = {{"aerosol_depth", matter.aerosol_depth},
                   {"turbidity", 1 + matter.aerosol_depth / kDepthPerTurbidity},
                   {"horizon_elevation", degrees(sky.horizon) + 0.0}};
}

}  // namespace welkin::core
