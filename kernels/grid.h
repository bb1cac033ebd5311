// The coordinates of the sampling grid: azimuth, and a `span` that runs from 0 at the zenith to 1 at the
// nadir.
//
// For a map the span is linear in the zenith angle, so that the grid's nodes are the texels. Other skies
// change fastest at the horizon, and jump there: the horizon is put at span 3/4 and the angle from it grows
// with the square of the span, which crowds rows around it and takes the density per span to zero on both
// sides.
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

// zenith = horizon + curvature (span - 3/4)^2, with one curvature above the horizon and one below.
WELKIN_FN float welkin_span_curvature(welkin_sky_ref sky, bool above) {
  const float horizon = welkin_horizon_turns(sky);
  return above ? horizon * (-1.0f / (WELKIN_HORIZON_SPAN * WELKIN_HORIZON_SPAN))
               : (0.5f - horizon) * (1.0f / ((1.0f - WELKIN_HORIZON_SPAN) * (1.0f - WELKIN_HORIZON_SPAN)));
}

WELKIN_FN float welkin_zenith_of_span(welkin_sky_ref sky, float span) {
  if (sky->type == WELKIN_SKY_ENVIRONMENT) return 0.5f * span;
  const float s = span - WELKIN_HORIZON_SPAN;
  return welkin_horizon_turns(sky) + welkin_span_curvature(sky, s < 0.0f) * s * s;
}

// For a direction in the sky's frame, given by its height and its distance from the vertical axis.
WELKIN_FN float welkin_span_at(welkin_sky_ref sky, float z, float across) {
  if (sky->type == WELKIN_SKY_ENVIRONMENT) return 2.0f * welkin_atan2_turns(across, z);
  // Turning the direction by the horizon's dip first keeps the small angles near the horizon precise.
  const float cos_horizon = welkin_sqrt(1.0f - sky->horizon_z * sky->horizon_z);
  const float height = welkin_atan2_turns(z * cos_horizon - across * sky->horizon_z,
                                          across * cos_horizon + z * sky->horizon_z);
  const bool above = height >= 0.0f;
  const float flatness =
      above ? 1.0f / welkin_span_curvature(sky, true) : 1.0f / welkin_span_curvature(sky, false);
  const float s = welkin_max(welkin_sqrt(welkin_abs(height * flatness)), WELKIN_GRID_MARGIN);
  return WELKIN_HORIZON_SPAN + (above ? -s : s);
}

// Solid angle per unit of span and turn of azimuth.
WELKIN_FN float welkin_grid_jacobian(welkin_sky_ref sky, float span, float across) {
  const float s = span - WELKIN_HORIZON_SPAN;
  const float turns_per_span =
      sky->type == WELKIN_SKY_ENVIRONMENT ? 0.5f : 2.0f * s * welkin_span_curvature(sky, s < 0.0f);
  return 4.0f * WELKIN_PI * WELKIN_PI * turns_per_span * across;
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
