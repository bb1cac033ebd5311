// Enqueues the kernels on buffers that are already on the device. Not thread-safe: OpenClDevice locks around
// it.
#pragma once

#include <map>

#include "opencl/cl.hpp"
#include "sky/prepared.hpp"

namespace welkin::core {

class Launcher {
 public:
  explicit Launcher(const cl::CommandQueue& queue);
  Launcher(const Launcher&) = delete;
  Launcher& operator=(const Launcher&) = delete;
  ~Launcher();

  void radiance(const welkin_sky& sky, size_t count, int parts, Colour colour, cl_mem directions,
                cl_mem colours);
  void spectral(const welkin_sky& sky, size_t count, int parts, size_t planes, cl_mem directions,
                cl_mem wavelengths, cl_mem radiance);
  void sample(const welkin_sky& sky, size_t count, int parts, cl_mem numbers, cl_mem normals,
              cl_mem directions, cl_mem pdfs, cl_mem colours);
  void pdf(const welkin_sky& sky, size_t count, int parts, cl_mem directions, cl_mem normals, cl_mem pdfs);
  void aerial(const welkin_sky& sky, size_t count, cl_mem directions, cl_mem metres, cl_mem transmittance,
              cl_mem inscatter);

  // As welkin_device::build. The tables stay on the device for the calls that follow.
  void build(Built& built, const BuildPlan& plan);

  enum class Pixels { kLinear, kDisplay, kTexture };
  void draw(const welkin_sky& sky, const SkyView& view, Rows rows, Pixels kind, cl_mem pixels);

  // A buffer of at least this size, kept for the next call under the same name.
  const cl::Buffer& scratch(std::string_view name, size_t bytes);

  cl::CommandQueue& queue() { return queue_; }

 private:
  struct Program;
  template <class... Arguments>
  void enqueue(Program& program, std::string_view name, size_t group_size, const cl::NDRange& items,
               const Arguments&... arguments);
  template <class... Arguments>
  void enqueue_on(const welkin_sky& sky, std::string_view name, const cl::NDRange& items,
                  const Arguments&... arguments);
  // The buffer of a sky's tables. What it held is lost if it has to grow.
  const cl::Buffer& tables_buffer(size_t bytes);
  // Makes room for this many floats in pinned_.
  void pin(size_t floats);
  void enqueue_stage(std::string_view name, const Sky& sky, const cl::Buffer& work);
  // How many floats at the start of these tables the device already has.
  [[nodiscard]] size_t resident_floats(const Built& built) const;
  template <class Struct>
  struct Mirror {
    Struct value{};
    cl::Event written;
  };
  // Writes a small struct unless the device already has these bytes.
  template <class Struct>
  const cl::Buffer& mirror(std::string_view name, const Struct& value, Mirror<Struct>& held);

  struct Kernel {
    cl::Kernel kernel;
    size_t group_size = 0;
  };
  struct Program {
    cl::Program program;
    std::map<std::string_view, Kernel> kernels{};
  };
  struct Scratch {
    cl::Buffer buffer;
    size_t bytes = 0;
  };

  cl::CommandQueue queue_;
  cl::Context context_;
  Program one_disc_, many_discs_;  // the second is built when it is first needed
  std::map<std::string_view, Scratch> scratch_;
  // Writes do not block, so what they read stays here until they are done.
  Mirror<Sky> sky_;
  Mirror<SkyView> view_;
  Mirror<std::shared_ptr<const Built>> tables_;
  std::vector<TableSegment> resident_;
  // Host memory that the device can write while the host works.
  cl::Buffer pinned_buffer_;
  std::span<float> pinned_;
};

}  // namespace welkin::core
