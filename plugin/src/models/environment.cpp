#include "kernels/sampling/distribution.h"
#include "models/disc.hpp"
#include "models/grid.hpp"
#include "models/models.hpp"
#include "sky/map.hpp"
#include "system/threads.hpp"
#include "welkin/error.hpp"

namespace welkin::core {
namespace {

// Around each ring the filter averages to the row's mean, so the hemisphere is a one-dimensional integral.
Skylight skylight_of(const Map& map, double shift_v, const Vector3& gain) {
  const int steps = std::max(4 * map.height, 512);
  Skylight light;
  for (int step = 0; step < steps; ++step) {
    const double v = (step + 0.5) / (2 * steps), solid_angle = kPi * kPi * std::sin(kPi * v) / steps;
    const double y = std::clamp((v + shift_v) * map.height - 0.5, 0.0, map.height - 1.0);
    const auto row = static_cast<size_t>(y);
    const Vector3 &upper = map.row_means[row],
                  &lower = map.row_means[std::min(row + 1, map.row_means.size() - 1)];
    for (size_t c = 0; c < 3; ++c) {
      light.irradiance[c] +=
          gain[c] * std::lerp(upper[c], lower[c], y - std::floor(y)) * solid_angle * std::cos(kPi * v);
    }
  }
  // A map's sun is part of its sky, and a low one would swamp the true mean.
  light.metered_luminance = 0.75 * welkin_luminance(narrowed(light.irradiance)) / kPi;
  return light;
}

int divided_up(int count, int parts) { return (count + parts - 1) / parts; }

void build(Built& built, const BuildInputs& inputs) {
  const welkin_params& params = inputs.params;
  if (!params.map) {
    throw Error(params.is_set(param::map) ? "the map has not been read; call welkin_params_read_files first"
                                          : "the environment model needs a map: give one as `map`");
  }
  const Map& map = *params.map;
  built.map = params.map;
  built.sky.type = WELKIN_SKY_ENVIRONMENT;
  EnvironmentLight& light = built.sky.light.environment = {};
  light.shift_v = static_cast<float>(params[param::shift_v]);
  const Vector3 luminance =
      params[param::gain].value_or(Vector3{map.luminance, map.luminance, map.luminance});
  store(luminance, light.gain);
  built.figures.push_back({"gain", welkin_luminance(narrowed(luminance))});
  light.map_id = map.id;
  light.width = map.width;
  light.height = map.height;

  // The grid's nodes are the texel centres, so that the pdf has the filter's shape.
  SkyGrid& grid = built.sky.grid;
  const double first_node = static_cast<double>(light.shift_v) * map.height - 0.5;
  const int first_row = static_cast<int>(std::floor(first_node));
  grid.mapping = WELKIN_MAPPING_LATLONG;
  grid.rows = divided_up(map.height + 1, WELKIN_BELTS);
  grid.columns = divided_up(map.width, WELKIN_SECTORS);
  grid.cells_per_turn = static_cast<float>(map.width);
  grid.cells_per_span = static_cast<float>(map.height);
  grid.azimuth_offset = -0.5F / static_cast<float>(map.width);
  grid.row_offset = static_cast<float>(first_node - first_row);

  built.tables.reserve(map.rgb.size() + grid_floats(grid) + size_t{16} * WELKIN_CURVE_SIZE);
  light.texels_at = built.tables.allocate(map.rgb.size());
  parallel_ranges(map.rgb.size(), size_t{1} << 18, [&](size_t first, size_t end) {
    std::copy(map.rgb.data() + first, map.rgb.data() + end, built.tables.data() + light.texels_at + first);
  });
  built.sky.spectra_at = built.tables.append(primary_lights(), {});
  add_no_sun(built);
  built.skylight = skylight_of(map, light.shift_v, luminance);

  const welkin_vec3 gain = welkin_load3(light.gain);
  const auto width = static_cast<size_t>(map.width),
             nodes = static_cast<size_t>(WELKIN_SECTORS * grid.columns) + 1;
  add_grid(built, [&](int row, float* out) {
    const float* texels =
        map.rgb.data() + 3 * width * static_cast<size_t>(std::clamp(first_row + row, 0, map.height - 1));
    for (size_t i = 0; i < width; ++i) out[i] = welkin_luminance(welkin_load3(texels + 3 * i) * gain);
    std::fill(out + width, out + nodes, out[0]);
  });
}

}  // namespace

const Model kEnvironment{
    .build = build,
    .bearing = [](const welkin_params& params) { return -2 * kPi * params[param::shift_u]; },
    .after_turn =
        [](Sky& sky, const welkin_params& params, const SunPlace& /*sun*/) {
          sky.light.environment.shift_u = static_cast<float>(params[param::shift_u]);
        },
    .absolute = false};

}  // namespace welkin::core
