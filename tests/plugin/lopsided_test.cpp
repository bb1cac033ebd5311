// A dome that is not the same on both sides of its sun.
#include "models/directions.hpp"
#include "models/disc.hpp"
#include "models/grid.hpp"
#include "models/perez/perez_sky.hpp"
#include "support/checks.hpp"

using namespace welkin::core;
using welkin::test::within;

namespace {

struct Totals {
  double lux, power;
};

// Of a Perez sky whose glow is turned this many radians away from +Y.
Totals totals_of(double turn, bool mirrored) {
  const SunPlace sun{.elevation = 0.5};
  Built built;
  built.sky.layout_version = WELKIN_LAYOUT_VERSION;
  store(kIdentity, built.sky.sky_from_world);
  set_perez_sky(built, {{-1, -0.3, 10, -3, 0.45}, {0, -1, 0, -1, 0}, {0, -1, 0, -1, 0}, {0.31, 0.33, 1000}},
                sun);
  store(Vector3{std::cos(0.5) * std::sin(turn), std::cos(0.5) * std::cos(turn), std::sin(0.5)},
        built.sky.light.physical.sun_direction);
  built.sky.mirrored = mirrored ? 1 : 0;
  add_no_sun(built);
  add_smooth_grid(built, Detail::kFine);
  return {welkin_luminance(narrowed(integrate_skylight(built.ref(), sun.elevation).irradiance)),
          built.sky.grid.power};
}

}  // namespace

TEST_SUITE("sampling") {
  TEST_CASE("a lopsided dome has the lux and the power of the same dome turned straight") {
    const Totals straight = totals_of(0, true);
    for (const double turn : {0.0, 1.5, -2.0}) {
      CHECK(totals_of(turn, false).lux == within(0.005, straight.lux));
      CHECK(totals_of(turn, false).power == within(0.005, straight.power));
    }
    CHECK(totals_of(1.5, true).lux > 1.2 * straight.lux);
  }
}
