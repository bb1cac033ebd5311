// Checks that run whenever a device opens.
#include "../display.h"
#include "../layout.h"

// For each type, the offset and size of every member and then the size of the whole, as this compiler lays
// them out. `object` only lends an address and is never read.
__kernel void welkin_layout_kernel(__global uint* report, const __global char* object) {
#define WELKIN_MEMBER(T, member) ((const __global WELKIN_TYPE(T)*)object)->member
#define WELKIN_REPORT_MEMBER(T, member)                                         \
  *report++ = (uint)((const __global char*)&WELKIN_MEMBER(T, member) - object); \
  *report++ = (uint)sizeof(WELKIN_MEMBER(T, member));
#define WELKIN_REPORT_TYPE(T) \
  WELKIN_MEMBERS_##T(WELKIN_REPORT_MEMBER, T)* report++ = (uint)sizeof(WELKIN_TYPE(T));
  WELKIN_SHARED_TYPES(WELKIN_REPORT_TYPE)
}

__kernel void welkin_bytes_kernel(const __global float* values, __global uint* bytes, uint count) {
  for (uint i = 0; i < count; ++i) bytes[i] = welkin_byte(welkin_srgb_level(values[i], 0.5f));
}
