#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120

#include <CL/opencl.hpp>
#include <format>
#include <optional>

#include "back_ends.hpp"

namespace welkin::tracer {

extern const char* const kSource;

namespace {

constexpr welkin_layout_fact kLayout[] = {TRACER_SHARED_TYPES(WELKIN_TYPE_FACTS)};

template <class Body>
auto translated(Body&& body) {
  try {
    return body();
  } catch (const cl::Error& error) {
    throw Error(std::format("the path tracer's {} failed with OpenCL error {}", error.what(), error.err()),
                WELKIN_DEVICE_ERROR);
  }
}

class OpenClTracer final : public Tracer {
 public:
  explicit OpenClTracer(const Device& device)
      : device_(device),
        queue_(welkin_cl_queue(device.get()), true),
        context_(queue_.getInfo<CL_QUEUE_CONTEXT>()) {
    build_for(1);
  }

  void set(const std::shared_ptr<const Scene>& scene, const Light& light, const TracerFrame& frame) override {
    translated([&] {
      size_t bytes = 0;
      const void* data = welkin_sky_data(light.handle(), &bytes);
      if (static_cast<const Sky*>(data)->disc_count > discs_) build_for(WELKIN_MOST_DISCS);
      send(kSky, data, bytes);
      data = welkin_sky_tables(light.handle(), &bytes);
      if (!light_ || data != welkin_sky_tables(light_->handle(), nullptr)) send(kTables, data, bytes);
      send(kFrame, &frame, sizeof frame);
      if (scene != scene_) {
        const auto send_all = [&](Argument argument, const auto& items) {
          send(argument, items.data(), std::span(items).size_bytes());
        };
        send_all(kNodes, scene->nodes);
        send_all(kTriangles, scene->triangles);
        send_all(kNormals, scene->normals);
        send_all(kInstances, scene->instances);
        send_all(kMaterials, scene->materials);
      }
      width_ = static_cast<size_t>(frame.view.width);
      height_ = static_cast<size_t>(frame.view.height);
      samples_.setArg(kFilm, room(kFilm, width_ * height_ * sizeof(TracerPixel)));
      scene_ = scene;
      light_ = light;
    });
  }

  void add_samples(int first_row, int end_row, int first, int count) override {
    translated([&] {
      cl_uint argument = kFilm;
      for (const int value : {first_row, end_row, first, count}) samples_.setArg(++argument, value);
      launch(samples_, static_cast<size_t>(end_row - first_row));
      queue_.finish();
    });
  }

  std::vector<float> radiance(size_t first, size_t count) override {
    std::vector<TracerPixel> pixels(count);
    translated([&] {
      queue_.enqueueReadBuffer(buffers_[kFilm], CL_TRUE, first * sizeof(TracerPixel),
                               count * sizeof(TracerPixel), pixels.data());
    });
    return means_of(pixels);
  }

  void display(uint32_t* rgba) override {
    translated([&] { queue_.enqueueReadBuffer(displayed(), CL_TRUE, 0, 4 * width_ * height_, rgba); });
  }

  void display(cl_mem image) override {
    translated([&] {
      queue_.enqueueCopyBufferToImage(displayed(), cl::Image2D(image, true), 0, {0, 0, 0},
                                      {width_, height_, 1});
    });
  }

 private:
  // The first are the samples kernel's, in its order.
  enum Argument : cl_uint {
    kSky,
    kTables,
    kFrame,
    kNodes,
    kTriangles,
    kNormals,
    kInstances,
    kMaterials,
    kFilm,
    kBytes,
    kCount
  };

  // Code for discs that no sky has would cost registers, and so a sixth of the speed.
  void build_for(int discs) {
    const std::string source = std::format("#define WELKIN_DISCS_IN_USE {}\n{}", discs, kSource);
    cl::Program program;
    check(welkin_cl_build(device_.get(), source.c_str(), &program()));
    check(welkin_cl_check_layout(device_.get(), program(), "tracer_layout_kernel", std::size(kLayout),
                                 kLayout));
    samples_ = {program, "tracer_samples_kernel"};
    bytes_ = {program, "tracer_bytes_kernel"};
    discs_ = discs;
    // The new kernels have no arguments yet.
    scene_.reset();
    light_.reset();
  }

  const cl::Buffer& room(Argument argument, size_t bytes) {
    cl::Buffer& buffer = buffers_[argument];
    if (!buffer() || buffer.getInfo<CL_MEM_SIZE>() < bytes)
      buffer = {context_, CL_MEM_READ_WRITE, std::max<size_t>(bytes, 16)};
    return buffer;
  }

  void send(Argument argument, const void* data, size_t bytes) {
    samples_.setArg(argument, room(argument, bytes));
    if (bytes > 0) queue_.enqueueWriteBuffer(buffers_[argument], CL_TRUE, 0, bytes, data);
  }

  // In tiles, whose rays stay close together.
  void launch(const cl::Kernel& kernel, size_t rows) {
    queue_.enqueueNDRangeKernel(kernel, cl::NullRange, {(width_ + 7) / 8 * 8, (rows + 7) / 8 * 8}, {8, 8});
  }

  const cl::Buffer& displayed() {
    bytes_.setArg(0, buffers_[kFrame]);
    bytes_.setArg(1, buffers_[kFilm]);
    bytes_.setArg(2, room(kBytes, 4 * width_ * height_));
    launch(bytes_, height_);
    return buffers_[kBytes];
  }

  Device device_;
  int discs_ = 0;
  cl::CommandQueue queue_;
  cl::Context context_;
  cl::Kernel samples_, bytes_;
  std::array<cl::Buffer, kCount> buffers_;
  std::shared_ptr<const Scene> scene_;
  std::optional<Light> light_;  // kept, so that its tables' address tells them apart
  size_t width_ = 0, height_ = 0;
};

}  // namespace

std::unique_ptr<Tracer> make_opencl_tracer(const Device& device) {
  return translated([&] { return std::make_unique<OpenClTracer>(device); });
}

}  // namespace welkin::tracer
