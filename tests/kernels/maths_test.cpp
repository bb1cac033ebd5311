#include "kernels/image/display.h"
#include "support/checks.hpp"

using namespace welkin::test;

namespace {

template <class Error>
double worst(double low, double high, Error error) {
  Random random;
  double largest =
      std::max(std::abs(error(static_cast<float>(low))), std::abs(error(static_cast<float>(high))));
  for (int i = 0; i < 100000; ++i)
    largest = std::max(largest, std::abs(error(static_cast<float>(random.between(low, high)))));
  return largest;
}

}  // namespace

TEST_SUITE("kernels") {
  TEST_CASE("the polynomials keep their stated errors") {
    CHECK(worst(-125, 120, [](float x) { return welkin_exp2(x) / std::exp2(double{x}) - 1; }) < 4e-6);

    CHECK(worst(0.5, 2, [](float x) { return welkin_log2(x) - std::log2(double{x}); }) < 6e-7);
    CHECK(worst(0, 2, [](float x) { return welkin_angle_of_versine(x) - std::acos(1.0 - x); }) < 6e-6);
    CHECK(worst(-1, 1, [](float x) { return welkin_sin_turns(x) - std::sin(2 * kPi * x); }) < 6e-7);
    CHECK(worst(-3.14, 3.14,
                [](float a) { return welkin_atan2_turns(std::sin(a), std::cos(a)) - a / (2 * kPi); }) < 6e-8);
  }

  TEST_CASE("each projection's Jacobian sums to the solid angle that it shows") {
    for (const int projection :
         {WELKIN_VIEW_LATLONG, WELKIN_VIEW_EQUAL_AREA, WELKIN_VIEW_CUBE, WELKIN_VIEW_FISHEYE}) {
      constexpr int kSide = 600;
      double sum = 0, z_moment = 0;
      for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x) {
          const float u = (static_cast<float>(x) + 0.5F) / kSide, v = (static_cast<float>(y) + 0.5F) / kSide;
          const welkin_vec3 d = welkin_unit(welkin_projected(projection, u, v));
          const double solid_angle =
              welkin_dot(d, d) * welkin_projection_jacobian(projection, u, v) / (kSide * kSide);
          sum += solid_angle;
          z_moment += solid_angle * std::max(d.z, 0.0F);
        }
      }
      CHECK(sum == within(1e-3, projection == WELKIN_VIEW_FISHEYE ? 2 * kPi : 4 * kPi));
      CHECK(z_moment == within(1e-3, kPi));
    }
  }

  TEST_CASE("the tone curve rises, stays in range and keeps hue") {
    float before = 0;
    for (int stop = -80; stop < 160; ++stop) {
      const welkin_vec3 out =
          welkin_tone_map(welkin_v3(1, 0.4F, 0.1F) * std::exp2(static_cast<float>(stop) / 8));
      CHECK((out.x >= before - 1e-6F && out.x <= 1));
      if (stop < 80) CHECK((out.y - out.z) / (out.x - out.z) == within(1e-3, 1.0 / 3));
      before = out.x;
    }
  }

  TEST_CASE("dithering keeps the mean between two bytes") {
    const auto linear = static_cast<float>(std::pow((100.3 / 255 + 0.055) / 1.055, 2.4));
    double sum = 0;
    for (int i = 0; i < 1024; ++i)
      sum += welkin_byte(welkin_srgb_level(linear, welkin_dither(i % 32, i / 32)));
    CHECK(sum / 1024 == within(2e-4, 100.3));
  }
}
