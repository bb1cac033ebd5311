// The all-weather and CIE skies.
#include "support/checks.hpp"

using namespace welkin;
using namespace welkin::test;

namespace {

Params sun_of(const std::string& model, const Row& row) {
  return params_of("sun_azimuth=0 model=" + model).set("sun_elevation", 90 - row["sun_zenith_deg"]);
}

double luminance_seen(const Light& light, double zenith_angle, double azimuth) {
  return luminance(light.radiance(towards(90 - zenith_angle, azimuth), WELKIN_SKY));
}

// The sum that gendaylit takes for the illuminance, over 145 points.
double coarse_lux(const Light& light) {
  double sum = 0, zenith_angle = 84;
  for (const int points : {30, 30, 24, 24, 18, 12, 6, 1}) {
    for (int i = 0; i < points; ++i)
      sum += luminance_seen(light, zenith_angle, 360.0 * i / points) * std::cos(zenith_angle * kPi / 180);
    zenith_angle -= 12;
  }
  return sum * 2 * kPi / 145;
}

// The edges between Perez's bins of clearness, and a tenth of the narrower bin at each.
constexpr auto kBinEdges = std::to_array<std::pair<double, double>>(
    {{1.065, 0.0065}, {1.23, 0.0165}, {1.5, 0.027}, {1.95, 0.045}, {2.8, 0.085}, {4.5, 0.17}, {6.2, 0.17}});

Light sky_of_clearness(double clearness, double elevation, double dhi) {
  const double z = kPi / 2 - elevation * kPi / 180;
  return Light(params_of("model=all-weather")
                   .set("sun_elevation", elevation)
                   .set("dhi", dhi)
                   .set("dni", (clearness - 1) * (1 + 1.041 * z * z * z) * dhi));
}

}  // namespace

TEST_SUITE("daylight") {
  REFERENCE_CASE("the all-weather sky matches gendaylit, given its normalisation") {
    for (const Row& row : reference_rows("expected/perez_gendaylit.csv")) {
      if (std::ranges::any_of(kBinEdges, [&](const auto& edge) {
            return std::abs(row["clearness"] - edge.first) < edge.second;
          }))
        continue;
      const Light light(sun_of("all-weather", row)
                            .set("dni", row["dni_W_m2"])
                            .set("dhi", row["dhi_W_m2"])
                            .set("dew_point", row["dew_point_C"])
                            .set("sun_distance", std::sqrt(1367 / row["extraterrestrial_W_m2"])));
      const double coarseness = coarse_lux(light) / light.figure("diffuse_horizontal_lux").value();
      CHECK(luminance_seen(light, row["view_zenith_deg"], row["rel_azimuth_deg"]) / coarseness ==
            within(2e-3, row["luminance_cd_m2"]));
      const double lux = row["sun_luminance_cd_m2"] * 2 * kPi * (1 - std::cos(0.2665 * kPi / 180));
      CHECK(std::abs(light.figure("direct_normal_lux").value() - lux) <= 1e-3 * lux);
    }
  }

  REFERENCE_CASE("the CIE skies match an independent program") {
    for (const Row& row : reference_rows("expected/cie_general_sky.csv")) {
      const Light light(sun_of("cie", row).set("cie_type", row["type"]));
      CHECK(luminance_seen(light, row["view_zenith_deg"], row["rel_azimuth_deg"]) /
                luminance_seen(light, 0, 0) ==
            within(5e-4, row["luminance_over_zenith"]));
    }
  }

  TEST_CASE("each CIE sky has the light that it is given, and only sunny ones a sun") {
    for (int type = 1; type <= 15; ++type) {
      Params params =
          params_of("model=cie illuminance=12345").set("cie_type", type).set("sun_elevation", 6 * type - 4);
      CHECK(summed_diffuse_lux(Light(params)) == within(1e-3, 12345));
      CHECK((Light(params).figure("direct_normal_lux") > 0) == (type > 6 && type != 9));
      CHECK(luminance(std::to_array(Light(params.set("sun_illuminance", 500)).sun().irradiance)) ==
            within(1e-3, 500));
    }
  }

  TEST_CASE("any irradiance gives a positive sky with its energy") {
    Random random;
    const Vectors directions(2000, random);
    constexpr std::array kEdges{1.0, 1.065, 1.23, 1.5, 1.95, 2.8, 4.5, 6.2, 40.0};
    for (size_t i = 0; i < 270; ++i) {
      const double elevation = i % 4 == 0 ? random.between(-10, 3) : random.between(0, 90),
                   z = kPi / 2 - std::max(elevation, 0.0) * kPi / 180;
      const double dhi = 900 * std::pow(random.between(0.02, 1), 3),
                   clearness = kEdges[i % kEdges.size()] + random.between(-1e-6, 1e-6);
      const Params params =
          params_of("model=all-weather")
              .set("sun_elevation", elevation)
              .set("dhi", dhi)
              .set("dni", std::clamp((clearness - 1) * (1 + 1.041 * z * z * z) * dhi, 0.0, 2000.0));
      INFO(params.json());
      const Light light(params);
      const double lux = light.figure("diffuse_horizontal_lux").value();
      // The least and the most that the published efficacies come to.
      REQUIRE((lux > 90 * dhi && lux < 248 * dhi));
      REQUIRE(summed_diffuse_lux(light, 300) == within(2e-3, lux));
      REQUIRE(std::ranges::min(radiance(light, directions).values) > 0);
    }
  }

  TEST_CASE("the all-weather sky passes smoothly from bin to bin") {
    Random random;
    const Vectors directions(50, random);
    for (int trial = 0; trial < 6; ++trial) {
      const double elevation = random.between(1, 89), dhi = random.between(15, 75);
      for (const auto& [edge, reach] : kBinEdges) {
        INFO(elevation, " ", dhi, " ", edge);
        Light before = sky_of_clearness(edge - 1.1 * reach, elevation, dhi);
        for (int step = -54; step <= 55; ++step) {
          const Light now = sky_of_clearness(edge + step * reach / 50, elevation, dhi);
          const Vectors from = radiance(before, directions, WELKIN_SKY),
                        to = radiance(now, directions, WELKIN_SKY);
          for (size_t i = 0; i < directions.size(); ++i) REQUIRE(colour_error(from[i], to[i]) < 0.06);
          REQUIRE(now.figure("diffuse_horizontal_lux").value() ==
                  within(0.01, before.figure("diffuse_horizontal_lux").value()));
          REQUIRE(now.figure("direct_normal_lux").value() ==
                  within(0.03, before.figure("direct_normal_lux").value()));
          before = now;
        }
      }
    }
  }

  TEST_CASE("a weak sun keeps its disc down to the horizon") {
    for (const double elevation : {0.01, 1.0, 3.0, 8.0}) {
      for (const double clearness : {1.01, 1.1, 1.4, 1.7, 2.5, 4.0, 5.0, 9.0}) {
        const Light light = sky_of_clearness(clearness, elevation, 20);
        CHECK(light.figure("direct_normal_lux").value() > 19.9 * light.figure("dni").value());
      }
    }
  }

  REFERENCE_CASE("automatic twilight follows the measured one") {
    for (const Row& row : reference_rows("measured/twilight_by_depression.csv")) {
      // From 5 degrees down the sun is seen where it is.
      if (row["sun_elevation_deg"] > -5 || row["sun_elevation_deg"] < -12) continue;
      for (const auto& [model, tolerance] : {std::pair{"model=all-weather", 0.1}, {"model=cie", 0.25}}) {
        const Light light(params_of(model).set("sun_elevation", row["sun_elevation_deg"]));
        CHECK(light.figure("diffuse_horizontal_lux").value() ==
              within(tolerance, row["horizontal_illuminance_lx"]));
      }
    }
  }

  TEST_CASE("a sun with no sky, and a sky with no sun") {
    const Light sun = sky_of("model=all-weather dni=500 dhi=0"),
                sky = sky_of("model=all-weather dni=0 dhi=100");
    CHECK(sun.radiance({0, 0, 1}) == Vec3{});
    CHECK(sun.figure("direct_normal_lux").value() == within(0.1, 500 * 100));
    CHECK(sky.figure("direct_normal_lux") == 0);
    CHECK(sky.sample(0.3F, 0.4F).pdf > 0);
  }

  TEST_CASE("the automatic all-weather sky keeps its glow through sunset") {
    const Light before = sky_of("model=all-weather sun_elevation=0.001"),
                after = sky_of("model=all-weather sun_elevation=-0.001");
    for (const Vec3& direction : {Vec3{0, -1, 0.05F}, Vec3{0, 0, 1}})
      CHECK(after.radiance(direction)[1] / before.radiance(direction)[1] == doctest::Approx(1).epsilon(0.01));
    CHECK(sky_of("model=all-weather sun_elevation=-3").figure("dni") == 0);
  }

  TEST_CASE("a clear sky is blue and an overcast one neutral") {
    for (const char* clear : {"model=all-weather", "model=cie"})
      CHECK(sky_of(clear).radiance({0, 1, 1})[2] > 2 * sky_of(clear).radiance({0, 1, 1})[0]);
    for (const char* overcast : {"model=all-weather dni=0", "model=cie cie_type=1"}) {
      const Vec3 rgb = sky_of(overcast).radiance({0, 1, 1});
      CHECK(colour_error(rgb, {rgb[1], rgb[1], rgb[1]}) < 0.01);
    }
  }
}
