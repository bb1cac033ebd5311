#include "support/checks.hpp"
#include "welkin/files.h"

using namespace welkin;
using namespace welkin::test;

namespace {

// 4 x 2, with red counting columns from 1 and green counting rows.
const std::vector<float> kSteps{1, 1, 1, 2, 1, 1, 3, 1, 1, 4, 1, 1, 1, 2, 1, 2, 2, 1, 3, 2, 1, 4, 2, 1};

double sampled_power(const Light& light) {
  Random random;
  Samples samples(20000, random);
  samples.draw(light, nullptr, WELKIN_SKY);
  double sum = 0;
  for (size_t i = 0; i < samples.pdf.size(); ++i) sum += luminance(samples.rgb[i]) / samples.pdf[i];
  return sum / static_cast<double>(samples.pdf.size());
}

}  // namespace

TEST_SUITE("environment") {
  TEST_CASE("the filter wraps in u and clamps in v") {
    const Light light = map_sky(4, 2, kSteps);
    CHECK(colour_error(light.radiance(towards(45, 135)), {2, 1, 1}) < 1e-5);
    CHECK(colour_error(light.radiance(towards(0, 0)), {2.5F, 1.5F, 1}) < 1e-5);
    CHECK(colour_error(light.radiance(towards(89, 45)), {1, 1, 1}) < 1e-5);
    CHECK(colour_error(light.radiance(towards(-89, 315)), {4, 2, 1}) < 1e-5);
  }

  TEST_CASE("shift and gain") {
    const Light light = map_sky(4, 2, kSteps, "shift_u=0.25 shift_v=0.25 gain=10,20,30");
    CHECK(colour_error(light.radiance(towards(45, 45)), {20, 30, 30}) < 1e-5);
    CHECK(colour_error(light.radiance(towards(-80, 315)), {10, 40, 30}) < 1e-5);
    CHECK(light.figure("diffuse_horizontal_lux").value() == within(1e-3, summed_diffuse_lux(light)));
  }

  TEST_CASE("the pdf has the filter's shape, and a one-texel sun keeps its energy") {
    std::vector<float> rgb(size_t{3} * 512 * 256, 1e-3F);
    std::fill_n(rgb.begin() + std::ptrdiff_t{3} * (60 * 512 + 511), 3, 1e6F);
    const Light light = map_sky(512, 256, rgb);
    Random random;
    for (int i = 0; i < 2000; ++i) {
      const Sample sample = light.sample(random.unit(), random.unit());
      const double texel_solid_angle =
          std::hypot(sample.direction[0], sample.direction[1]) * std::pow(kPi / 256, 2);
      REQUIRE(luminance(sample.radiance) / sample.pdf == within(1e-3, 1e6 * texel_solid_angle));
    }
  }

  TEST_CASE("bad texels are counted and never reach a render") {
    std::vector<float> rgb = noisy_map(16, 8, 1);
    rgb[0] = rgb[1] = NAN;
    rgb[50] = INFINITY;
    rgb[100] = -1;
    welkin_map* map = nullptr;
    check(welkin_map_create(16, 8, rgb.data(), &map));
    CHECK(welkin_map_repaired_texels(map) == 3);
    welkin_map_destroy(map);
    Random random;
    CHECK(sound(radiance(map_sky(16, 8, rgb), Vectors(20000, random)).values));
    CHECK(std::isfinite(sampled_power(map_sky(16, 8, rgb))));
  }

  TEST_CASE("maps of one texel, and black ones, are still lights") {
    CHECK(sampled_power(map_sky(1, 1, {2, 2, 2})) == within(0.02, 8 * kPi));
    const Sample black = map_sky(2, 1, std::vector<float>(6)).sample(0.3F, 0.3F);
    CHECK((black.pdf > 0 && black.radiance == Vec3{}));
  }

  REFERENCE_CASE("the real map has its published figures") {
    const std::string path = reference_path("envmaps/rooitou_park_1k.hdr");
    Params params = Params().set("map", path);
    check(welkin_params_read_files(params.handle(), nullptr));
    const Light light(params);
    CHECK(colour_error(light.radiance(towards(90 - 226.5 * 180 / 512, 614.5 * 360 / 1024)),
                       {69120, 66048, 40960}) < 1e-3);
    CHECK(sampled_power(light) == within(1e-3, 9.496));
    CHECK(light.figure("diffuse_horizontal_lux").value() == within(1e-3, 1.971));
  }
}
