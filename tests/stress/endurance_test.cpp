#include <malloc.h>

#include <atomic>
#include <thread>

#include "support/checks.hpp"

using namespace welkin;
using namespace welkin::test;

TEST_SUITE("endurance") {
  TEST_CASE("ten thousand changes hold no more memory than the first few") {
    Random random;
    Params params;
    Light light(params);
    const auto held_after = [&](int changes) {
      for (int i = 0; i < changes; ++i) {
        if (i % 50 == 0)
          params = random_params(kSunnyModels[static_cast<size_t>(i / 50) % kSunnyModels.size()], random);
        light = Light(params.set("sun_elevation", random.between(0, 90)), &light);
      }
      light = Light(params = Params());
      return mallinfo2().uordblks + mallinfo2().hblkhd;
    };
    const size_t before = held_after(200);
    CHECK(held_after(10000) <= before + 100'000);
  }
}

TEST_SUITE("threads") {
  TEST_CASE("many threads read one sky while others are prepared from it") {
    const Params params = params_of("time=2024-06-21T18:00 timezone=Europe/Berlin latitude=52 longitude=13");
    const Light light(params);
    Random random;
    const Vectors directions(500, random);
    const std::vector<float> expected = radiance(light, directions).values;
    std::atomic<int> wrong = 0;
    std::vector<std::jthread> threads(8);
    for (size_t i = 0; i < threads.size(); ++i) {
      threads[i] = std::jthread([&, i, own = directions] {
        for (int round = 0; round < 10; ++round) {
          if (i < 2)
            wrong += Light(Params(params).set(i == 0 ? "latitude" : "turbidity", 2 + round), &light)
                         .sun()
                         .irradiance[0] <= 0;
          wrong += radiance(light, own).values != expected || light.sample(0.1F, 0.7F).pdf <= 0;
        }
      });
    }
    threads.clear();
    CHECK(wrong == 0);
  }
}
