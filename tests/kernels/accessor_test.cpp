// The light with tables that are no pointer, as in a shading language. That this compiles shows that every
// read goes through the accessor, which here checks its bounds.
#include "support/checks.hpp"

namespace {

struct CheckedTables {
  std::span<const float> floats;
};

size_t reads_in_bounds = 0, reads_out_of_bounds = 0;

const float* welkin_floats_at(CheckedTables tables, int at, int count) {
  const bool inside = at >= 0 && static_cast<size_t>(at) + static_cast<size_t>(count) <= tables.floats.size();
  ++(inside ? reads_in_bounds : reads_out_of_bounds);
  return tables.floats.data() + (inside ? at : 0);
}

}  // namespace

using welkin_tables_ref = CheckedTables;
#define WELKIN_OWN_TABLES
#include "kernels/welkin_light.h"

using namespace welkin;
using namespace welkin::test;

TEST_SUITE("kernels") {
  TEST_CASE("no call reads outside the tables") {
    Random random(3);
    std::vector<NamedSky> skies = assorted_skies();
    for (int i = 0; i < 8; ++i) skies.push_back({"random", Light(random_params("", random))});
    for (const NamedSky& assorted : skies) {
      size_t bytes = 0;
      const float* floats = welkin_sky_tables(assorted.light.handle(), &bytes);
      const CheckedTables tables{{floats, bytes / sizeof(float)}};
      const auto* sky = static_cast<const Sky*>(welkin_sky_data(assorted.light.handle(), nullptr));
      for (int i = 0; i < 300; ++i) {
        // The ends of the random numbers' range, the poles and the ends of the spectrum come up often.
        const auto number = [&] {
          return static_cast<float>(std::clamp(random.between(-0.1, 1.1), 0.0, 1.0));
        };
        const welkin_light_sample drawn = welkin_sample(sky, tables, number(), number(),
                                                        welkin_load3(random.direction().data()), 1 + i % 3);
        const welkin_vec3 direction = i % 2 ? drawn.direction : welkin_direction_at(number() / 2, number());
        welkin_spectrum spectrum{};
        welkin_spectrum_towards(sky, tables, direction, WELKIN_SUN_AND_SKY, &spectrum);
        REQUIRE(welkin_spectrum_at(sky, tables, &spectrum, 360 + 470 * number()) >= 0);
        REQUIRE(welkin_pdf(sky, tables, direction, {}, WELKIN_SUN_AND_SKY) > 0);
        if (i % 10 == 0)
          REQUIRE(welkin_aerial_perspective(sky, tables, direction, std::pow(1e8F, number())).inscatter.y >=
                  0);
      }
      CHECK_MESSAGE(reads_out_of_bounds == 0, assorted.name);
    }
    CHECK(reads_in_bounds > 100000);
  }
}
