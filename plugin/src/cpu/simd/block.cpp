#include "cpu/simd/block.hpp"

namespace welkin::core::WELKIN_ISA {

void normalise(SkyRef ref, welkin_in3 directions, size_t first, size_t count, UnitBlock& units) {
  const SkyDisc disc = ref.sky->discs[0];
  VectorBlock spare;
  const welkin_in3 planes = planes_at(directions, first, count, spare);
  unsigned inside = 0;
  WELKIN_INDEPENDENT
  for (size_t i = 0; i < count; ++i) {
    const welkin_vec3 given = get(planes, i), d = welkin_unit(given);
    put(units, i, d);
    units.valid[i] = welkin_is_direction(given) ? ~0U : 0U;
    inside |= welkin_in_disc(&disc, d) ? ~0U : 0U;
  }
  units.in_first_disc = inside != 0;
  for (size_t i = count; i % kWidestVector != 0; ++i) put(units, i, welkin_zero3());
}

bool sees_disc(SkyRef ref, int disc, int parts, size_t count, const UnitBlock& units) {
  const SkyDisc local = ref.sky->discs[disc];
  if (!(parts & welkin_disc_part(disc)) || local.illuminance <= 0) return false;
  if (disc == 0) return units.in_first_disc;
  unsigned inside = 0;
  for (size_t i = 0; i < count; ++i) inside |= welkin_in_disc(&local, get(units, i)) ? ~0U : 0U;
  return inside != 0;
}

}  // namespace welkin::core::WELKIN_ISA
