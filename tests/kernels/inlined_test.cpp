#include "kernels/inlined_host.hpp"
#include "kernels/welkin_light.h"
#include "spectra/curves.hpp"
#include "support/checks.hpp"

using namespace welkin;
using namespace welkin::test;

TEST_SUITE("kernels") {
  TEST_CASE("a fast-math host with its own Sky gets the library's results") {
    for (const NamedSky& assorted : assorted_skies()) {
      INFO(assorted.name);
      const Light& light = assorted.light;
      const void* sky = welkin_sky_data(light.handle(), nullptr);
      const float* tables = welkin_sky_tables(light.handle(), nullptr);
      Random random;
      std::vector<double> errors;
      for (int i = 0; i < 1000; ++i) {
        const Vec3 normal = random.direction();
        const float u1 = random.unit(), u2 = random.unit();
        const Sample inlined = host::sample(sky, tables, u1, u2, normal);
        const Vec3& d = inlined.direction;
        errors.push_back(
            std::max({1 - dot(d, light.sample(u1, u2, normal).direction),
                      colour_error(inlined.radiance, light.radiance(d)),
                      colour_error({inlined.pdf}, {light.pdf(d, normal)}),
                      colour_error({host::spectral(sky, tables, d, 501.5F)}, {light.spectral(d, 501.5F)})}));
      }
      CHECK(quantile(errors, 1) < 1e-3);
      for (const Vec3& garbage : {Vec3{}, Vec3{NAN, 0, 1}, Vec3{0, INFINITY, 0}, Vec3{1e30F, 1e30F, 1e30F}}) {
        CHECK(host::radiance(sky, tables, garbage) == Vec3{});
        CHECK(host::sample(sky, tables, NAN, -1, garbage).pdf >= 0);
      }
      CHECK(host::spectral(sky, tables, {0, 0, 1}, NAN) == 0);
    }
  }

  TEST_CASE("headers of another layout version read nothing") {
    Sky sky = *static_cast<const Sky*>(welkin_sky_data(sky_of("").handle(), nullptr));
    ++sky.layout_version;
    CHECK(!welkin_layout_matches(&sky));
    CHECK(host::radiance(&sky, nullptr, {0, 0, 1}) == Vec3{});
    CHECK(host::spectral(&sky, nullptr, {0, 0, 1}, 550) == 0);
    CHECK(host::sample(&sky, nullptr, 0.5F, 0.5F, {}).pdf == 0);
  }

  TEST_CASE("the eight bands give back the right XYZ") {
    const Sky sky = *static_cast<const Sky*>(welkin_sky_data(sky_of("model=preetham").handle(), nullptr));
    const PhysicalSkyLight& light = sky.light.physical;
    const std::array basis{&light.S0, &light.S1, &light.S2};
    for (size_t i = 0; i < 3; ++i) {
      const core::Vector3 exact = core::xyz_of(core::daylight_basis()[i]),
                          projected = core::widened(welkin_xyz_from_bands(&light, basis[i]->s));
      for (size_t c = 0; c < 3; ++c) CHECK(projected[c] == within(1e-4, exact[c]));
    }
    std::array<float, 8> bands{};
    welkin_daylight_bands(&light, {0.27F, 0.29F, 5000}, bands.data());
    const welkin_vec3 xyz = welkin_xyz_from_bands(&light, bands.data());
    CHECK(xyz.y == within(1e-5, 5000));
    CHECK(xyz.x / (xyz.x + xyz.y + xyz.z) == within(1e-3, 0.27));
  }
}
