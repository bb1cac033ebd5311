// For hosts that carry eight bands: a Perez sky's daylight spectrum as band means, in W/(m2 sr nm), and the
// way back to XYZ.
#ifndef WELKIN_PEREZ_BANDS_H
#define WELKIN_PEREZ_BANDS_H

#include "dome.h"

WELKIN_FN void welkin_daylight_bands(welkin_physical_ref light, welkin_vec3 xyY, float bands[WELKIN_BANDS]) {
  const welkin_vec3 weights = welkin_daylight_weights(light, xyY);
  for (int i = 0; i < WELKIN_BANDS; ++i) {
    bands[i] = welkin_dot(weights, welkin_v3(welkin_band(&light->S0, i), welkin_band(&light->S1, i),
                                             welkin_band(&light->S2, i)));
  }
}

WELKIN_FN welkin_vec3 welkin_xyz_from_bands(welkin_physical_ref light, const float bands[WELKIN_BANDS]) {
  welkin_vec3 sum = welkin_zero3();
  for (int i = 0; i < WELKIN_BANDS; ++i) {
    sum = sum + welkin_v3(welkin_band(&light->observer_X, i), welkin_band(&light->observer_Y, i),
                          welkin_band(&light->observer_Z, i)) *
                    bands[i];
  }
  return sum * (WELKIN_LUMENS_PER_WATT * light->y_integral);
}

#endif
