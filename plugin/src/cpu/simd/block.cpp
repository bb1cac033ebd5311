#include "cpu/simd/block.hpp"

namespace welkin::core::WELKIN_ISA {

void normalise(SkyRef ref, welkin_in3 directions, size_t first, size_t count, UnitBlock& units) {
  const Sky sky = *ref.sky;
  VectorBlock spare;
  const welkin_in3 planes = planes_at(directions, first, count, spare);
  unsigned in_sun = 0;
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) {
    const welkin_vec3 given = get(planes, i), d = welkin_unit(given);
    put(units, i, d);
    units.valid[i] = welkin_is_direction(given) ? ~0U : 0U;
    in_sun |= welkin_in_sun(&sky, d) ? ~0U : 0U;
  }
  units.in_sun = in_sun != 0;
  for (size_t i = count; i % kWidestVector != 0; ++i) put(units, i, welkin_zero3());
}

}  // namespace welkin::core::WELKIN_ISA
