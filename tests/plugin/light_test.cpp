// What holds for every model with a sun.
#include "spectra/curves.hpp"
#include "support/checks.hpp"

using namespace welkin;
using namespace welkin::test;

namespace {

// Lux from the disc, summed over a square that holds it.
double summed_sun_lux(const Light& light) {
  const double elevation = light.figure("sun_elevation").value(), reach = 0.6 * light.sun().angular_diameter,
               step = reach / 250;
  double lux = 0;
  for (int row = -250; row < 250; ++row) {
    const double e = elevation + (row + 0.5) * step, cos_e = std::cos(elevation * kPi / 180);
    for (int column = -250; column < 250; ++column) {
      lux += luminance(light.radiance(towards(e, 180 + (column + 0.5) * step / cos_e), WELKIN_SUN)) *
             std::cos(e * kPi / 180) / cos_e;
    }
  }
  return lux * std::pow(step * kPi / 180, 2);
}

}  // namespace

TEST_SUITE("light") {
  TEST_CASE("the disc carries the stated light, whatever its size") {
    for (const std::string& model : kSunnyModels) {
      for (const double elevation : {40.0, 6.0}) {
        const double lux =
            Light(params_of(model).set("sun_elevation", elevation)).figure("direct_normal_lux").value();
        for (const double size : {0.1, 0.533, 4.0, 25.0}) {
          const Light light(params_of(model).set("sun_elevation", elevation).set("sun_size", size));
          CHECK(light.figure("direct_normal_lux").value() == within(1e-3, lux));
          CHECK(luminance(std::to_array(light.sun().irradiance)) == within(1e-3, lux));
          CHECK_MESSAGE(summed_sun_lux(light) == within(2e-3, lux), model, " ", elevation, " ", size);
        }
      }
    }
  }

  TEST_CASE("the limb is darker and redder than the centre, and the horizon cuts the disc") {
    for (const std::string& model : kSunnyModels) {
      const Light high = sky_of(model + " sun_elevation=50 sun_size=2"),
                  low = sky_of(model + " sun_elevation=0.1 sun_size=2 dhi=1");
      const Vec3 centre = high.radiance(towards(50, 180), WELKIN_SUN),
                 limb = high.radiance(towards(50.99, 180), WELKIN_SUN);
      CHECK(luminance(limb) / luminance(centre) == within(0.1, 0.5));
      CHECK(limb[0] / limb[2] > 1.1 * centre[0] / centre[2]);
      CHECK(high.radiance(towards(51.01, 180), WELKIN_SUN) == Vec3{});
      CHECK(low.radiance(towards(0.01, 180), WELKIN_SUN)[0] > 0);
      CHECK(low.radiance(towards(-0.01, 180), WELKIN_SUN) == Vec3{});
    }
  }

  TEST_CASE("the ground reflects sun and sky, with or without the disc") {
    for (const std::string& model : kSunnyModels) {
      for (const double elevation : {88.0, 30.0, 3.0}) {
        const Light light(params_of(model + " ground_albedo=0.4").set("sun_elevation", elevation));
        const double diffuse = light.figure("diffuse_horizontal_lux").value();
        CHECK(diffuse == within(2e-3, summed_diffuse_lux(light)));
        // The atmosphere's ground is lit by its solver, not by a sum over the finished sky.
        const double tolerance = model == "model=atmosphere" ? 0.01 : 5e-3;
        const double lit =
            diffuse + light.figure("direct_normal_lux").value() * std::sin(elevation * kPi / 180);
        CHECK_MESSAGE(
            luminance(light.radiance(towards(-40, 10), WELKIN_SKY)) == within(tolerance, 0.4 * lit / kPi),
            model, " ", elevation);
      }
      const Vec3 white = sky_of(model + " ground_albedo=0.3").radiance({0, 0, -1}),
                 tinted = sky_of(model + " ground_albedo=0.3,0.15,0.06").radiance({0, 0, -1});
      CHECK(colour_error(tinted, {white[0], white[1] / 2, white[2] / 5}) < 0.04);
    }
  }

  TEST_CASE("the spectrum integrates to the XYZ") {
    for (const NamedSky& assorted : assorted_skies()) {
      INFO(assorted.name);
      const Light& light = assorted.light;
      Random random;
      for (int i = 0; i < 30; ++i) {
        const Vec3 d = i == 0 ? std::to_array(light.sun().direction) : random.direction();
        const core::Vector3 xyz = core::xyz_of(
            core::curve_of([&](double nm) { return light.spectral(d, static_cast<float>(nm)); }));
        const Vec3 summed{static_cast<float>(xyz[0]), static_cast<float>(xyz[1]), static_cast<float>(xyz[2])};
        CHECK(colour_error(summed, xyz_of(light, d, WELKIN_SUN_AND_SKY)) < 0.01);
      }
    }
  }

  TEST_CASE("light falls with the square of the sun's distance") {
    for (const std::string& model : kSunnyModels) {
      const Light near = sky_of(model), far(params_of(model).set("sun_distance", 2));
      for (const char* figure : {"direct_normal_lux", "diffuse_horizontal_lux"})
        CHECK(far.figure(figure).value() == within(1e-3, near.figure(figure).value() / 4));
      CHECK(far.sun().angular_diameter == within(1e-4, 0.533 / 2));
    }
  }

  TEST_CASE("a host's frame and north turn the whole light") {
    for (const std::string& model : kSunnyModels) {
      const Light plain = sky_of(model + " sun_azimuth=90");
      const Light y_up(
          params_of(model + " sun_azimuth=60 north=30").set_frame({1, 0, 0}, {0, 0, -1}, {0, 1, 0}));
      const auto turned = [](const Vec3& d) { return Vec3{d[0], d[2], -d[1]}; };
      CHECK(dot(std::to_array(y_up.sun().direction), turned(towards(45, 90))) > 0.999999);
      Random random;
      for (int i = 0; i < 100; ++i) {
        const Vec3 d = random.direction(), normal = random.direction();
        CHECK(colour_error(y_up.radiance(turned(d)), plain.radiance(d)) < 1e-3);
        CHECK(y_up.pdf(turned(d), turned(normal)) == within(1e-3, plain.pdf(d, normal)));
      }
    }
  }
}
