// The first GPU, if there is one, on buffers that are already there.
#include <format>

#include "opencl/cl.hpp"

#include "bench/cases.hpp"
#include "command_line/command_line.hpp"
#include "welkin/opencl.hpp"

namespace welkin::bench {
namespace {

constexpr int kWidth = 3840, kHeight = 2160, kLaunches = 50;
constexpr size_t kPixels = size_t{kWidth} * kHeight;

struct Gpu {
  Device device = open_device(0);
  cl::CommandQueue queue{welkin_cl_queue(device.get()), true};
  cl::Context context = queue.getInfo<CL_QUEUE_CONTEXT>();

  [[nodiscard]] cl::Buffer holding(std::vector<float> values) const {
    return {context, values.begin(), values.end(), false};
  }

  // Many launches for each wait, so that the time is the kernel's and not the round trip's.
  template <class Launch>
  void time(benchmark::State& state, Launch&& launch) {
    time_items(state, kPixels * kLaunches, [&] {
      for (int i = 0; i < kLaunches; ++i) launch();
      queue.finish();
    });
  }
};

Gpu& gpu() {
  static auto* opened = new Gpu;
  return *opened;
}

void store_only(benchmark::State& state) {
  const cl::Program program(
      gpu().context,
      "kernel void store(global float4* p) { p[get_global_id(0)] = (float4)(get_global_id(0), 1, 2, 3); }",
      true);
  cl::KernelFunctor<cl::Buffer> store(program, "store");
  const cl::Buffer pixels(gpu().context, CL_MEM_WRITE_ONLY, 16 * kPixels);
  gpu().time(state, [&] { store(cl::EnqueueArgs(gpu().queue, kPixels, 256), pixels); });
}

// A call's memory traffic with no arithmetic: its planes in and out, and runs of float4 from random places in
// tables of the same size as its own.
struct Traffic {
  const char* name;
  int planes_in, planes_out;
  std::vector<std::array<int, 3>> tables;  // kilobytes, runs, and the length of each
};

void traffic_only(benchmark::State& state, const Traffic& traffic) {
  std::string body;
  for (int k = 0; k < traffic.planes_in; ++k) body += std::format("sum += in[i + {} * n];", k);
  int start = 0;
  body += "uint place = as_uint(sum) ^ i;";
  for (const auto& [kilobytes, runs, length] : traffic.tables) {
    for (int k = 0; k < runs * length; ++k) {
      if (k % length == 0) body += "place = (place ^ place >> 15) * 0x2c1b3c6du;";
      body += std::format("all += table[{} + mul_hi(place, {}u)];", start + k % length, 64 * kilobytes);
    }
    start += 64 * kilobytes;
  }
  for (int k = 0; k < traffic.planes_out; ++k)
    body += std::format("out[i + {} * n] = dot(all, all) + sum;", k);
  const cl::Program program(
      gpu().context,
      "kernel void move(global const float* in, global const float4* table, global float* out) {"
      "const size_t i = get_global_id(0), n = get_global_size(0);"
      "float sum = 0; float4 all = 0;" +
          body + "}",
      true);
  cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer> move(program, "move");
  const cl::Buffer in = gpu().holding(test::Random().units(7 * kPixels)),
                   table = gpu().holding(std::vector<float>(4 * static_cast<size_t>(start + 16))),
                   out(gpu().context, CL_MEM_WRITE_ONLY, 7 * sizeof(float) * kPixels);
  gpu().time(state, [&] { move(cl::EnqueueArgs(gpu().queue, kPixels, 128), in, table, out); });
}

struct Inputs {
  cl::Buffer vectors, numbers, wavelengths;

  // Where all are `alike`, no work items part ways and each load serves them all, which leaves the
  // arithmetic.
  explicit Inputs(bool alike) {
    test::Random random;
    const auto units = [&](size_t count) { return alike ? std::vector(count, 0.95F) : random.units(count); };
    std::vector<float> nm = units(4 * kPixels);
    for (float& value : nm) value = 360 + 470 * value;
    vectors = gpu().holding(alike ? units(3 * kPixels) : test::Vectors(kPixels, random).values);
    numbers = gpu().holding(units(2 * kPixels));
    wavelengths = gpu().holding(nm);
  }
};

void batch(benchmark::State& state, const std::string& model, const std::string& call, bool alike) {
  const Light light(params_for(model));
  // Made once, since that takes longer than all the timings.
  static const auto* inputs = new std::array{Inputs(false), Inputs(true)};
  const Inputs& in = (*inputs)[alike ? 1 : 0];
  const auto output = [] { return cl::Buffer(gpu().context, CL_MEM_WRITE_ONLY, 16 * kPixels); };
  const cl::Buffer out = output(), directions = output(), pdfs = output();
  const welkin_sky* sky = light.handle();
  welkin_device* device = gpu().device.get();
  constexpr int kAll = WELKIN_SUN_AND_SKY;
  gpu().time(state, [&] {
    check(call == "radiance" ? welkin_cl_radiance(sky, device, kPixels, kAll, in.vectors(), out())
          : call == "pdf"    ? welkin_cl_pdf(sky, device, kPixels, kAll, in.vectors(), nullptr, out())
          : call == "four_wavelengths"
              ? welkin_cl_spectral(sky, device, kPixels, kAll, in.vectors(), 4, in.wavelengths(), out())
              : welkin_cl_sample(sky, device, kPixels, kAll, in.numbers(),
                                 call == "sample" ? nullptr : in.vectors(), directions(), pdfs(), out()));
  });
}

}  // namespace

void add_gpu_benchmarks() {
  if (!choose_device("auto", true)) return;
  benchmark::AddCustomContext("gpu", describe_device(0).name);
  add("gpu/store_only_4k", store_only);
  for (const Traffic& traffic :
       std::vector<Traffic>{{"preetham_radiance", 3, 3, {}},
                            {"preetham_spectral", 7, 4, {{8, 4, 2}}},
                            {"preetham_sample", 2, 7, {{4, 6, 1}}},
                            {"atmosphere_radiance", 3, 3, {{65, 2, 2}}},
                            {"atmosphere_spectral", 7, 4, {{65, 2, 2}, {130, 2, 4}, {33, 1, 4}, {22, 4, 6}}},
                            {"atmosphere_sample", 2, 7, {{20, 6, 1}, {65, 2, 2}}},
                            {"map_radiance", 3, 3, {{24576, 2, 2}}},
                            {"map_spectral", 7, 4, {{24576, 2, 2}, {8, 4, 2}}},
                            {"map_sample", 2, 7, {{512, 1, 4}, {8192, 1, 4}, {8192, 2, 1}, {24576, 2, 2}}},
                            {"map_pdf", 3, 1, {{8192, 2, 1}}}}) {
    add(std::format("gpu/traffic_only/{}", traffic.name),
        [=](benchmark::State& state) { traffic_only(state, traffic); });
  }
  for (const std::string& model : kModels) {
    for (const int projection : {WELKIN_PERSPECTIVE, WELKIN_LATLONG}) {
      add("gpu/" + model + (projection == WELKIN_LATLONG ? "/latlong" : "/float4_4k"),
          [=](benchmark::State& state) {
            const Light light(params_for(model));
            const cl::Buffer pixels(gpu().context, CL_MEM_WRITE_ONLY, 16 * kPixels);
            // A lat-long image 4072 wide has as many pixels as a 4K frame, within 0.1 %.
            const welkin_view view{projection, projection == WELKIN_LATLONG ? 4072 : kWidth,
                                   kHeight,    WELKIN_SUN_AND_SKY,
                                   0,          130,
                                   36,         70,
                                   0};
            gpu().time(state, [&] {
              check(welkin_cl_draw_linear(light.handle(), gpu().device.get(), &view, pixels()));
            });
          });
    }
    for (const std::string call : {"radiance", "four_wavelengths", "sample", "sample_for_normals", "pdf"})
      add(std::format("gpu/{}/{}", model, call),
          [=](benchmark::State& state) { batch(state, model, call, false); });
    for (const std::string call : {"four_wavelengths", "sample"}) {
      add(std::format("gpu/arithmetic_only/{}_{}", model, call),
          [=](benchmark::State& state) { batch(state, model, call, true); });
    }
    add_changes("gpu/" + model, model, [] { return gpu().device.get(); });
  }
}

}  // namespace welkin::bench
