// The coordinates of the sampling grid: azimuth, and a `span` that runs from 0 at the zenith to 1 at the
// nadir.
//
// For a map the span is linear in the zenith angle, so that the grid's nodes are the texels. Other skies
// change fastest at the horizon, and jump there. So the horizon is put at span 3/4, and the distance from it
// grows with the square of the span, which crowds rows around it and takes the density per span to zero on
// both sides. Above, that distance is an angle; below, it is a drop in z, with which an even ground is
// sampled exactly.
#ifndef WELKIN_GRID_H
#define WELKIN_GRID_H

#include "vectors.h"

#define WELKIN_BANDS 4
#define WELKIN_SECTORS 8
#define WELKIN_PATCHES (WELKIN_BANDS * WELKIN_SECTORS)
#define WELKIN_HORIZON_SPAN 0.75f
// Directions count as at least this far from the poles and, in span, from the horizon, where the density per
// solid angle would be 0/0.
#define WELKIN_GRID_MARGIN 2e-5f

// The zenith angle of the horizon, in turns.
WELKIN_FN float welkin_horizon_turns(welkin_sky_ref sky) { return 0.25f - sky->horizon * (0.5f / WELKIN_PI); }

// The factors of (span - 3/4)^2: for the angle above the horizon in turns, and for the drop below it.
WELKIN_FN float welkin_sky_curvature(welkin_sky_ref sky) {
  return welkin_horizon_turns(sky) * (16.0f / 9.0f);
}
WELKIN_FN float welkin_ground_curvature(welkin_sky_ref sky) { return (1.0f + sky->horizon_z) * 16.0f; }

// The directions of one span, in the sky's frame.
WELKIN_FN welkin_ring welkin_ring_of_span(welkin_sky_ref sky, float span) {
  if (sky->type == WELKIN_SKY_ENVIRONMENT) return welkin_ring_at(0.5f * span);
  const float s = span - WELKIN_HORIZON_SPAN;
  const welkin_ring above = welkin_ring_at(welkin_horizon_turns(sky) - welkin_sky_curvature(sky) * s * s);
  const float z = sky->horizon_z - welkin_ground_curvature(sky) * s * s;
  const float across = welkin_sqrt(welkin_abs((1.0f - z) * (1.0f + z)));
  const welkin_ring ring = {s <= 0.0f ? above.z : z, s <= 0.0f ? above.across : across};
  return ring;
}

WELKIN_FN float welkin_span_at(welkin_sky_ref sky, welkin_ring ring) {
  if (sky->type == WELKIN_SKY_ENVIRONMENT) return 2.0f * welkin_atan2_turns(ring.across, ring.z);
  const float dz = ring.z - sky->horizon_z,
              da = ring.across - welkin_sqrt(1.0f - sky->horizon_z * sky->horizon_z);
  const float height = welkin_angle_of_versine(0.5f * (dz * dz + da * da));
  const bool above = ring.z >= sky->horizon_z;
  const float square = above ? height * (0.5f / WELKIN_PI / welkin_sky_curvature(sky))
                             : (sky->horizon_z - ring.z) * (1.0f / welkin_ground_curvature(sky));
  const float s = welkin_sqrt(welkin_max(square, WELKIN_GRID_MARGIN * WELKIN_GRID_MARGIN));
  return welkin_clamp(WELKIN_HORIZON_SPAN + (above ? -s : s), 1e-6f, 1.0f);
}

// Solid angle per unit of span and turn of azimuth.
WELKIN_FN float welkin_grid_jacobian(welkin_sky_ref sky, float span, float across) {
  if (sky->type == WELKIN_SKY_ENVIRONMENT) return 2.0f * WELKIN_PI * WELKIN_PI * across;
  const float s = span - WELKIN_HORIZON_SPAN;
  return s * (s < 0.0f ? -8.0f * WELKIN_PI * WELKIN_PI * welkin_sky_curvature(sky) * across
                       : 4.0f * WELKIN_PI * welkin_ground_curvature(sky));
}

// Where a row or a column of nodes lies. A map's cells need not fill the patches: those beyond the sphere are
// squeezed to nothing here, and so have no mass.
WELKIN_FN float welkin_row_span(welkin_sky_ref sky, int row) {
  return welkin_clamp(((float)row - sky->grid.row_offset) * (1.0f / sky->grid.cells_per_span), 0.0f, 1.0f);
}
WELKIN_FN float welkin_column_turns(welkin_sky_ref sky, int column) {
  return welkin_min((float)column * (1.0f / sky->grid.cells_per_turn), 1.0f);
}

#endif
