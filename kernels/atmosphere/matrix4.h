// Four streams, and 4x4 matrices over them, in lanes.
#ifndef WELKIN_ATMOSPHERE_MATRIX4_H
#define WELKIN_ATMOSPHERE_MATRIX4_H

#include "../lanes.h"

// NOLINTBEGIN(bugprone-macro-parentheses): it declares i.
#define WELKIN_FOR4(i) \
  WELKIN_UNROLL        \
  for (int i = 0; i < 4; ++i)
// NOLINTEND(bugprone-macro-parentheses)

typedef struct {
  welkin_lanes at[4];
} welkin_streams;

// The map u -> offset - matrix u.
typedef struct {
  welkin_streams row[4];
  welkin_streams offset;
} welkin_affine;

WELKIN_FN welkin_lanes welkin_dot4(const welkin_streams* a, const welkin_streams* b) {
  return (a->at[0] * b->at[0] + a->at[1] * b->at[1]) + (a->at[2] * b->at[2] + a->at[3] * b->at[3]);
}

WELKIN_FN welkin_streams welkin_apply(const welkin_affine* map, const welkin_streams* u) {
  welkin_streams result;
  WELKIN_FOR4(i) result.at[i] = map->offset.at[i] - welkin_dot4(&map->row[i], u);
  return result;
}

// Multiplies the map from the left by the inverse of `divisor`, which is used up. The divisors here are the
// identity plus a positive matrix, and need no pivoting.
WELKIN_FN void welkin_divide(welkin_affine* map, welkin_streams divisor[4]) {
  WELKIN_FOR4(p) {
    const welkin_lanes scale = 1.0f / divisor[p].at[p];
    WELKIN_FOR4(j) {
      divisor[p].at[j] *= scale;
      map->row[p].at[j] *= scale;
    }
    map->offset.at[p] *= scale;
    WELKIN_FOR4(i) {
      if (i == p) continue;
      const welkin_lanes factor = divisor[i].at[p];
      WELKIN_FOR4(j) {
        divisor[i].at[j] -= factor * divisor[p].at[j];
        map->row[i].at[j] -= factor * map->row[p].at[j];
      }
      map->offset.at[i] -= factor * map->offset.at[p];
    }
  }
}

#endif
