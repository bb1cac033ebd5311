// Compile-time proof that kernels/layout.h lists every byte of every shared type: no member is left out of
// the probe, and the compiler added no padding of its own.
#include "kernels/layout.h"

#include <cstddef>
#include <type_traits>

#define WELKIN_ADD_SIZE(T, member) +sizeof(T::member)  // NOLINT(bugprone-macro-parentheses): a term of a sum
#define WELKIN_ASSERT_FILLED(T)                                                                   \
  static_assert(0 WELKIN_MEMBERS_##T(WELKIN_ADD_SIZE, T) == sizeof(T), #T " has unlisted bytes"); \
  static_assert(std::is_trivially_copyable_v<T> && std::is_standard_layout_v<T>);
WELKIN_SHARED_TYPES(WELKIN_ASSERT_FILLED)

static_assert(offsetof(PhysicalSkyLight, S0) == 128 && offsetof(PhysicalSkyLight, y_integral) == 320);
static_assert(offsetof(Sky, light) == 0 && offsetof(Sky, type) == 352 &&
              offsetof(Sky, layout_version) == 356);
static_assert(sizeof(Sky) % 32 == 0 && alignof(PhysicalSkyLight) == 32);
