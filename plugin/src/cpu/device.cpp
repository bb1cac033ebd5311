#include "cpu/device.hpp"

#include "cpu/loops.hpp"
#include "sky/prepared.hpp"
#include "system/threads.hpp"

namespace welkin::core {

namespace baseline {
extern const Loops kLoops;
}
namespace avx2 {
extern const Loops kLoops;
}
namespace avx512 {
extern const Loops kLoops;
}

namespace {

const Loops& best_loops() {
#ifdef WELKIN_X86_VARIANTS
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    const bool wide = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
    return wide ? avx512::kLoops : avx2::kLoops;
  }
#endif
  return baseline::kLoops;
}

class CpuDevice final : public welkin_device {
 public:
  void run(const welkin_sky& sky, size_t count, const RadianceBatch& batch) override {
    spread(loops().radiance, sky, count, batch);
  }
  void run(const welkin_sky& sky, size_t count, const SpectralBatch& batch) override {
    spread(loops().spectral, sky, count, batch);
  }
  void run(const welkin_sky& sky, size_t count, const SampleBatch& batch) override {
    spread(loops().sample, sky, count, batch);
  }
  void run(const welkin_sky& sky, size_t count, const PdfBatch& batch) override {
    spread(loops().pdf, sky, count, batch);
  }
  void run(const welkin_sky& sky, size_t count, const AerialBatch& batch) override {
    spread(loops().aerial, sky, count, batch, kGrain / 128);
  }

  void build(Built& built, const BuildPlan& plan) override {
    RawFloats work(plan.work_floats);
    float* tables = built.tables.data();
    size_t start = 0;
    for (const BuildPass& pass : plan.passes) {
      if (pass.donor) {
        std::copy(pass.donor + start, pass.donor + pass.segment.end, tables + start);
      } else {
        for (const std::string_view name : pass.stages) run_stage(name, built.sky, tables, work.data());
      }
      start = pass.segment.end;
    }
    built.tables.without_moving(plan.meanwhile);
  }

  void draw(const welkin_sky& sky, const SkyView& view, Rows rows, float* pixels) override {
    spread_rows(loops().draw_linear, sky, view, rows, pixels, 4);
  }
  void draw(const welkin_sky& sky, const SkyView& view, Rows rows, uint32_t* pixels) override {
    spread_rows(loops().draw_display, sky, view, rows, pixels, 1);
  }

 private:
  // Enough work to be worth waking a thread for.
  static constexpr size_t kGrain = 8192;

  static void run_stage(std::string_view name, const Sky& sky, float* tables, float* work) {
    const BuildStage* stage = loops().build_stages;
    while (stage->name && stage->name != name) ++stage;
    if (!stage->name) throw std::logic_error("there is no stage named " + std::string(name));
    const auto items = static_cast<size_t>(stage->items(&sky));
    parallel_ranges(items, 1 + items / 32,
                    [&](size_t first, size_t end) { stage->run(&sky, tables, work, first, end); });
  }

  template <class Loop, class Batch>
  static void spread(Loop loop, const welkin_sky& sky, size_t count, const Batch& batch,
                     size_t grain = kGrain) {
    parallel_ranges(count, grain, [&](size_t first, size_t end) { loop(sky.ref(), first, end, batch); });
  }

  template <class Loop, class Pixel>
  static void spread_rows(Loop loop, const welkin_sky& sky, const SkyView& view, Rows rows, Pixel* pixels,
                          size_t channels) {
    const auto width = static_cast<size_t>(view.width);
    parallel_ranges(
        static_cast<size_t>(rows.end - rows.first), 1 + kGrain / width, [&](size_t first, size_t end) {
          loop(sky.ref(), view, {rows.first + static_cast<int>(first), rows.first + static_cast<int>(end)},
               pixels + first * width * channels);
        });
  }
};

}  // namespace

const Loops& loops() {
  static const Loops& best = best_loops();
  return best;
}

welkin_device& device_or_cpu(welkin_device* device) {
  static CpuDevice cpu;
  return device ? *device : cpu;
}

}  // namespace welkin::core
