#include "support/checks.hpp"

using namespace welkin;
using namespace welkin::test;

namespace {

constexpr size_t kBinRows = 16, kFineRows = 40 * kBinRows, kSamples = 100000;

struct Expectation {
  std::vector<double> bins = std::vector<double>(2 * kBinRows * kBinRows);
  double total = 0;
  size_t lit_but_never_drawn = 0;
};

Expectation integrate_pdf(const Light& light, const Vec3& normal, int parts) {
  Expectation expected;
  const Vectors normals(2 * kFineRows, normal);
  each_ring(kFineRows, [&](const Vectors& ring, double solid_angle, size_t row) {
    const std::vector<float> pdf = pdfs(light, ring, normal == Vec3{} ? nullptr : &normals, parts);
    const Vectors rgb = radiance(light, ring, parts);
    for (size_t i = 0; i < pdf.size(); ++i) {
      expected.bins[row * kBinRows / kFineRows * 2 * kBinRows + i * kBinRows / kFineRows] +=
          pdf[i] * solid_angle;
      expected.total += pdf[i] * solid_angle;
      if (pdf[i] == 0 && rgb[i] != Vec3{} && dot(ring[i], normal) >= 0) ++expected.lit_but_never_drawn;
    }
  });
  return expected;
}

// Pearson's statistic in standard deviations above its mean, by Wilson and Hilferty's transform. Bins that
// expect few samples are pooled.
double chi_square_sigmas(const Vectors& drawn, const std::vector<double>& expected) {
  std::vector<double> counts(expected.size());
  for (size_t i = 0; i < drawn.size(); ++i) {
    const Vec3 d = drawn[i];
    const double v = std::atan2(std::hypot(d[0], d[1]), d[2]) / kPi,
                 u = std::atan2(-d[0], -d[1]) / (2 * kPi) + 0.5;
    ++counts[std::min(static_cast<size_t>(v * kBinRows), kBinRows - 1) * 2 * kBinRows +
             static_cast<size_t>(u * 2 * kBinRows) % (2 * kBinRows)];
  }
  double statistic = 0, freedom = 0, pooled_count = 5, pooled_mean = 5;
  for (size_t i = 0; i < counts.size(); ++i) {
    const double mean = expected[i] * static_cast<double>(drawn.size());
    if (mean < 5) {
      pooled_count += counts[i];
      pooled_mean += mean;
    } else {
      statistic += std::pow(counts[i] - mean, 2) / mean;
      ++freedom;
    }
  }
  statistic += std::pow(pooled_count - pooled_mean, 2) / pooled_mean;
  return (std::cbrt(statistic / freedom) - 1 + 2 / (9 * freedom)) / std::sqrt(2 / (9 * freedom));
}

double relative_deviation(const std::vector<double>& values) {
  double sum = 0, squares = 0;
  for (const double value : values) {
    sum += value;
    squares += value * value;
  }
  return std::sqrt(std::max(squares * static_cast<double>(values.size()) / (sum * sum) - 1, 0.0));
}

}  // namespace

TEST_SUITE("sampling") {
  TEST_CASE("samples follow the pdf, which integrates to 1 and misses no light") {
    Random random;
    for (const NamedSky& assorted : assorted_skies()) {
      INFO(assorted.name);
      const Light& light = assorted.light;
      // The third normal's surface cuts the first sky's sun.
      for (const Vec3& normal : {Vec3{}, Vec3{0, 0, 1}, towards(-51, 60), towards(10, 250)}) {
        for (const int parts : {WELKIN_SKY, WELKIN_SUN_AND_SKY}) {
          INFO("parts ", parts, ", normal z ", normal[2]);
          const Expectation expected = integrate_pdf(light, normal, parts);
          CHECK(expected.total == within(3e-3, 1));
          CHECK(expected.lit_but_never_drawn == 0);
          const Vectors normals(kSamples, normal);
          Samples samples(kSamples, random);
          samples.draw(light, normal == Vec3{} ? nullptr : &normals, parts);
          CHECK(chi_square_sigmas(samples.directions, expected.bins) < 4.5);
        }
      }
    }
  }

  TEST_CASE("the chi-square test can fail") {
    Random random;
    const Light light = sky_of("model=preetham sun_elevation=30");
    const Expectation other = integrate_pdf(sky_of("model=preetham sun_elevation=34"), {}, WELKIN_SKY);
    CHECK(chi_square_sigmas(Samples(kSamples, random).draw(light, nullptr, WELKIN_SKY).directions,
                            other.bins) > 4.5);
  }

  TEST_CASE("a sample is in front of its surface and has the pdf and radiance of its direction") {
    Random random;
    Vectors normals(3000, random);
    normals.set(0, {});
    for (const NamedSky& assorted : assorted_skies()) {
      INFO(assorted.name);
      const Light& light = assorted.light;
      Samples samples(normals.size(), random);
      samples.draw(light, &normals, WELKIN_SUN_AND_SKY);
      const std::vector<float> asked = pdfs(light, samples.directions, &normals, WELKIN_SUN_AND_SKY);
      CHECK(samples.rgb.values == radiance(light, samples.directions).values);
      std::vector<double> errors;
      for (size_t i = 0; i < normals.size(); ++i) {
        const Vec3 d = samples.directions[i];
        REQUIRE(dot(d, normals[i]) > -1e-6);
        REQUIRE(samples.pdf[i] == within(1e-5, asked[i]));
        errors.push_back(
            std::max({std::abs(1 - dot(light.sample(samples.u1[i], samples.u2[i], normals[i]).direction, d)),
                      colour_error({light.pdf(d, normals[i])}, {samples.pdf[i]}),
                      colour_error(light.radiance(d), samples.rgb[i])}));
      }
      CHECK_MESSAGE(quantile(errors, 1) < 1e-3, "single calls against the batch");
    }
  }

  TEST_CASE("samples of the sun alone stay on the disc and give its light") {
    for (const std::string& model : kSunnyModels) {
      for (const double size : {0.1, 0.533}) {
        const Light light(params_of(model + " sun_azimuth=77 sun_elevation=33").set("sun_size", size));
        constexpr int kStrata = 4000;
        double lux = 0;
        for (int i = 0; i <= kStrata; ++i) {
          const Sample sample =
              light.sample(static_cast<float>(i) / kStrata,
                           std::fmod(static_cast<float>(i) * 0.618034F, 1.0F), towards(0, 167), WELKIN_SUN);
          REQUIRE(
              (sample.pdf > 0 && dot(sample.direction, towards(0, 167)) > -1e-6 && sample.radiance[1] > 0));
          lux += luminance(sample.radiance) / sample.pdf / (kStrata + 1);
        }
        CHECK(lux == within(3e-3, light.figure("direct_normal_lux").value() / 2));
      }
      CHECK(sky_of(model + " sun_elevation=-10").sample(0.5F, 0.5F, {}, WELKIN_SUN).pdf == 0);
    }
  }

  TEST_CASE("on a clear sky luminance over pdf varies by under 5 %") {
    Random random;
    for (const std::string& model : kSunnyModels) {
      for (const double elevation : {90, 65, 45, 20, 5, 0}) {
        Samples samples(50000, random);
        samples.draw(Light(params_of(model).set("sun_elevation", elevation)), nullptr, WELKIN_SKY);
        std::vector<double> weights;
        for (size_t i = 0; i < samples.pdf.size(); ++i)
          weights.push_back(luminance(samples.rgb[i]) / samples.pdf[i]);
        MESSAGE(model, " at ", elevation, ": ", relative_deviation(weights));
        CHECK(relative_deviation(weights) < 0.05);
      }
    }
  }

  TEST_CASE("stratified numbers give stratified directions") {
    const Light light = sky_of("");
    const Vec3 normal = towards(20, 100);
    Random random;
    const auto estimates = [&](int strata) {
      std::vector<double> sums(200);
      for (double& sum : sums) {
        for (int i = 0; i < 256; ++i) {
          const auto number = [&](int stratum) {
            return (static_cast<float>(stratum % strata) + random.unit()) / static_cast<float>(strata);
          };
          const float u1 = number(i), u2 = number(i / 16);
          const Sample sample = light.sample(u1, u2, normal, WELKIN_SKY);
          sum += luminance(sample.radiance) * dot(sample.direction, normal) / sample.pdf;
        }
      }
      return relative_deviation(sums);
    };
    CHECK(estimates(16) < 0.6 * estimates(1));
  }

  TEST_CASE("a map's sun behind the surface takes few samples") {
    const Light light = map_sky(256, 128, noisy_map(256, 128, 3e4F));
    const Vec3 sun = towards(90 - 42.5 * 180 / 128, 51.5 * 360 / 256), away{-sun[0], -sun[1], -sun[2]};
    const auto share_near = [&](const Vec3& normal) {
      Random random;
      int count = 0;
      for (int i = 0; i < 2000; ++i)
        count += dot(light.sample(random.unit(), random.unit(), normal).direction, normal) > 0.999 ? 1 : 0;
      return count / 2000.0;
    };
    CHECK(share_near(sun) > 0.7);
    // Mirrored in this surface, the sun would land on the normal.
    CHECK(share_near(away) < 0.05);
  }
}
