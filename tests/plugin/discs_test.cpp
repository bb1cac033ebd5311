// A sky with more discs than its sun.
#include "support/checks.hpp"

using namespace welkin;
using namespace welkin::test;

namespace {

const Vec3 kSun = towards(28, 100), kMoon = towards(28, 100 - 2 * 180 / kPi),
           kThird = towards(28, 100 - 4.1 * 180 / kPi);

double share_of_samples(const Light& light, const Vec3& disc, int parts) {
  Random random;
  Samples samples(200000, random);
  samples.draw(light, nullptr, parts);
  double inside = 0;
  for (size_t i = 0; i < samples.pdf.size(); ++i)
    inside += dot(samples.directions[i], disc) > std::cos(6.6 * kPi / 180) ? 1 : 0;
  return inside / static_cast<double>(samples.pdf.size());
}

}  // namespace

TEST_SUITE("discs") {
  TEST_CASE("each shines in its own part") {
    const Light light = sky_with_three_discs();
    const double centre = luminance(light.radiance(kSun, WELKIN_SUN));
    CHECK(luminance(light.radiance(kThird, WELKIN_SKY)) == within(0.02, centre));
    CHECK(light.radiance(kMoon, WELKIN_SUN) == Vec3{});
    CHECK(luminance(light.radiance(kMoon, WELKIN_SKY)) == within(0.02, centre));
    CHECK(luminance(light.radiance(kSun, WELKIN_SKY)) < 0.02 * centre);
    CHECK(light.spectral(kMoon, 550, WELKIN_SKY) == within(0.02, light.spectral(kSun, 550, WELKIN_SUN)));
  }

  TEST_CASE("they are chosen among by power") {
    const Light light = sky_with_three_discs();
    CHECK(share_of_samples(light, kThird, WELKIN_SKY) / share_of_samples(light, kMoon, WELKIN_SKY) ==
          within(0.03, 2 / 4.1));
    CHECK(share_of_samples(light, kMoon, WELKIN_SUN) == 0);
    CHECK(share_of_samples(light, kMoon, WELKIN_SUN_AND_SKY) /
              share_of_samples(light, kSun, WELKIN_SUN_AND_SKY) ==
          within(0.03, 0.5));
  }

  TEST_CASE("an image of a few pixels keeps the light of all") {
    const Light light = sky_with_three_discs(),
                plain = sky_of("model=preetham sun_elevation=28 sun_azimuth=100 sun_size=13");
    const auto power = [](const Light& sky, int parts) {
      welkin_view view{};
      view.projection = WELKIN_EQUAL_AREA;
      view.width = 16;
      view.parts = parts;
      view.absolute = 1;
      std::vector<float> rgba(size_t{4} * 16 * 16);
      check(welkin_draw_linear(sky.handle(), nullptr, &view, 0, 16, rgba.data()));
      double sum = 0;
      for (size_t i = 0; i < rgba.size(); i += 4) sum += luminance({rgba[i], rgba[i + 1], rgba[i + 2]});
      return sum * 4 * kPi / (16 * 16);
    };
    const double sun = plain.figure("direct_normal_lux").value();
    CHECK(power(light, WELKIN_SUN) == within(0.005, sun));
    CHECK(power(light, WELKIN_SKY) - power(plain, WELKIN_SKY) == within(0.01, sun / 2 + sun / 4.1));
  }
}
