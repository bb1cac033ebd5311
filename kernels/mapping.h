// Mappings from the sphere to a table: azimuth, and a `span` that runs from 0 at the zenith to 1 at the
// nadir.
//
// WELKIN_MAPPING_LATLONG: the span is the zenith angle over pi.
//
// WELKIN_MAPPING_HORIZON: a computed sky changes fastest at the horizon, and jumps there. So the horizon is
// put at span 3/4, and the distance from it grows with the square of s = span - 3/4. That crowds rows around
// it, and takes the solid angle per span to zero on both sides. Above, the distance is an angle; below, it is
// a drop in z, with which an even ground is sampled exactly.
#ifndef WELKIN_MAPPING_H
#define WELKIN_MAPPING_H

#include "vectors.h"

#define WELKIN_HORIZON_SPAN 0.75f
// Directions count as at least this far from the poles and, in span, from the horizon, where the density per
// solid angle would be 0/0.
#define WELKIN_MAPPING_MARGIN 2e-5f

// The zenith angle of the horizon, in turns.
WELKIN_FN float welkin_horizon_turns(welkin_sky_ref sky) { return 0.25f - sky->horizon * (0.5f / WELKIN_PI); }

// The factors of s^2 that reach the zenith at span 0 and the nadir at span 1: for the angle above the horizon
// in turns, and for the drop below it.
WELKIN_FN float welkin_sky_curvature(welkin_sky_ref sky) {
  return welkin_horizon_turns(sky) * (1.0f / (WELKIN_HORIZON_SPAN * WELKIN_HORIZON_SPAN));
}
WELKIN_FN float welkin_ground_curvature(welkin_sky_ref sky) {
  return (1.0f + sky->horizon_z) * (1.0f / ((1.0f - WELKIN_HORIZON_SPAN) * (1.0f - WELKIN_HORIZON_SPAN)));
}

// The directions of one span, in the sky's frame.
WELKIN_FN welkin_ring welkin_ring_of_span(welkin_sky_ref sky, int mapping, float span) {
  if (mapping == WELKIN_MAPPING_LATLONG) return welkin_ring_at(0.5f * span);
  const float s = span - WELKIN_HORIZON_SPAN;
  const welkin_ring above = welkin_ring_at(welkin_horizon_turns(sky) - welkin_sky_curvature(sky) * s * s);
  const float z = sky->horizon_z - welkin_ground_curvature(sky) * s * s;
  const float across = welkin_sqrt(welkin_abs((1.0f - z) * (1.0f + z)));
  const welkin_ring ring = {s <= 0.0f ? above.z : z, s <= 0.0f ? above.across : across};
  return ring;
}

// Its inverse. The angle above the horizon is found from the chord to it, which is precise where it is small.
WELKIN_FN float welkin_span_of_ring(welkin_sky_ref sky, int mapping, welkin_ring ring) {
  if (mapping == WELKIN_MAPPING_LATLONG) return 2.0f * welkin_atan2_turns(ring.across, ring.z);
  const float dz = ring.z - sky->horizon_z,
              da = ring.across - welkin_sqrt(1.0f - sky->horizon_z * sky->horizon_z);
  const float height = welkin_angle_of_versine(0.5f * (dz * dz + da * da));
  const bool above = ring.z >= sky->horizon_z;
  const float square = above ? height * (0.5f / WELKIN_PI / welkin_sky_curvature(sky))
                             : (sky->horizon_z - ring.z) * (1.0f / welkin_ground_curvature(sky));
  const float s = welkin_sqrt(welkin_max(square, WELKIN_MAPPING_MARGIN * WELKIN_MAPPING_MARGIN));
  return welkin_clamp(WELKIN_HORIZON_SPAN + (above ? -s : s), 1e-6f, 1.0f);
}

// Solid angle per unit of span and turn of azimuth, which is 2 pi |dz / dspan|. For a zenith angle t, |dz| is
// `across` dt.
WELKIN_FN float welkin_mapping_jacobian(welkin_sky_ref sky, int mapping, float span, float across) {
  if (mapping == WELKIN_MAPPING_LATLONG) return 2.0f * WELKIN_PI * WELKIN_PI * across;
  const float s = span - WELKIN_HORIZON_SPAN;
  return s * (s < 0.0f ? -8.0f * WELKIN_PI * WELKIN_PI * welkin_sky_curvature(sky) * across
                       : 4.0f * WELKIN_PI * welkin_ground_curvature(sky));
}

#endif
