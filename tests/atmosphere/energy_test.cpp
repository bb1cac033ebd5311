// The atmosphere makes and loses no light, has no ripples, and gives twilight its measured brightness.
#include "support/checks.hpp"
#include "text/text.hpp"

using namespace welkin;
using namespace welkin::test;

namespace {

// What leaves for space and what the ground absorbs, over what comes in, for air that absorbs nothing.
double light_out_over_in(Params params) {
  constexpr double kAltitude = 100000, kRadius = 6360000;
  params.set("ozone", 0).set("water", 0).set("aerosol_albedo", 1).set("altitude", 0);
  const Light ground(params), high(Params(params).set("altitude", kAltitude), &ground);
  const Light space(Params(params).set("air", 0).set("aerosol_depth", 0));
  double upwards = 0;
  each_ring(180, [&](const Vectors& ring, double solid_angle, size_t /*row*/) {
    if (ring[0][2] > 0) return;
    Vectors xyz(ring.size());
    check(welkin_batch_xyz(high.handle(), nullptr, ring.size(), WELKIN_SKY, ring.in(), xyz.out()));
    for (size_t i = 0; i < ring.size(); ++i) upwards -= xyz[i][1] * ring[i][2] * solid_angle;
  });
  // The same light crosses a larger sphere up there.
  upwards *= std::pow(1 + kAltitude / kRadius, 2);
  const double absorbed =
      (1 - std::stod(params.get("ground_albedo"))) * ground.figure("global_horizontal_lux").value();
  return (upwards + absorbed) / space.figure("global_horizontal_lux").value();
}

}  // namespace

TEST_SUITE("atmosphere-energy") {
  TEST_CASE("shallow fog over snow sends back what it gets") {
    CHECK(light_out_over_in(params_of("aerosol_depth=3 aerosol_height=0.1 ground_albedo=1")) ==
          within(0.01, 1));
  }

  TEST_CASE("the thickest haze conserves energy at both ends of its height and asymmetry") {
    for (const char* height : {"0.1", "10"}) {
      for (const char* rest :
           {"aerosol_asymmetry=0 sun_elevation=90", "aerosol_asymmetry=0.95 sun_elevation=20"}) {
        const Params params = params_of(rest).set("aerosol_height", height).set("aerosol_depth", 3);
        CHECK(light_out_over_in(Params(params).set("air", 0).set("aureole", 0).set("ground_albedo", 0)) ==
              within(0.03, 1));
      }
    }
  }

  // Under a lower sun, light crosses from place to place on the round planet, and no one place balances.
  TEST_CASE("random air conserves energy under a sun from 20 degrees up") {
    Random random(11);
    std::vector<double> errors;
    for (int i = 0; i < 150; ++i) {
      Params params = random_params("", random);
      params.set("sun_elevation", random.between(20, 90)).set("sun_size", 0.533).set("sun_distance", 1);
      // Ranges that span decades are drawn evenly in those too.
      if (i % 2 == 1)
        params.set("aerosol_height", std::pow(10, random.between(-1, 1)))
            .set("air", 3 * std::pow(random.unit(), 2));
      errors.push_back(std::abs(light_out_over_in(params) - 1));
      CHECK_MESSAGE(errors.back() < 0.03, params.json());
    }
    MESSAGE("median ", 100 * quantile(errors, 0.5), " %, worst ", 100 * quantile(errors, 1), " %");
  }

  TEST_CASE("away from the sun, forward haze darkens and then brightens at most once") {
    Random random(12);
    for (int i = 0; i < 40; ++i) {
      const double sun = random.between(3, 50), view = sun * random.between(0.3, 1.2);
      const Params params = params_of("sun_azimuth=0")
                                .set("sun_elevation", sun)
                                .set("aerosol_depth", random.between(0.1, 3))
                                .set("aerosol_asymmetry", i % 2 ? 0.95 : random.between(0.65, 0.95))
                                .set("aureole", std::pow(random.unit(), 3));
      const Light light(params);
      // A fall of under 0.5 % after the rise is less than the eye can see.
      double darkest = INFINITY, brightest_since = 0, ripple = 0;
      for (int azimuth = 0; azimuth <= 180; azimuth += 2) {
        const double here = xyz_of(light, towards(view, azimuth))[1];
        darkest = std::min(darkest, here);
        if (here > darkest) brightest_since = std::max(brightest_since, here / darkest > 1.005 ? here : 0);
        ripple = std::max(ripple, brightest_since / here - 1);
      }
      CHECK_MESSAGE(ripple < 0.005, params.json(), " at ", view);
    }
  }
}

TEST_SUITE("twilight") {
  REFERENCE_CASE("from 3 to 12 degrees down, it has the measured light on the ground and at the zenith") {
    std::ifstream file(reference_path("measured/twilight_by_depression.csv"));
    int rows = 0;
    for (std::string line; std::getline(file, line);) {
      const auto fields = text::split(line, ',');
      const double elevation = text::number(fields[0]).value_or(0);
      if (elevation > -3 || elevation < -12) continue;
      ++rows;
      const Params params = Params().set("sun_elevation", elevation);
      const double ground =
          Light(params).figure("global_horizontal_lux").value() / text::number(fields[1]).value();
      CHECK_MESSAGE(std::max(ground, 1 / ground) < 1.5, elevation);
      if (fields[3].empty()) continue;
      const Light paranal(Params(params).set("altitude", 2635).set("aerosol_depth", 0.02));
      const double zenith = xyz_of(paranal, {0, 0, 1})[1] / text::number(fields[3]).value();
      CHECK_MESSAGE(std::max(zenith, 1 / zenith) < 1.5, elevation);
      MESSAGE(elevation, ": ground ", ground, ", zenith ", zenith);
    }
    CHECK(rows == 10);
  }
}
