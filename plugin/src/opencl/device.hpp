// An OpenCL device as a back end: moves a caller's arrays to it and back, a slice at a time.
#pragma once

#include <mutex>

#include "opencl/launcher.hpp"

namespace welkin::core {

class OpenClDevice final : public welkin_device {
 public:
  explicit OpenClDevice(const cl::CommandQueue& queue);

  void run(const welkin_sky& sky, size_t count, const RadianceBatch& batch) override;
  void run(const welkin_sky& sky, size_t count, const SpectralBatch& batch) override;
  void run(const welkin_sky& sky, size_t count, const SampleBatch& batch) override;
  void run(const welkin_sky& sky, size_t count, const PdfBatch& batch) override;
  void run(const welkin_sky& sky, size_t count, const AerialBatch& batch) override;
  void build(Built& built, const BuildPlan& plan) override;
  void draw(const welkin_sky& sky, const SkyView& view, Rows rows, float* pixels) override;
  void draw(const welkin_sky& sky, const SkyView& view, Rows rows, uint32_t* pixels) override;

  // Lends the launcher to one thread at a time.
  template <class Body>
  void use(Body&& body) {
    on_device(name_, [&] {
      const std::scoped_lock lock(mutex_);
      body(launcher_);
    });
  }

  [[nodiscard]] cl_command_queue queue() const { return queue_; }

 private:
  void draw_slices(const welkin_sky& sky, const SkyView& view, Rows rows, Launcher::Pixels kind,
                   size_t pixel_bytes, void* pixels);

  std::string name_;
  cl_command_queue queue_;
  std::mutex mutex_;
  Launcher launcher_;
};

}  // namespace welkin::core
