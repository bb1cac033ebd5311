// The physical atmosphere. The host describes it, and a device traces its tables; see kernels/atmosphere/.

#include "kernels/atmosphere/stages.h"
#include "models/atmosphere/air.hpp"
#include "models/directions.hpp"
#include "models/disc.hpp"
#include "models/grid.hpp"
#include "models/models.hpp"
#include "system/ids.hpp"

namespace welkin::core {
namespace {

constexpr int kSunRows = 9;
// Room for the discs and the grid, which follow the atmosphere's own tables.
constexpr size_t kLaterFloats = WELKIN_MOST_DISCS * (kSunRows + 1) * WELKIN_CURVE_SIZE + (size_t{8} << 10);

#define WELKIN_STAGE_NAME(name, items, by_band, statement) #name,
constexpr std::string_view kFieldStages[] = {WELKIN_FIELD_STAGES(WELKIN_STAGE_NAME)};
constexpr std::string_view kPanoramaStages[] = {WELKIN_PANORAMA_STAGES(WELKIN_STAGE_NAME)};

AtmospherePanorama panorama_under(const SunPlace& sun, float altitude) {
  AtmospherePanorama panorama{};
  panorama.towards[1] = 1;
  panorama.sun_z = static_cast<float>(std::sin(sun.elevation));
  panorama.sun_across = static_cast<float>(std::cos(sun.elevation));
  // The field ends 24 degrees into the night, where the sky is already far darker than starlight.
  const double dip = degrees(std::asin(-welkin_horizon_mu(altitude)));
  panorama.brightness =
      static_cast<float>(smooth_step(-30, -24, degrees(sun.elevation) + dip) / (sun.distance * sun.distance));
  // In twilight only the far end of a ray is lit, where its steps are long.
  panorama.steps = static_cast<float>(32 + 40 * smooth_step(0, -5, degrees(sun.elevation)));
  return panorama;
}

// Where the parts of the tables end: what the host writes for the stages, what is independent of the sun, and
// the rest.
struct Layout {
  size_t inputs_end, field_end, panorama_end;
};

// Sets the offsets; kernels/atmosphere/tables.h has the shapes.
Layout lay_out(AtmosphereLight& air) {
  size_t end = 0;
  const auto place = [&](size_t floats) {
    return static_cast<int>(std::exchange(end, end + Tables::padded(floats)));
  };
  Layout layout{};
  air.bins_at = place(WELKIN_BINS_SIZE);
  air.probes_at = place(probe_floats(air));
  air.columns_at = place(column_floats(air));
  layout.inputs_end = end;
  air.sunlight_at = place(static_cast<size_t>(air.sunlight_heights) * WELKIN_SUNLIGHT_ANGLES * WELKIN_BANDS);
  air.field_at = place(static_cast<size_t>(air.levels) * WELKIN_LEVEL_STRIDE);
  air.ground_light_at = place(WELKIN_SUN_ANGLES * WELKIN_BANDS);
  layout.field_end = end;
  constexpr int kRowOfBands = WELKIN_PANORAMA_COLUMNS * WELKIN_BANDS;
  air.panorama.colours_at = place(WELKIN_PANORAMA_ROWS * WELKIN_PANORAMA_COLUMNS * 4);
  air.panorama.bands_at = place(WELKIN_PANORAMA_ROWS * kRowOfBands);
  air.panorama.ground_at = place(WELKIN_GROUND_ROWS * kRowOfBands) - WELKIN_SKY_ROWS * kRowOfBands;
  // The last table, so that the segment has no padding that a device would leave unwritten.
  air.panorama.gases_at = place(2 * WELKIN_PANORAMA_ROWS);
  layout.panorama_end = static_cast<size_t>(air.panorama.gases_at) + 2 * WELKIN_PANORAMA_ROWS;
  return layout;
}

// The direct light of a point sun at an elevation.
Curve beam(const AtmosphereLight& air, const OpticalDepths& depths, double distance, double elevation) {
  const float mu = std::max(static_cast<float>(std::sin(elevation)), welkin_horizon_mu(air.altitude));
  const welkin_vec3 columns = welkin_columns_to_space(&air, air.altitude, mu);
  const welkin_gases gases = welkin_saturated(welkin_gases_to_space(&air, air.altitude, mu));
  const auto nearness = static_cast<float>(1 / (distance * distance));
  Curve irradiance = solar_irradiance();
  for (size_t i = 0; i < irradiance.size(); ++i) {
    const float depth = welkin_dot(columns, {depths.air[i], depths.aerosol[i], depths.ozone[i]}) +
                        gases.oxygen * depths.oxygen[i] + gases.water * depths.water[i];
    irradiance[i] *= nearness * welkin_exp2(-WELKIN_LOG2_E * depth);
  }
  return irradiance;
}

// The sky whose field is the same, since only the sun or the observer has moved; or null.
const welkin_sky* field_donor(const BuildInputs& inputs) {
  const welkin_sky* previous = inputs.previous;
  return previous && inputs.params.changes_since(previous->params) <= Invalidates::kLight ? previous
                                                                                          : nullptr;
}

void build(Built& built, const BuildInputs& inputs) {
  const SunPlace& sun = inputs.sun;
  const OpticalDepths depths(inputs.params);
  Sky& sky = built.sky;
  sky.type = WELKIN_SKY_ATMOSPHERE;
  // Its one light stands over +Y.
  sky.mirrored = 1;
  AtmosphereLight& air = sky.light.atmosphere = describe_air(inputs.params, depths);
  air.panorama = panorama_under(sun, air.altitude);
  air.panorama.steps *= air.fineness;
  sky.horizon_z = welkin_horizon_mu(air.altitude);
  sky.horizon = std::asin(sky.horizon_z);

  const Layout layout = lay_out(air);
  constexpr size_t kDescriptionFloats = kWavelengths * WELKIN_DESCRIPTION_SIZE;
  built.tables.reserve(layout.panorama_end + kDescriptionFloats + kLaterFloats);
  built.tables.allocate(layout.panorama_end);
  sky.spectra_at = built.tables.allocate(kDescriptionFloats);
  float* tables = built.tables.data();
  const welkin_sky* donor = field_donor(inputs);
  if (!donor) {
    std::fill_n(tables, layout.inputs_end, 0.0F);
    describe_bins(depths, tables + air.bins_at);
    place_probes(air, tables + air.probes_at);
    sum_columns(air, tables + air.columns_at);
  }
  built.segments = {donor ? donor->built->segments[0] : TableSegment{fresh_id(), layout.field_end},
                    {fresh_id(), layout.panorama_end}};
  const BuildPass passes[] = {
      {built.segments[0], donor ? donor->tables() : nullptr, layout.inputs_end, kFieldStages},
      {built.segments[1], nullptr, layout.field_end, kPanoramaStages}};
  const auto meanwhile = [&] {
    if (donor) {
      std::copy_n(donor->tables() + sky.spectra_at, kDescriptionFloats, tables + sky.spectra_at);
    } else {
      describe_wavelengths(depths, tables + sky.spectra_at);
    }
    add_sun(built, sun, kSunRows, Sunset::kGeometric,
            [&](double elevation) { return beam(air, depths, sun.distance, elevation); });
  };
  inputs.device.build(built, {passes, static_cast<size_t>(welkin_work_size(&air)), meanwhile});

  built.skylight = integrate_skylight(built.ref(), sun.elevation);
  add_smooth_grid(built, Detail::kFine);
  // From high up the sky is black, and the light comes from below.
  built.skylight.metered_luminance = std::max(built.skylight.metered_luminance, sky.grid.power / (4 * kPi));
  built.figures = {{"aerosol_depth", depths.aerosol_depth},
                   {"turbidity", 1 + depths.aerosol_depth / kDepthPerTurbidity},
                   {"horizon_elevation", degrees(sky.horizon) + 0.0}};
}

}  // namespace

const Model kAtmosphere{build};

}  // namespace welkin::core
