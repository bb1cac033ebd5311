// Describes the air for the kernels: its layers, how it scatters, and how finely it is to be cut up.
#pragma once

#include "kernels/atmosphere/tables.h"
#include "models/atmosphere/spectra.hpp"

namespace welkin::core {

// All but the panorama and the offsets.
AtmosphereLight describe_air(const welkin_params& params, const OpticalDepths& depths);

// The tables at probes_at and columns_at.
inline size_t probe_floats(const AtmosphereLight& air) {
  return static_cast<size_t>(air.levels) * WELKIN_PROBES * 2;
}
inline size_t column_floats(const AtmosphereLight& air) {
  return (static_cast<size_t>(air.levels) * 2 + 1) * 3;
}
void place_probes(const AtmosphereLight& air, float* probes);
void sum_columns(const AtmosphereLight& air, float* columns);

}  // namespace welkin::core
