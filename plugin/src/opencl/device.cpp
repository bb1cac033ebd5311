#include "opencl/device.hpp"

namespace welkin::core {
namespace {

// The most floats of one plane that are on the device at once.
constexpr size_t kSlice = size_t{1} << 22;

using Sources = std::vector<const float*>;
using Targets = std::vector<float*>;

// Part of a batch, as planar buffers.
class Slice {
 public:
  Slice(Launcher& launcher, size_t first, size_t count)
      : launcher_(launcher), first_(first), bytes_(count * sizeof(float)) {}

  // These are null for absent planes.
  cl_mem send(std::string_view name, const Sources& planes) {
    if (!planes[0]) return nullptr;
    const cl::Buffer& buffer = launcher_.scratch(name, planes.size() * bytes_);
    for (size_t i = 0; i < planes.size(); ++i)
      launcher_.queue().enqueueWriteBuffer(buffer, CL_TRUE, i * bytes_, bytes_, planes[i] + first_);
    return buffer();
  }
  cl_mem send(std::string_view name, welkin_in3 v) {
    if (stride_of(v) == 1) return send(name, Sources{v.x, v.y, v.z});
    const size_t count = bytes_ / sizeof(float);
    std::vector<float> planes(3 * count);
    for (size_t i = 0; i < planes.size(); ++i) planes[i % 3 * count + i / 3] = v.x[3 * first_ + i];
    return Slice(launcher_, 0, planes.size()).send(name, Sources{planes.data()});
  }

  cl_mem expect(std::string_view name, const Targets& planes) {
    if (!planes[0]) return nullptr;
    return results_.emplace_back(launcher_.scratch(name, planes.size() * bytes_), planes).first();
  }
  cl_mem expect(std::string_view name, welkin_out3 v) { return expect(name, Targets{v.x, v.y, v.z}); }

  void receive() {
    for (const auto& [buffer, planes] : results_) {
      for (size_t i = 0; i < planes.size(); ++i)
        launcher_.queue().enqueueReadBuffer(buffer, CL_TRUE, i * bytes_, bytes_, planes[i] + first_);
    }
  }

 private:
  Launcher& launcher_;
  size_t first_, bytes_;
  std::vector<std::pair<cl::Buffer, Targets>> results_;
};

template <class Body>
void each_slice(OpenClDevice& device, size_t count, size_t step, Body&& body) {
  device.use([&](Launcher& launcher) {
    for (size_t first = 0; first < count; first += step) {
      const size_t size = std::min(step, count - first);
      Slice slice(launcher, first, size);
      body(launcher, slice, size);
      slice.receive();
    }
  });
}

}  // namespace

OpenClDevice::OpenClDevice(const cl::CommandQueue& queue)
    : name_(queue.getInfo<CL_QUEUE_DEVICE>().getInfo<CL_DEVICE_NAME>()), queue_(queue()), launcher_(queue) {}

void OpenClDevice::run(const welkin_sky& sky, size_t count, const RadianceBatch& batch) {
  each_slice(*this, count, kSlice, [&](Launcher& launcher, Slice& slice, size_t size) {
    launcher.radiance(sky, size, batch.parts, batch.colour, slice.send("directions", batch.directions),
                      slice.expect("results", batch.colours));
  });
}

void OpenClDevice::run(const welkin_sky& sky, size_t count, const SpectralBatch& batch) {
  Sources wavelengths;
  Targets radiance;
  for (size_t k = 0; k < batch.planes; ++k) {
    wavelengths.push_back(batch.wavelengths + k * batch.plane_size);
    radiance.push_back(batch.radiance + k * batch.plane_size);
  }
  each_slice(*this, count, 1 + kSlice / batch.planes, [&](Launcher& launcher, Slice& slice, size_t size) {
    launcher.spectral(sky, size, batch.parts, batch.planes, slice.send("directions", batch.directions),
                      slice.send("numbers", wavelengths), slice.expect("results", radiance));
  });
}

void OpenClDevice::run(const welkin_sky& sky, size_t count, const SampleBatch& batch) {
  each_slice(*this, count, kSlice, [&](Launcher& launcher, Slice& slice, size_t size) {
    launcher.sample(sky, size, batch.parts, slice.send("numbers", Sources{batch.u1, batch.u2}),
                    slice.send("normals", batch.normals), slice.expect("directions", batch.directions),
                    slice.expect("pdfs", Targets{batch.pdfs}), slice.expect("results", batch.colours));
  });
}

void OpenClDevice::run(const welkin_sky& sky, size_t count, const PdfBatch& batch) {
  each_slice(*this, count, kSlice, [&](Launcher& launcher, Slice& slice, size_t size) {
    launcher.pdf(sky, size, batch.parts, slice.send("directions", batch.directions),
                 slice.send("normals", batch.normals), slice.expect("pdfs", Targets{batch.pdfs}));
  });
}

void OpenClDevice::run(const welkin_sky& sky, size_t count, const AerialBatch& batch) {
  each_slice(*this, count, kSlice / 16, [&](Launcher& launcher, Slice& slice, size_t size) {
    launcher.aerial(
        sky, size, slice.send("directions", batch.directions), slice.send("numbers", Sources{batch.metres}),
        slice.expect("transmittance", batch.transmittance), slice.expect("results", batch.inscatter));
  });
}

void OpenClDevice::build(Built& built, const BuildPlan& plan) {
  use([&](Launcher& launcher) { launcher.build(built, plan); });
}

void OpenClDevice::draw_slices(const welkin_sky& sky, const SkyView& view, Rows rows, Launcher::Pixels kind,
                               size_t pixel_bytes, void* pixels) {
  const size_t row_bytes = pixel_bytes * static_cast<size_t>(view.width);
  const auto step = static_cast<int>(1 + 4 * sizeof(float) * kSlice / row_bytes);
  use([&](Launcher& launcher) {
    for (int top = rows.first; top < rows.end; top += step) {
      const int bottom = std::min(top + step, rows.end);
      const size_t bytes = row_bytes * static_cast<size_t>(bottom - top);
      const cl::Buffer& buffer = launcher.scratch("results", bytes);
      launcher.draw(sky, view, {top, bottom}, kind, buffer());
      launcher.queue().enqueueReadBuffer(
          buffer, CL_TRUE, 0, bytes,
          static_cast<char*>(pixels) + row_bytes * static_cast<size_t>(top - rows.first));
    }
  });
}

void OpenClDevice::draw(const welkin_sky& sky, const SkyView& view, Rows rows, float* pixels) {
  draw_slices(sky, view, rows, Launcher::Pixels::kLinear, 4 * sizeof(float), pixels);
}

void OpenClDevice::draw(const welkin_sky& sky, const SkyView& view, Rows rows, uint32_t* pixels) {
  draw_slices(sky, view, rows, Launcher::Pixels::kDisplay, sizeof(uint32_t), pixels);
}

}  // namespace welkin::core
