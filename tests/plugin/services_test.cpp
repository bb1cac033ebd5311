// Like libwelkin_files, the tests have a copy of libwelkin's internals. It must share that library's state.
#include "api/services.hpp"
#include "models/directions.hpp"
#include "support/checks.hpp"

using namespace welkin;
using namespace welkin::test;

TEST_SUITE("services") {
  TEST_CASE("an error in a copy of the internals is the last error of the C interface") {
    CHECK(core::guarded([] { throw Error("the disk is full", WELKIN_FILE_ERROR); }) == WELKIN_FILE_ERROR);
    CHECK(std::string(welkin_last_error()) == "the disk is full");
  }

  TEST_CASE("the limit on threads holds for a copy of the internals") {
    const int all = core::thread_count();
    welkin_set_threads(1);
    CHECK(core::thread_count() == 1);
    welkin_set_threads(0);
    CHECK(core::thread_count() == all);
  }

  TEST_CASE("ids come from one counter") {
    const uint64_t before = core::fresh_id();
    const Light light = sky_of("model=atmosphere");
    const uint64_t tables = light.handle()->built->segments.at(0).id;
    CHECK(before < tables);
    CHECK(tables < core::fresh_id());
  }

  TEST_CASE("a copy of the internals runs libwelkin's vector loops") {
    const Light light = sky_of("model=all-weather sun_elevation=30 dni=500 dhi=100");
    const core::Skylight skylight = core::integrate_skylight(light.handle()->built->ref(), core::radians(30));
    CHECK(welkin_luminance(core::narrowed(skylight.irradiance)) ==
          doctest::Approx(light.figure("diffuse_horizontal_lux").value()).epsilon(1e-3));
  }
}
