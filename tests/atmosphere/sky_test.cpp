// What the atmosphere looks like, and how it changes.
#include <span>

#include "support/checks.hpp"

using namespace welkin;
using namespace welkin::test;

namespace {

// Half of the least contrast that the eye can see.
constexpr double kUnseen = 0.005;

double redness(const Vec3& rgb) { return rgb[0] / rgb[2]; }

std::vector<float> tables_of(const Light& light) {
  size_t bytes = 0;
  const float* tables = welkin_sky_tables(light.handle(), &bytes);
  return {std::from_range, std::span(tables, bytes / sizeof(float))};
}

// The largest second difference of the logarithm of a series: a jump or a kink stands out in it.
template <class Series>
double roughness(int count, Series&& series) {
  std::vector<double> logs(static_cast<size_t>(count));
  for (int i = 0; i < count; ++i) logs[static_cast<size_t>(i)] = std::log(series(i));
  double worst = 0;
  for (size_t i = 2; i < logs.size(); ++i)
    worst = std::max(worst, std::abs(logs[i] - 2 * logs[i - 1] + logs[i - 2]));
  return worst;
}

}  // namespace

TEST_SUITE("atmosphere") {
  TEST_CASE("the default is an ordinary clear day, in under a megabyte") {
    const Light light = sky_of("");
    CHECK(light.figure("direct_normal_lux").value() == within(0.1, 95000));
    CHECK(light.figure("diffuse_horizontal_lux").value() == within(0.2, 15000));
    CHECK(redness(light.radiance(towards(45, 0))) < 0.4);
    CHECK(tables_of(light).size() * sizeof(float) < 1000000);
  }

  TEST_CASE("turbidity and aerosol depth are one knob") {
    CHECK(sky_of("aerosol_depth=1 turbidity=4").figure("aerosol_depth").value() == within(1e-9, 0.3));
    CHECK(colour_error(sky_of("aerosol_depth=0.3").radiance({1, 0, 1}),
                       sky_of("turbidity=4").radiance({1, 0, 1})) < 1e-5);
  }

  TEST_CASE("the Earth's shadow lies under the Belt of Venus, and ozone makes the blue hour") {
    const Light dusk = sky_of("sun_elevation=-2 sun_azimuth=270");
    const Vec3 shadow = dusk.radiance(towards(1.5, 90)), belt = dusk.radiance(towards(8, 90));
    CHECK(luminance(belt) > 1.5 * luminance(shadow));
    CHECK(redness(belt) > 1.3 * redness(shadow));
    CHECK(redness(belt) > 1.3 * redness(dusk.radiance(towards(40, 90))));
    CHECK(redness(sky_of("sun_elevation=-5").radiance({0, 0, 1})) <
          0.5 * redness(sky_of("sun_elevation=-5 ozone=0").radiance({0, 0, 1})));
  }

  TEST_CASE("the sky darkens steadily into a black night") {
    double before = INFINITY;
    Light light = sky_of("");
    for (int step = 0; step < 70; ++step) {
      light = Light(Params().set("sun_elevation", 5 - step / 2.0), &light);
      const double lux = light.figure("diffuse_horizontal_lux").value();
      REQUIRE(lux < before);
      before = lux;
    }
    CHECK(sky_of("sun_elevation=-6").figure("diffuse_horizontal_lux").value() == within(0.5, 3.4));
    CHECK(sky_of("sun_elevation=-18").figure("diffuse_horizontal_lux").value() < 1e-3);
    CHECK(sky_of("sun_elevation=-31").radiance(towards(1, 180)) == Vec3{});
  }

  TEST_CASE("a low sun is redder at its foot, and is seen below the horizontal from above") {
    const Light low = sky_of("sun_elevation=0.3 turbidity=1.5");
    CHECK(low.spectral(towards(0.1, 180), 500, WELKIN_SUN) /
              low.spectral(towards(0.1, 180), 700, WELKIN_SUN) <
          0.8 * low.spectral(towards(0.5, 180), 500, WELKIN_SUN) /
              low.spectral(towards(0.5, 180), 700, WELKIN_SUN));
    CHECK(sky_of("sun_elevation=-2 altitude=10000").figure("direct_normal_lux").value() > 100);
    CHECK(sky_of("sun_elevation=-3.6 altitude=10000").figure("direct_normal_lux").value() == 0);
  }

  TEST_CASE("a vacuum has the sun of space, a black sky and a lit ground") {
    const Light light = sky_of("air=0 aerosol_depth=0 ozone=0 water=0 sun_elevation=30");
    CHECK(light.figure("direct_normal_lux").value() == within(2e-3, 133100));
    CHECK(luminance(light.radiance({1, 0, 1})) < 1e-9);
    CHECK(luminance(light.radiance({1, 0, -1})) == within(2e-3, 133100 * 0.5 * 0.2 / kPi));
  }

  TEST_CASE("oxygen and water leave their bands in sun and sky") {
    const auto dip = [](const Light& light, const Vec3& d, float nm) {
      return light.spectral(d, nm) / light.spectral(d, 752);
    };
    const Light wet = sky_of("water=4"), dry = sky_of("water=0");
    for (const Vec3& d : {towards(45, 180), towards(30, 20)}) {
      CHECK(dip(dry, d, 762) < 0.55);
      CHECK(dip(wet, d, 719) < 0.85 * dip(dry, d, 719));
    }
  }

  TEST_CASE("no seam or step across the sky") {
    for (const char* settings :
         {"sun_elevation=50", "sun_elevation=4 turbidity=6", "sun_elevation=-3", "sun_elevation=-9",
          "sun_elevation=-16", "sun_elevation=-3 altitude=20000"}) {
      const Light light = sky_of(settings);
      const auto at = [&](double elevation, double azimuth) {
        return xyz_of(light, towards(elevation, azimuth))[1];
      };
      INFO(std::string(settings));
      for (const double azimuth : {0, 70, 160})
        CHECK(roughness(3500, [&](int i) { return at(2.5 + i * 0.05, azimuth); }) < kUnseen);
      for (const double elevation : {1, 12, 70})
        CHECK(roughness(7300, [&](int i) { return at(elevation, i * 0.05); }) < kUnseen);
    }
  }

  TEST_CASE("no jump as a parameter moves") {
    struct Sweep {
      const char* name;
      double from, to;
    };
    for (const Sweep& sweep : {Sweep{"sun_elevation", -6, -4},
                               {"sun_elevation", -1, 1},
                               {"sun_elevation", 70, 90},
                               {"altitude", 0, 60},
                               {"altitude", 7000, 9000},
                               {"aerosol_depth", 0.5, 1},
                               {"aerosol_height", 0.5, 2},
                               {"air", 1, 2},
                               {"aerosol_asymmetry", 0.5, 0.8}}) {
      Light light = sky_of("");
      const auto series = [&](int i) {
        light = Light(Params().set(sweep.name, std::lerp(sweep.from, sweep.to, i / 40.0)), &light);
        return luminance(light.radiance(towards(12, 100)));
      };
      CHECK_MESSAGE(roughness(41, series) < kUnseen, std::string(sweep.name), " from ", sweep.from);
    }
  }

  TEST_CASE("what is reused gives the same bytes as a fresh build, and a turn builds nothing") {
    Params params = params_of("turbidity=3 ground_albedo=grass");
    const Light first(params);
    const Light turned(params.set("sun_azimuth", 12), &first);
    CHECK(welkin_sky_tables(turned.handle(), nullptr) == welkin_sky_tables(first.handle(), nullptr));
    for (const char* name : {"sun_elevation", "altitude", "sun_distance", "water", "air"}) {
      const Params changed = Params(params).set(name, 2);
      CHECK_MESSAGE(tables_of(Light(changed, &first)) == tables_of(Light(changed)), std::string(name));
    }
  }
}

TEST_SUITE("aerial") {
  TEST_CASE("inscatter grows and transmittance falls, towards the sky's own radiance") {
    Random random;
    for (const char* settings : {"", "sun_elevation=3 turbidity=5", "sun_elevation=-4", "altitude=6000"}) {
      const Light light = sky_of(settings);
      INFO(std::string(settings));
      for (int i = 0; i < 20; ++i) {
        const Vec3 d = towards(std::pow(random.unit(), 2) * 90, random.between(0, 360));
        Aerial before{{1, 1, 1}, {}};
        for (const float metres : {1.0F, 30.0F, 1e3F, 2e4F, 3e5F, 1e7F, INFINITY}) {
          const Aerial air = light.aerial(d, metres);
          REQUIRE(luminance(air.inscatter) >= 0.999 * luminance(before.inscatter));
          REQUIRE(luminance(air.transmittance) <= 1.001 * luminance(before.transmittance));
          before = air;
        }
        CHECK(colour_error(before.inscatter, light.radiance(d, WELKIN_SKY)) < 0.01);
      }
    }
  }

  TEST_CASE("level transmittance follows Beer's law, and terrain below the observer is hazy too") {
    const Light light =
        sky_of("air=0 water=0 aerosol_depth=0.3 aerosol_height=2 angstrom=0 aerosol_asymmetry=0 aureole=0");
    CHECK(light.aerial({1, 0, 0}, 4000).transmittance[1] == within(2e-3, std::exp(-0.3 / 2 * 4)));
    CHECK(light.aerial({1, 0, -0.01F}, 4000).transmittance[1] == within(2e-3, std::exp(-0.3 / 2 * 4)));
  }

  TEST_CASE("the ground through the air is what the sky shows below the horizon") {
    const Light high = sky_of("altitude=3000"), low = sky_of("");
    const Aerial air = high.aerial(towards(-30, 40), 6000);
    const Vec3 ground = low.radiance({0, 0, -1});
    Vec3 seen{};
    for (size_t c = 0; c < 3; ++c) seen[c] = ground[c] * air.transmittance[c] + air.inscatter[c];
    CHECK(colour_error(seen, high.radiance(towards(-30, 40))) < 0.01);
  }

  TEST_CASE("garbage, and models without air, leave light as it is") {
    const Light light = sky_of("");
    for (const Aerial& air :
         {light.aerial({NAN, 0, 0}, 10), light.aerial({1, 0, 0}, NAN), light.aerial({1, 0, 0}, -5),
          light.aerial({1, 0, 0}, 0), sky_of("model=preetham").aerial({1, 0, 0}, 1e4)}) {
      CHECK(air.transmittance == Vec3{1, 1, 1});
      CHECK(air.inscatter == Vec3{});
    }
  }

  TEST_CASE("random skies and segments are finite and never negative") {
    Random random(5);
    for (int i = 0; i < 60; ++i) {
      const Params params = random_params("", random);
      INFO(params.json());
      const Vectors directions(100, random);
      std::vector<float> metres = random.units(100);
      for (float& distance : metres) distance = std::pow(10.0F, 44 * distance * distance - 5);
      Vectors passed(100), added(100);
      check(welkin_batch_aerial(Light(params).handle(), nullptr, 100, directions.in(), metres.data(),
                                passed.out(), added.out()));
      REQUIRE(sound(passed.values));
      REQUIRE(sound(added.values));
    }
  }
}
