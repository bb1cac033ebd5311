// A kernel for each stage that builds an atmosphere. Neighbouring work items take neighbouring bands.
#include "../atmosphere/build.h"

#define WELKIN_STAGE_KERNEL(name, items, by_band, call)                                     \
  __kernel void welkin_##name##_kernel(welkin_sky_ref sky, __global float* restrict tables, \
                                       __global float* restrict work) {                     \
    welkin_atmosphere_ref air = &sky->light.atmosphere;                                     \
    const int id = (int)get_global_id(0), groups = (by_band) ? 8 / WELKIN_LANES : 1;        \
    const int item = id / groups, band = id % groups * WELKIN_LANES;                        \
    (void)air, (void)work, (void)band;                                                      \
    if (item < (items)) call;                                                               \
  }

WELKIN_FIELD_STAGES(WELKIN_STAGE_KERNEL)
WELKIN_VIEW_STAGES(WELKIN_STAGE_KERNEL)
