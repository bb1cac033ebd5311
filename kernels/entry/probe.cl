// Checks that run whenever a device opens.
#include "../image/display.h"
#include "../layout.h"

__kernel void welkin_layout_kernel(__global uint* report,
                                   const __global char* object){WELKIN_SHARED_TYPES(WELKIN_REPORT_TYPE)}

__kernel void welkin_bytes_kernel(const __global float* values, __global uint* bytes, uint count) {
  for (uint i = 0; i < count; ++i) bytes[i] = welkin_byte(welkin_srgb_level(values[i], 0.5f));
}
