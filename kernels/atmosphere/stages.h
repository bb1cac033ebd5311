// The stages that build an atmosphere's tables, in order; see ../build_stages.h.
#ifndef WELKIN_ATMOSPHERE_STAGES_H
#define WELKIN_ATMOSPHERE_STAGES_H

#include "panorama.h"
#include "solver.h"

#define WELKIN_AIR (&sky->light.atmosphere)
#define WELKIN_PROBE_ITEMS (WELKIN_AIR->levels * WELKIN_PROBES * WELKIN_PROBE_GROUPS)
#define WELKIN_MOMENT_ITEMS (WELKIN_AIR->levels * WELKIN_MODES * WELKIN_PROBE_GROUPS)

// clang-format off
// All that is independent of the sun.
#define WELKIN_FIELD_STAGES(X) \
  X(sunlight, WELKIN_AIR->sunlight_heights * WELKIN_SUNLIGHT_ANGLES, 1, welkin_build_sunlight(WELKIN_AIR, tables, item, band)) \
  X(probes, WELKIN_PROBE_ITEMS, 1, welkin_probe_sunlight(WELKIN_AIR, tables, work, item, band)) \
  X(moments, WELKIN_MOMENT_ITEMS, 1, welkin_project_probes(WELKIN_AIR, tables, work, item, band, false)) \
  X(estimate, WELKIN_SUN_ANGLES, 1, welkin_solve(WELKIN_AIR, tables, work, item, 0, band)) \
  X(drift, WELKIN_PROBE_ITEMS, 1, welkin_probe_drift(WELKIN_AIR, tables, work, item, band)) \
  X(more_moments, WELKIN_MOMENT_ITEMS, 1, welkin_project_probes(WELKIN_AIR, tables, work, item, band, true)) \
  X(solution, WELKIN_SUN_ANGLES * WELKIN_MODES, 1, welkin_solve(WELKIN_AIR, tables, work, item % WELKIN_SUN_ANGLES, item / WELKIN_SUN_ANGLES, band)) \
  X(field, WELKIN_AIR->levels * WELKIN_SUN_ANGLES, 1, welkin_pack_field(WELKIN_AIR, tables, work, item, band))

#define WELKIN_PANORAMA_STAGES(X) \
  X(diffuse, WELKIN_PANORAMA_ROWS * WELKIN_FIELD_GROUPS * WELKIN_FIELD_SLICES, 1, welkin_build_diffuse(sky, &WELKIN_AIR->panorama, tables, work, item, band)) \
  X(bands, WELKIN_PANORAMA_ROWS * WELKIN_PANORAMA_GROUPS, 1, welkin_build_bands(sky, &WELKIN_AIR->panorama, tables, work, item, band)) \
  X(gases, WELKIN_PANORAMA_ROWS, 0, welkin_build_gases(sky, &WELKIN_AIR->panorama, tables, item)) \
  X(colours, WELKIN_PANORAMA_ROWS * WELKIN_PANORAMA_GROUPS, 0, welkin_build_colours(WELKIN_AIR, &WELKIN_AIR->panorama, tables, work, item))
// clang-format on

#endif
