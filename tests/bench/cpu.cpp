// The C interface on one core, for random directions.
#include "bench/cases.hpp"
#include "bench/textbook.hpp"

namespace welkin::bench {
namespace {

constexpr int kAll = WELKIN_SUN_AND_SKY;

struct Work {
  Work(const std::string& model, size_t size)
      : count(size),
        light(params_for(model)),
        directions(count, random),
        normals(count, random),
        samples(count, random) {
    // Directions above the horizon, so that no implementation can skip the ground's half.
    for (size_t i = 0; i < count; ++i) directions.values[2 * count + i] = std::abs(directions[i][2]);
    for (const float u : random.units(4 * count)) wavelengths.push_back(360 + 470 * u);
    for (const float u : random.units(count)) metres.push_back(10000 * u);
  }

  size_t count;
  test::Random random;
  Light light;
  test::Vectors directions, normals;
  test::Samples samples;
  std::vector<float> wavelengths, metres, spectra = std::vector<float>(4 * count);
};

void add_batch(const std::string& model, const std::string& name, void (*call)(Work&)) {
  add("cpu/" + model + "/" + name,
      [=](benchmark::State& state) {
        Work work(model, static_cast<size_t>(state.range()));
        time_items(state, work.count, [&] { call(work); });
      })
      ->Arg(1)
      ->Arg(16)
      ->Arg(10000)
      ->Arg(3000000);
}

}  // namespace

void add_cpu_benchmarks() {
  add_batch("preetham", "textbook",
            [](Work& w) { textbook_preetham(w.light, w.count, *w.directions.in(), *w.samples.rgb.out()); });
  for (const std::string& model : kModels) {
    add_batch(model, "radiance", [](Work& w) {
      check(welkin_batch_radiance(w.light.handle(), nullptr, w.count, kAll, w.directions.in(),
                                  w.samples.rgb.out()));
    });
    add_batch(model, "four_wavelengths", [](Work& w) {
      check(welkin_batch_spectral(w.light.handle(), nullptr, w.count, kAll, w.directions.in(), 4,
                                  w.wavelengths.data(), w.spectra.data()));
    });
    add_batch(model, "sample_with_pdf", [](Work& w) {
      test::Samples& s = w.samples;
      check(welkin_batch_sample(w.light.handle(), nullptr, w.count, kAll, s.u1.data(), s.u2.data(), nullptr,
                                s.directions.out(), s.pdf.data(), nullptr));
    });
    add_batch(model, "sample_with_pdf_and_radiance", [](Work& w) { w.samples.draw(w.light, nullptr, kAll); });
    add_batch(model, "sample_for_normals", [](Work& w) { w.samples.draw(w.light, &w.normals, kAll); });
    add_batch(model, "pdf", [](Work& w) {
      check(welkin_batch_pdf(w.light.handle(), nullptr, w.count, kAll, w.directions.in(), nullptr,
                             w.samples.pdf.data()));
    });
    if (model == "atmosphere") {
      add_batch(model, "aerial_perspective", [](Work& w) {
        check(welkin_batch_aerial(w.light.handle(), nullptr, w.count, w.directions.in(), w.metres.data(),
                                  w.samples.directions.out(), w.samples.rgb.out()));
      });
    }
    add_batch(model, "single_radiance", [](Work& w) {
      for (size_t i = 0; i < w.count; ++i) benchmark::DoNotOptimize(w.light.radiance(w.directions[i]));
    });
    add_batch(model, "single_sample", [](Work& w) {
      for (size_t i = 0; i < w.count; ++i)
        benchmark::DoNotOptimize(w.light.sample(w.samples.u1[i], w.samples.u2[i]));
    });
    add_batch(model, "single_sample_for_a_normal", [](Work& w) {
      for (size_t i = 0; i < w.count; ++i)
        benchmark::DoNotOptimize(w.light.sample(w.samples.u1[i], w.samples.u2[i], w.normals[i]));
    });
    add_batch(model, "single_four_wavelengths", [](Work& w) {
      for (size_t i = 0; i < w.count; ++i)
        welkin_sky_spectral(w.light.handle(), w.directions[i].data(), kAll, 4, &w.wavelengths[4 * i],
                            &w.spectra[4 * i]);
    });
    add_batch(model, "single_pdf", [](Work& w) {
      for (size_t i = 0; i < w.count; ++i) benchmark::DoNotOptimize(w.light.pdf(w.directions[i]));
    });
    add_changes("cpu/" + model, model, [] { return nullptr; });
  }
}

}  // namespace welkin::bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  welkin_set_threads(1);
  welkin::bench::add_cpu_benchmarks();
  welkin::bench::add_inlined_benchmarks();
  welkin::bench::add_large_benchmarks();
  welkin::bench::add_gpu_benchmarks();
  benchmark::RunSpecifiedBenchmarks();
}
