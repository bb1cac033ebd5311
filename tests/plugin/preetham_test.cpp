#include "support/checks.hpp"

using namespace welkin;
using namespace welkin::test;

namespace {

Light preetham_of(const Row& row) {
  return Light(params_of("model=preetham sun_azimuth=0")
                   .set("turbidity", row["turbidity"])
                   .set("sun_elevation", 90 - row["sun_zenith_deg"]));
}

}  // namespace

TEST_SUITE("preetham") {
  REFERENCE_CASE("the sky matches an independent program") {
    for (const Row& row : reference_rows("expected/preetham_sky.csv")) {
      const Vec3 xyz = xyz_of(preetham_of(row), towards(90 - row["view_zenith_deg"], row["rel_azimuth_deg"]));
      const double sum = dot(xyz, {1, 1, 1});
      CHECK(xyz[1] == within(1e-3, row["Y_cd_m2"]));
      CHECK(std::abs(xyz[0] / sum - row["x"]) < 0.004);
      CHECK(std::abs(xyz[1] / sum - row["y"]) < 0.004);
    }
  }

  REFERENCE_CASE("the sun matches an independent program") {
    for (const Row& row : reference_rows("expected/preetham_sun.csv")) {
      const std::array nm{static_cast<float>(row["wavelength_nm"])};
      CHECK(preetham_of(row).sun_spectrum(nm)[0] * 14785 == within(5e-3, row["radiance_W_m2_sr_nm"]));
    }
  }

  TEST_CASE("the zenith has the paper's luminance") {
    const double chi = (4.0 / 9 - 3.0 / 120) * (kPi - 2 * kPi / 3);
    CHECK(xyz_of(sky_of("model=preetham turbidity=3 sun_elevation=30"), {0, 0, 1})[1] ==
          within(1e-4, 1000 * ((4.0453 * 3 - 4.9710) * std::tan(chi) - 0.2155 * 3 + 2.4192)));
  }

  TEST_CASE("after sunset the sky fades smoothly through blue to black") {
    Random random;
    const Vectors directions(200, random);
    for (const double turbidity : {2, 5, 10}) {
      double before = 0;
      for (int step = 0; step >= -400; --step) {
        const double elevation = step * 0.05;
        const Light light(
            params_of("model=preetham").set("turbidity", turbidity).set("sun_elevation", elevation));
        const double lux = light.figure("diffuse_horizontal_lux").value();
        const Vectors rgb = radiance(light, directions, WELKIN_SKY);
        REQUIRE(sound(rgb.values));
        if (step < 0 && elevation > -16) REQUIRE((lux < before && lux > 0.9 * before));
        for (size_t i = 0; i < rgb.size() && elevation < -3; ++i) REQUIRE(rgb[i][2] >= rgb[i][0]);
        before = lux;
      }
      CHECK(before == 0);
    }
  }
}
