// Large jobs on all cores: batches, and a bake beside the encoding of its pixels alone.
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfThreading.h>

#include <filesystem>
#include <thread>

#include "bench/cases.hpp"
#include "welkin/files.h"

namespace welkin::bench {
namespace {

constexpr int kWidth = 8192, kHeight = 4096;
constexpr welkin_view kView{WELKIN_LATLONG, kWidth, 0, WELKIN_SUN_AND_SKY, 0, 0, 0, 0, 0};

void add_threaded(const std::string& name, int threads, const std::function<void(benchmark::State&)>& body) {
  add(name, [=](benchmark::State& state) {
    welkin_set_threads(threads);
    body(state);
    welkin_set_threads(1);
  });
}

void bake(benchmark::State& state, bool only_encode) {
  const std::string path = std::filesystem::temp_directory_path() / "welkin-bench.exr";
  const Light light(params_for("atmosphere"));
  const welkin_bake_options options{kView, 0, nullptr, nullptr};
  std::vector<float> pixels(only_encode ? size_t{4} * kWidth * kHeight : 0);
  if (only_encode) check(welkin_draw_linear(light.handle(), nullptr, &kView, 0, kHeight, pixels.data()));
  Imf::setGlobalThreadCount(static_cast<int>(std::thread::hardware_concurrency()));
  time_items(state, size_t{kWidth} * kHeight, [&] {
    if (!only_encode) return check(welkin_bake(light.handle(), nullptr, &options, path.c_str()));
    Imf::Header header(kWidth, kHeight);
    Imf::FrameBuffer frame;
    const float* first = pixels.data();
    for (const char* channel : {"R", "G", "B"}) {
      header.channels().insert(channel, Imf::Channel(Imf::FLOAT));
      frame.insert(channel, Imf::Slice::Make(Imf::FLOAT, first++, header.dataWindow(), 4 * sizeof(float)));
    }
    Imf::OutputFile file(path.c_str(), header);
    file.setFrameBuffer(frame);
    file.writePixels(kHeight);
  });
  std::filesystem::remove(path);
}

// The most that this machine's cores can give: one thread each, with its own small batch and nothing shared.
void independent_batches(benchmark::State& state) {
  test::Random random;
  const Light light(params_for("atmosphere"));
  test::Samples samples(10'000, random);
  time_items(state, samples.pdf.size(), [&] { samples.draw(light, nullptr, WELKIN_SUN_AND_SKY); });
}

}  // namespace

void add_large_benchmarks() {
  for (const int threads : {1, 0}) {
    const std::string cores = threads == 1 ? "/one_core" : "/all_cores";
    for (const size_t count : {size_t{1'000'000}, size_t{100'000'000}}) {
      add_threaded("large/radiance/" + std::to_string(count) + cores, threads, [=](benchmark::State& state) {
        test::Random random;
        const Light light(params_for("atmosphere"));
        const test::Vectors few(1 << 20, random);
        test::Vectors directions(count), rgb(count);
        for (size_t i = 0; i < count; ++i) directions.set(i, few[i % few.size()]);
        time_items(state, count, [&] {
          check(welkin_batch_radiance(light.handle(), nullptr, count, WELKIN_SUN_AND_SKY, directions.in(),
                                      rgb.out()));
        });
      });
    }
    add_threaded("large/sample/4000000" + cores, threads, [](benchmark::State& state) {
      test::Random random;
      const Light light(params_for("atmosphere"));
      test::Samples samples(4'000'000, random);
      time_items(state, samples.pdf.size(), [&] { samples.draw(light, nullptr, WELKIN_SUN_AND_SKY); });
    });
  }
  add("large/independent_samples", independent_batches)
      ->Threads(1)
      ->Threads(static_cast<int>(std::thread::hardware_concurrency()));
  add_threaded("large/exr_8192/bake", 0, [](benchmark::State& state) { bake(state, false); });
  add_threaded("large/exr_8192/encoding_alone", 0, [](benchmark::State& state) { bake(state, true); });
}

}  // namespace welkin::bench
