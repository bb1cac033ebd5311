// Skies that give only a shape and an illuminance: the all-weather and CIE models. This adds their colour.
#pragma once

#include "models/perez/perez_sky.hpp"

namespace welkin::core {

// Only the sky above the horizon, which needs no tables.
void set_daylight_sky(Built& built, const Daylight& daylight, const SunPlace& sun);
// The spectral normal irradiance of its sun.
Curve daylight_beam(const Daylight& daylight, const SunPlace& sun);

void build_daylight(Built& built, const Daylight& daylight, const SunPlace& sun, const Curve& albedo);

}  // namespace welkin::core
