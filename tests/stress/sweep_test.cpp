// Random skies over all ranges and their edges. WELKIN_SWEEP sets how many, and WELKIN_SEED where they start.
#include <atomic>
#include <mutex>
#include <thread>

#include "support/checks.hpp"
#include "text/text.hpp"
#include "welkin/opencl.hpp"

using namespace welkin;
using namespace welkin::test;

namespace {

unsigned setting(const char* name, unsigned otherwise) {
  const char* value = std::getenv(name);
  return value ? static_cast<unsigned>(std::stoul(value)) : otherwise;
}

Params random_sky(Random& random) {
  const auto pick = static_cast<size_t>(random.between(0, 4.4));
  if (pick == kSunnyModels.size()) {
    const int width = 1 + static_cast<int>(40 * random.unit()),
              height = 1 + static_cast<int>(20 * random.unit());
    return random_params("model=environment", random)
        .set_map(width, height, noisy_map(width, height, std::pow(1e6F, random.unit())));
  }
  Params params = random_params(kSunnyModels[pick], random);
  if (random.unit() < 0.15F && params.is_set("latitude") && params.is_set("longitude"))
    params.move_to(random.between(-2.2e9, 4.1e9));
  return params;
}

// Empty if all is well.
std::string fault_of(const Light& light, Random& random, welkin_device* device) {
  constexpr size_t kCount = 64;
  const Vectors directions(kCount, random), normals(kCount, random);
  const int parts = 1 + static_cast<int>(3 * random.unit());
  const Vectors* sides = random.unit() < 0.5F ? &normals : nullptr;
  Samples samples(kCount, random);
  samples.u1[0] = samples.u2[1] = 0;
  samples.u1[2] = samples.u2[3] = 1;
  samples.draw(light, sides, parts);
  const Vectors rgb = radiance(light, directions);
  const Aerial air = light.aerial(directions[0], std::pow(1e6F, random.unit()));
  if (!sound(rgb.values) || !sound(samples.rgb.values) || !sound(samples.pdf))
    return "a colour or pdf is negative or not finite";
  if (!sound({light.spectral(directions[1], 360), light.spectral(samples.directions[4], 830),
              air.inscatter[0], air.inscatter[2], air.transmittance[1]}))
    return "a spectrum or the air is negative or not finite";
  if (std::ranges::any_of(light.figures(), [](const auto& figure) { return !std::isfinite(figure.second); }))
    return "a figure is not finite";
  const auto same = [](float a, float b) { return std::abs(a - b) <= 1e-5F * a; };
  if (!std::ranges::equal(pdfs(light, samples.directions, sides, parts), samples.pdf, same))
    return "a sample's pdf is not that of its direction";
  if (parts != WELKIN_SUN && std::ranges::count(samples.pdf, 0.0F) > 0) return "a sample has a pdf of 0";
  if (!device) return "";

  // A direction may fall on the other side of the sun's rim or of a texel's edge.
  const Vectors other = radiance(light, directions, WELKIN_SUN_AND_SKY, device);
  int apart = 0;
  for (size_t i = 0; i < kCount; ++i)
    apart += !(colour_error(other[i], rgb[i]) < 1e-3) && luminance(rgb[i]) > 1e-20;
  return apart > 1 ? "the device disagrees with the CPU" : "";
}

}  // namespace

TEST_SUITE("sweep") {
  TEST_CASE("random skies are sound, and the same on the first OpenCL device") {
    const Device device = open_device(0);
    const unsigned first = setting("WELKIN_SEED", 0), count = setting("WELKIN_SWEEP", 2000);
    std::atomic<unsigned> next = 0;
    std::mutex mutex;
    std::vector<std::string> faults;
    welkin_set_threads(1);
    std::vector<std::jthread> workers(std::thread::hardware_concurrency());
    for (std::jthread& worker : workers) {
      worker = std::jthread([&] {
        for (unsigned i = next++; i < count; i = next++) {
          Random random(first + i);
          const Params params = random_sky(random);
          const std::string fault = fault_of(Light(params), random, i % 8 == 0 ? device.get() : nullptr);
          const std::scoped_lock lock(mutex);
          if (!fault.empty())
            faults.push_back("seed " + std::to_string(first + i) + ": " + fault + "\n" +
                             text::replaced(params.json(), '\n', ' '));
        }
      });
    }
    workers.clear();
    welkin_set_threads(0);
    for (size_t i = 0; i < std::min<size_t>(faults.size(), 6); ++i) MESSAGE(faults[i]);
    CHECK(faults.empty());
    MESSAGE(faults.size(), " faults in ", count, " skies");
  }
}
