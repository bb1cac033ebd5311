// Runs on the first OpenCL device: a GPU if there is one, else PoCL, and once under Oclgrind.
#include "opencl/cl.hpp"

#include "support/checks.hpp"
#include "text/text.hpp"
#include "welkin/opencl.hpp"

using namespace welkin;
using namespace welkin::test;
using doctest::Contains;

namespace {

constexpr int kAll = WELKIN_SUN_AND_SKY;

// A host's own context and queue, which Welkin adopts.
struct Host {
  cl::Device id{describe_device(0).id};
  cl::Context context{id};
  cl::CommandQueue queue{context, id};
  Device device = adopt_queue(queue());
  // Oclgrind interprets each instruction.
  bool interpreted = std::string(describe_device(0).platform) == "Oclgrind";
  size_t count = interpreted ? 24 : 2001;

  [[nodiscard]] cl::Buffer holding(std::vector<float> values) const {
    return {context, values.begin(), values.end(), false};
  }
  [[nodiscard]] std::vector<float> read(const cl::Buffer& buffer) const {
    std::vector<float> values(buffer.getInfo<CL_MEM_SIZE>() / sizeof(float));
    cl::copy(queue, buffer, values.begin(), values.end());
    return values;
  }
};

Host& host() {
  static auto* opened = new Host;
  return *opened;
}

double worst_error(const Vectors& a, const Vectors& b) {
  double worst = 0;
  for (size_t i = 0; i < a.size(); ++i) worst = std::max(worst, colour_error(a[i], b[i]));
  return worst;
}

double worst_error(const std::vector<float>& a, const std::vector<float>& b) {
  double worst = 0;
  for (size_t i = 0; i < a.size(); ++i) worst = std::max(worst, colour_error({a[i]}, {b[i]}));
  return worst;
}

}  // namespace

TEST_SUITE("opencl") {
  TEST_CASE("batches agree with the CPU to 0.1 %") {
    welkin_device* device = host().device.get();
    const size_t count = host().count;
    Random random;
    Vectors directions(count, random);
    directions.set(1, {NAN, 0, 0});
    const Vectors normals(count, random);
    std::vector<float> wavelengths = random.units(2 * count);
    for (float& nm : wavelengths) nm = 355 + 480 * nm;
    for (const NamedSky& assorted : assorted_skies()) {
      INFO(assorted.name);
      const Light& light = assorted.light;

      const Vec3 sun = std::to_array(light.sun().direction);
      directions.set(0, sun);
      CHECK(worst_error(radiance(light, directions, kAll, device), radiance(light, directions)) < 1e-3);
      // The sun's meridian parts two patches, where the pdf has a step, so aim at the disc just beside it.
      directions.set(0, {sun[0] - 1e-3F * sun[1], sun[1] + 1e-3F * sun[0], sun[2]});
      CHECK(worst_error(pdfs(light, directions, &normals, kAll, device),
                        pdfs(light, directions, &normals, kAll)) < 1e-3);

      std::vector<float> there(2 * count), here(2 * count);
      check(welkin_batch_spectral(light.handle(), device, count, kAll, directions.in(), 2, wavelengths.data(),
                                  there.data()));
      check(welkin_batch_spectral(light.handle(), nullptr, count, kAll, directions.in(), 2,
                                  wavelengths.data(), here.data()));
      CHECK(worst_error(there, here) < 1e-3);

      for (const Vectors* facing : {&normals, static_cast<const Vectors*>(nullptr)}) {
        Samples samples(count, random);
        const Samples drawn = samples.draw(light, facing, kAll, device);
        samples.draw(light, facing, kAll);
        for (size_t i = 0; i < count; ++i)
          REQUIRE(dot(drawn.directions[i], samples.directions[i]) > 1 - 1e-6);
        CHECK(worst_error(drawn.pdf, pdfs(light, drawn.directions, facing, kAll)) < 1e-3);
        CHECK(worst_error(drawn.rgb, radiance(light, drawn.directions)) < 1e-3);
      }
    }
  }

  TEST_CASE("aerial perspective agrees with the CPU") {
    const Light light = sky_of("sun_elevation=8 altitude=900");
    const size_t count = host().count / 3;
    Random random;
    const Vectors directions(count, random);
    std::vector<float> metres = random.units(count);
    for (float& distance : metres) distance = std::pow(1e6F, distance);
    metres[0] = INFINITY;
    Vectors passed(count), added(count), passed_here(count), added_here(count);
    check(welkin_batch_aerial(light.handle(), host().device.get(), count, directions.in(), metres.data(),
                              passed.out(), added.out()));
    check(welkin_batch_aerial(light.handle(), nullptr, count, directions.in(), metres.data(),
                              passed_here.out(), added_here.out()));
    CHECK(worst_error(passed, passed_here) < 1e-3);
    CHECK(worst_error(added, added_here) < 1e-3);

    const cl::Buffer first = host().holding(directions.values), second = host().holding(directions.values);
    check(welkin_cl_aerial(light.handle(), host().device.get(), count, host().holding(directions.values)(),
                           host().holding(metres)(), first(), second()));
    CHECK(host().read(first) == passed.values);
    CHECK(host().read(second) == added.values);
  }

  TEST_CASE("a host's own buffers") {
    const Light light = sky_of("");
    welkin_device* device = host().device.get();
    const size_t count = host().count;
    Random random;
    Samples samples(count, random);
    std::vector<float> numbers = samples.u1;
    numbers.insert(numbers.end(), samples.u2.begin(), samples.u2.end());
    const auto blank = [&](size_t planes) { return host().holding(std::vector<float>(planes * count, 550)); };
    const cl::Buffer directions = blank(3), rgb = blank(3), pdf = blank(1), pdf_again = blank(1),
                     spectrum = blank(1);
    check(welkin_cl_sample(light.handle(), device, count, kAll, host().holding(numbers)(), nullptr,
                           directions(), pdf(), nullptr));
    check(welkin_cl_radiance(light.handle(), device, count, kAll, directions(), rgb()));
    check(welkin_cl_pdf(light.handle(), device, count, kAll, directions(), nullptr, pdf_again()));
    check(welkin_cl_spectral(light.handle(), device, count, kAll, directions(), 1, blank(1)(), spectrum()));
    samples.draw(light, nullptr, kAll, device);
    CHECK(host().read(directions) == samples.directions.values);
    CHECK(worst_error(host().read(rgb), samples.rgb.values) < 1e-3);
    CHECK(worst_error(host().read(pdf_again), host().read(pdf)) < 1e-3);
    CHECK(host().read(spectrum)[0] == within(1e-3, light.spectral(samples.directions[0], 550)));

    CHECK(welkin_cl_radiance(light.handle(), device, count, kAll, directions(), pdf()) ==
          WELKIN_INVALID_INPUT);
    CHECK(welkin_last_error() == Contains("the rgb buffer has"));
  }

  TEST_CASE("images agree with the CPU, as floats, as bytes and in a texture") {
    const Light light = sky_of("sun_elevation=20 sun_size=30");
    for (int projection = WELKIN_LATLONG; projection <= WELKIN_PERSPECTIVE; ++projection) {
      const welkin_view view{projection, 7, 6, kAll, 0, 170, 20, 80, 0};
      const int height = welkin_view_height(&view);
      const size_t pixels = size_t{7} * static_cast<size_t>(height);
      std::vector<float> there(4 * pixels), here(4 * pixels);
      check(welkin_draw_linear(light.handle(), host().device.get(), &view, 0, height, there.data()));
      check(welkin_draw_linear(light.handle(), nullptr, &view, 0, height, here.data()));
      CHECK(worst_error(there, here) < 1e-3);

      std::vector<uint32_t> copied(pixels), textured(pixels), native(pixels);
      check(welkin_draw_display(light.handle(), host().device.get(), &view, copied.data()));
      check(welkin_draw_display(light.handle(), nullptr, &view, native.data()));
      const cl::Image2D image(host().context, CL_MEM_WRITE_ONLY, {CL_RGBA, CL_UNORM_INT8}, 7, pixels / 7);
      check(welkin_cl_draw_display(light.handle(), host().device.get(), &view, image()));
      host().queue.enqueueReadImage(image, CL_TRUE, {0, 0, 0}, {7, pixels / 7, 1}, 0, 0, textured.data());
      const auto byte = [](uint32_t pixel, size_t i) { return static_cast<int>(pixel >> 8 * (i % 4) & 255); };
      for (size_t i = 0; i < 4 * pixels; ++i) {
        REQUIRE(std::abs(byte(copied[i / 4], i) - byte(native[i / 4], i)) <= 1);
        REQUIRE(std::abs(byte(textured[i / 4], i) - byte(native[i / 4], i)) <= 1);
      }
    }
  }

  TEST_CASE("a host's own fast-math kernel, with a Sky of its own") {
    const std::string source =
        std::string("typedef struct { int unused; } Sky;\n") + welkin_kernel_source() + R"(
      kernel void shade(global const WkSky* sky, global const float* tables, global float* out) {
        const welkin_light_sample s = welkin_sample(sky, tables, 0.95f, 0.3f, (float3)(0, 0, 1), WELKIN_SUN_AND_SKY);
        vstore3(s.radiance / s.pdf, 0, out);
        vstore3(welkin_radiance(sky, tables, (float3)(out[3], 0, 1), WELKIN_SKY), 1, out);
      })";
    cl::Program program(host().context, source);
    program.build("-cl-fast-relaxed-math -DWELKIN_TYPE_PREFIX=Wk");
    const Light light = sky_of("");
    const auto upload = [&](auto get) {
      size_t bytes = 0;
      const void* data = get(light.handle(), &bytes);
      return cl::Buffer(host().context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes,
                        const_cast<void*>(data));
    };
    const cl::Buffer out = host().holding(std::vector<float>(6, NAN));
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer>(program, "shade")(
        cl::EnqueueArgs(host().queue, 1), upload(welkin_sky_data), upload(welkin_sky_tables), out);
    const Sample expected = light.sample(0.95F, 0.3F, {0, 0, 1});
    CHECK(worst_error(host().read(out),
                      {expected.radiance[0] / expected.pdf, expected.radiance[1] / expected.pdf,
                       expected.radiance[2] / expected.pdf, 0, 0, 0}) < 1e-3);
  }
}

TEST_SUITE("opencl-build") {
  TEST_CASE("an atmosphere that a device builds is the CPU's to 0.1 %, whatever the device held before") {
    welkin_device* device = host().device.get();
    Random random;
    const Vectors directions(host().count, random);
    Params params = params_of("ground_albedo=grass");
    Light light(params, nullptr, device);
    CHECK(sound(radiance(light, directions, WELKIN_SUN).values));
    // Oclgrind runs only a part of each stage, to check its reads and writes.
    if (host().interpreted) return;
    const Light other = sky_of("turbidity=9");
    for (const char* change : {"sun_elevation=3", "turbidity=4", "altitude=4000", "sun_elevation=-4", "air=2",
                               "sun_elevation=70"}) {
      INFO(std::string(change));
      const auto parts = text::split(change, '=');
      params.set(std::string(parts[0]), std::string(parts[1]));
      light = Light(params, &light, device);
      const Light expected(params);
      CHECK(worst_error(radiance(light, directions), radiance(expected, directions)) < 1e-3);
      CHECK(worst_error(radiance(light, directions, kAll, device), radiance(light, directions)) < 1e-3);
      CHECK(worst_error(pdfs(light, directions, nullptr, kAll, device),
                        pdfs(expected, directions, nullptr, kAll)) < 1e-3);
      if (parts[0] != "air")
        CHECK(worst_error(radiance(other, directions, kAll, device), radiance(other, directions)) < 1e-3);
    }
  }
}
