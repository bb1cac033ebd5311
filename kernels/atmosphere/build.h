// The stages that build an atmosphere's tables, in order. The items of a stage are independent.
#ifndef WELKIN_ATMOSPHERE_BUILD_H
#define WELKIN_ATMOSPHERE_BUILD_H

#include "solver.h"
#include "view.h"

// X(name, items, whether an item is done for each group of lanes, what it does), where air, sky, tables,
// work, item and band are in scope.
// clang-format off
#define WELKIN_FIELD_STAGES(X) \
  X(sunlight, WELKIN_SUNLIGHT_HEIGHTS * WELKIN_SUNLIGHT_ANGLES, 1, welkin_build_sunlight(air, tables, item, band)) \
  X(probes, WELKIN_LEVELS * WELKIN_PROBES * WELKIN_PROBE_GROUPS, 1, welkin_probe_sunlight(air, tables, work, item, band)) \
  X(moments, WELKIN_LEVELS * WELKIN_MODES * WELKIN_PROBE_GROUPS, 1, welkin_project_probes(tables, work, item, band, false)) \
  X(estimate, WELKIN_SUN_ANGLES, 1, welkin_solve(air, tables, work, item, 0, band)) \
  X(drift, WELKIN_LEVELS * WELKIN_PROBES * WELKIN_PROBE_GROUPS, 1, welkin_probe_drift(air, tables, work, item, band)) \
  X(more_moments, WELKIN_LEVELS * WELKIN_MODES * WELKIN_PROBE_GROUPS, 1, welkin_project_probes(tables, work, item, band, true)) \
  X(solution, WELKIN_SUN_ANGLES * WELKIN_MODES, 1, welkin_solve(air, tables, work, item % WELKIN_SUN_ANGLES, item / WELKIN_SUN_ANGLES, band)) \
  X(field, WELKIN_LEVELS * WELKIN_SUN_ANGLES, 1, welkin_pack_field(tables, work, item, band))

#define WELKIN_VIEW_STAGES(X) \
  X(diffuse, WELKIN_VIEW_ROWS * WELKIN_FIELD_GROUPS * WELKIN_FIELD_SLICES, 1, welkin_build_diffuse(sky, tables, work, item, band)) \
  X(bands, WELKIN_VIEW_ROWS * WELKIN_VIEW_GROUPS, 1, welkin_build_bands(sky, tables, work, item, band)) \
  X(gases, WELKIN_VIEW_ROWS, 0, welkin_build_gases(sky, tables, item)) \
  X(colours, WELKIN_VIEW_ROWS * WELKIN_VIEW_GROUPS, 0, welkin_build_colours(tables, work, item))
// clang-format on

#endif
