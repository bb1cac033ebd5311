#include <atomic>
#include <cstring>
#include <thread>

#include "support/checks.hpp"

using namespace welkin;
using namespace welkin::test;
using doctest::Contains;

TEST_SUITE("abi") {
  TEST_CASE("misuse gives a status and a message") {
    CHECK(welkin_abi_version() == WELKIN_ABI_VERSION);
    welkin_sky* sky = nullptr;
    CHECK(welkin_sky_prepare(nullptr, nullptr, nullptr, &sky) == WELKIN_INVALID_INPUT);
    CHECK(welkin_last_error() == Contains("params must not be null"));
    const Light light = sky_of("");
    Vectors vectors(1);
    CHECK(welkin_batch_radiance(light.handle(), nullptr, 1, 7, vectors.in(), vectors.out()) ==
          WELKIN_INVALID_INPUT);
    CHECK(welkin_batch_radiance(light.handle(), nullptr, 1, WELKIN_SKY, nullptr, vectors.out()) ==
          WELKIN_INVALID_INPUT);
    CHECK(welkin_batch_radiance(light.handle(), nullptr, 0, WELKIN_SKY, nullptr, nullptr) == WELKIN_OK);
    welkin_map* map = nullptr;
    CHECK(welkin_map_create(1 << 15, 1 << 15, vectors.values.data(), &map) == WELKIN_INVALID_INPUT);
    CHECK(error_of([] { sky_of("model=environment"); }).c_str() == Contains("needs a map"));
    CHECK(error_of([] { Params().set_frame({1, 0, 0}, {1, 0, 0}, {0, 0, 1}); }).c_str() ==
          Contains("right angles"));
    welkin_sky_destroy(nullptr);
  }

  TEST_CASE("garbage directions, normals, numbers and wavelengths are tolerated") {
    const std::vector<float> odd{NAN, -NAN, INFINITY, -INFINITY, 1e38F, -3, 1e-40F, 0, 1};
    Vectors garbage(odd.size() * odd.size() * odd.size());
    Random random;
    Samples samples(garbage.size(), random);
    std::vector<float> wavelengths(garbage.size()), spectra(garbage.size());
    for (size_t i = 0; i < garbage.size(); ++i) {
      garbage.set(i, {odd[i % 9], odd[i / 9 % 9], odd[i / 81]});
      samples.u1[i] = odd[i / 9 % 9];
      samples.u2[i] = odd[i % 9];
      wavelengths[i] = i % 2 ? 550 : odd[i % 9];
    }
    for (const NamedSky& assorted : assorted_skies()) {
      const Light& light = assorted.light;
      const Vectors rgb = radiance(light, garbage);
      check(welkin_batch_spectral(light.handle(), nullptr, garbage.size(), WELKIN_SUN_AND_SKY, garbage.in(),
                                  1, wavelengths.data(), spectra.data()));
      samples.draw(light, &garbage, WELKIN_SUN_AND_SKY);
      CHECK_MESSAGE((sound(rgb.values) && sound(spectra) && sound(samples.pdf) && sound(samples.rgb.values)),
                    assorted.name);
      CHECK(sound(pdfs(light, garbage, &garbage, WELKIN_SUN_AND_SKY)));
      for (size_t i = 0; i < garbage.size(); ++i) {
        REQUIRE(colour_error(light.radiance(garbage[i]), rgb[i]) < 1e-3);
        REQUIRE(colour_error({light.spectral(garbage[i], wavelengths[i])}, {spectra[i]}) < 1e-3);
        REQUIRE(dot(samples.directions[i], samples.directions[i]) == within(1e-5, 1));
        if (!(dot(garbage[i], garbage[i]) < 1e30)) REQUIRE(rgb[i] == Vec3{});
      }
      CHECK(colour_error(light.radiance({30, 0, 40}), light.radiance({0.6F, 0, 0.8F})) < 1e-5);
    }
  }

  TEST_CASE("threads share a sky while others are prepared from it") {
    const Light light = sky_of("");
    Random random;
    const Vectors directions(40000, random), expected = radiance(light, directions);
    std::atomic<int> wrong = 0;
    {
      std::vector<std::jthread> threads(4);
      for (std::jthread& thread : threads) {
        thread = std::jthread([&, own = directions] {
          for (int i = 0; i < 10; ++i) {
            const Light other(Params().set("sun_elevation", i), &light);
            if (radiance(light, own).values != expected.values) ++wrong;
          }
        });
      }
    }
    CHECK(wrong == 0);
    welkin_set_threads(1);
    CHECK(radiance(light, directions).values == expected.values);
    welkin_set_threads(0);
  }

  TEST_CASE("a sky prepared from another is the same bytes as a fresh one") {
    const auto bytes = [](const Light& light) {
      size_t sky_size = 0, tables_size = 0;
      const auto* sky = static_cast<const char*>(welkin_sky_data(light.handle(), &sky_size));
      const auto* tables = reinterpret_cast<const char*>(welkin_sky_tables(light.handle(), &tables_size));
      return std::string(sky, sky_size) + std::string(tables, tables_size);
    };
    for (const std::string& model : kSunnyModels) {
      const Light first = sky_of(model);
      for (const char* change : {"sun_azimuth=12", "sun_elevation=7", "north=40", "ground_albedo=0.5",
                                 "sun_size=3", "sun_distance=1.1", "turbidity=4"}) {
        const Params params = params_of(model + " " + change);
        CHECK_MESSAGE((bytes(Light(params, &first)) == bytes(Light(params))), model, " ",
                      std::string(change));
      }
      const Light turned(params_of(model + " sun_azimuth=12"), &first);
      CHECK(welkin_sky_tables(turned.handle(), nullptr) == welkin_sky_tables(first.handle(), nullptr));
    }
  }
}
