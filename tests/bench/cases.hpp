// The skies that are timed, and the changes made to them.
#pragma once

#include <benchmark/benchmark.h>

#include <functional>

#include "support/skies.hpp"

namespace welkin::bench {

inline const std::vector<std::string> kModels{"atmosphere", "preetham", "all-weather", "cie", "environment"};

inline Params params_for(const std::string& model) {
  Params params = test::params_of("sun_elevation=31 sun_azimuth=140 turbidity=3.2 model=" + model);
  if (model == "environment") {
    // With no sun, so that samples fall all over it.
    std::vector<float> texels = test::Random().units(size_t{3} * 2048 * 1024);
    for (float& texel : texels) texel *= texel * texel * texel;
    params.set_map(2048, 1024, texels);
  }
  return params;
}

inline benchmark::internal::Benchmark* add(const std::string& name,
                                           const std::function<void(benchmark::State&)>& body) {
  return benchmark::RegisterBenchmark(name.c_str(), body)->UseRealTime()->Unit(benchmark::kMicrosecond);
}

// Times a call that handles `count` items.
template <class Call>
void time_items(benchmark::State& state, size_t count, Call&& call) {
  call();
  for ([[maybe_unused]] auto iteration : state) call();
  state.SetItemsProcessed(state.iterations() * static_cast<int64_t>(count));
}

// From a changed parameter to a sky that is ready to sample.
inline void add_changes(const std::string& prefix, const std::string& model,
                        const std::function<welkin_device*()>& device) {
  for (const auto& change : std::vector<std::pair<std::string, double>>{
           {"sun_azimuth", 10}, {"sun_elevation", 20}, {"turbidity", 2}, {"shift_v", 0}}) {
    const std::string name = change.first;
    const double low = change.second;
    if ((model == "environment") != (name == "shift_v")) continue;
    if (name == "turbidity" && model != "atmosphere" && model != "preetham") continue;
    add(std::string(prefix).append("/change/").append(name), [=](benchmark::State& state) {
      Params params = params_for(model);
      Light light(params);
      test::Random random;
      time_items(state, 1, [&] { light = Light(params.set(name, low + random.unit()), &light, device()); });
    });
  }
}

void add_cpu_benchmarks();
void add_inlined_benchmarks();
void add_large_benchmarks();
void add_gpu_benchmarks();

}  // namespace welkin::bench
