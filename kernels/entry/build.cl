// A kernel for each stage that builds tables. Neighbouring work items take neighbouring bands.
#include "../build_stages.h"

#define WELKIN_STAGE_KERNEL(name, items, by_band, statement)                                    \
  __kernel void welkin_##name##_kernel(welkin_sky_ref sky, __global float* restrict tables,     \
                                       __global float* restrict work) {                         \
    const int id = (int)get_global_id(0), groups = (by_band) ? WELKIN_BANDS / WELKIN_LANES : 1; \
    const int item = id / groups, band = id % groups * WELKIN_LANES;                            \
    (void)work, (void)band;                                                                     \
    if (item < (items)) statement;                                                              \
  }

WELKIN_BUILD_STAGES(WELKIN_STAGE_KERNEL)
