// The kernel headers, inlined into a host's scalar loop that is compiled for this machine.
#include <welkin/kernels/welkin_light.h>

#include "bench/cases.hpp"

namespace welkin::bench {
namespace {

template <class Call>
void add_loop(const std::string& model, const std::string& name, Call call) {
  add("inlined/" + model + "/" + name, [=](benchmark::State& state) {
    const Light light(params_for(model));
    const Sky sky = *static_cast<const Sky*>(welkin_sky_data(light.handle(), nullptr));
    const float* tables = welkin_sky_tables(light.handle(), nullptr);
    test::Random random;
    std::vector<welkin_vec3> inputs(10000);
    for (welkin_vec3& input : inputs) input = {random.unit(), random.unit(), random.unit()};
    time_items(state, inputs.size(), [&] {
      for (const welkin_vec3& input : inputs) benchmark::DoNotOptimize(call(&sky, tables, input));
    });
  });
}

}  // namespace

void add_inlined_benchmarks() {
  constexpr int kAll = WELKIN_SUN_AND_SKY;
  for (const std::string& model : kModels) {
    add_loop(model, "radiance", [](const Sky* sky, const float* tables, welkin_vec3 d) {
      return welkin_radiance(sky, tables, d, kAll);
    });
    add_loop(model, "four_wavelengths", [](const Sky* sky, const float* tables, welkin_vec3 d) {
      welkin_spectrum spectrum{};
      welkin_spectrum_towards(sky, tables, d, kAll, &spectrum);
      float sum = 0;
      for (const float nm : {360.0F, 470.0F, 580.0F, 690.0F})
        sum += welkin_spectrum_at(sky, tables, &spectrum, nm + 110 * d.x);
      return sum;
    });
    add_loop(model, "sample", [](const Sky* sky, const float* tables, welkin_vec3 u) {
      return welkin_sample(sky, tables, u.x, u.y, {}, kAll);
    });
    add_loop(model, "pdf", [](const Sky* sky, const float* tables, welkin_vec3 d) {
      return welkin_pdf(sky, tables, d, {}, kAll);
    });
  }
}

}  // namespace welkin::bench
