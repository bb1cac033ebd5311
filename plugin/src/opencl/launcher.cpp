// The stages are counted as the device cuts them up.
#define WELKIN_COLUMNS_PER_ITEM 1
#include "opencl/launcher.hpp"

#include <bit>
#include <cstring>
#include <format>

#include "kernels/build_stages.h"
#include "opencl/program.hpp"

namespace welkin::core {
namespace {

size_t rounded_up(size_t count, size_t step) { return (count + step - 1) / step * step; }

// Waits for a write, if there was one, and forgets it.
void settle(cl::Event& write) {
  if (const cl::Event pending = std::exchange(write, {}); pending()) pending.wait();
}

void set_argument(cl::Kernel& kernel, cl_uint index, cl_mem buffer) {
  kernel.setArg(index, sizeof(cl_mem), &buffer);
}
template <class T>
void set_argument(cl::Kernel& kernel, cl_uint index, const T& value) {
  kernel.setArg(index, value);
}

}  // namespace

Launcher::Launcher(const cl::CommandQueue& queue)
    : queue_(queue),
      context_(queue.getInfo<CL_QUEUE_CONTEXT>()),
      one_disc_{checked_program(queue, program_source())} {}

Launcher::~Launcher() {
  if (!pinned_.empty())
    clEnqueueUnmapMemObject(queue_(), pinned_buffer_(), pinned_.data(), 0, nullptr, nullptr);
  clFinish(queue_());
}

const cl::Buffer& Launcher::scratch(std::string_view name, size_t bytes) {
  Scratch& held = scratch_[name];
  if (held.bytes < bytes) held = {cl::Buffer(context_, CL_MEM_READ_WRITE, bytes), bytes};
  return held.buffer;
}

const cl::Buffer& Launcher::tables_buffer(size_t bytes) {
  if (scratch_["tables"].bytes < bytes) resident_.clear();
  return scratch("tables", bytes);
}

void Launcher::pin(size_t floats) {
  if (pinned_.size() >= floats) return;
  if (!pinned_.empty()) queue_.enqueueUnmapMemObject(pinned_buffer_, std::exchange(pinned_, {}).data());
  const size_t bytes = floats * sizeof(float);
  pinned_buffer_ = cl::Buffer(context_, CL_MEM_ALLOC_HOST_PTR, bytes);
  pinned_ = {static_cast<float*>(
                 queue_.enqueueMapBuffer(pinned_buffer_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes)),
             floats};
}

size_t Launcher::resident_floats(const Built& built) const {
  const auto same_until = std::ranges::mismatch(built.segments, resident_).in1;
  return same_until == built.segments.begin() ? 0 : std::prev(same_until)->end;
}

template <class Struct>
const cl::Buffer& Launcher::mirror(std::string_view name, const Struct& value, Mirror<Struct>& held) {
  const cl::Buffer& buffer = scratch(name, sizeof value);
  using Bytes = std::array<char, sizeof value>;
  if (!held.written() || std::bit_cast<Bytes>(value) != std::bit_cast<Bytes>(held.value)) {
    settle(held.written);
    held.value = value;
    queue_.enqueueWriteBuffer(buffer, CL_FALSE, 0, sizeof value, &held.value, nullptr, &held.written);
  }
  return buffer;
}

template <class... Arguments>
void Launcher::enqueue(Program& program, std::string_view name, size_t group_size, const cl::NDRange& items,
                       const Arguments&... arguments) {
  Kernel& held = program.kernels[name];
  if (held.group_size == 0) {
    held.kernel = cl::Kernel(program.program, std::format("welkin_{}_kernel", name).c_str());
    held.group_size = std::min<size_t>(group_size, held.kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(
                                                       queue_.getInfo<CL_QUEUE_DEVICE>()));
  }
  cl_uint index = 0;
  (set_argument(held.kernel, index++, arguments), ...);
  // One group size for all counts: some drivers compile a kernel anew for each.
  queue_.enqueueNDRangeKernel(held.kernel, cl::NullRange,
                              {rounded_up(items.get()[0], held.group_size), items.get()[1]},
                              {held.group_size, 1});
}

template <class... Arguments>
void Launcher::enqueue_on(const welkin_sky& sky, std::string_view name, const cl::NDRange& items,
                          const Arguments&... arguments) {
  const cl::Buffer& tables = tables_buffer(sky.built->tables.bytes());
  if (!tables_.written() || tables_.value != sky.built) {
    settle(tables_.written);
    tables_.value = sky.built;
    const size_t first = resident_floats(*sky.built);
    resident_.clear();
    queue_.enqueueWriteBuffer(tables, CL_FALSE, first * sizeof(float),
                              sky.built->tables.bytes() - first * sizeof(float), sky.tables() + first,
                              nullptr, &tables_.written);
    resident_ = sky.built->segments;
  }
  const bool many = sky.data.disc_count > 1;
  if (many && !many_discs_.program()) many_discs_.program = program_for_many_discs(queue_);
  enqueue(many ? many_discs_ : one_disc_, name, 128, items, mirror("sky", sky.data, sky_), tables,
          arguments...);
}

void Launcher::radiance(const welkin_sky& sky, size_t count, int parts, Colour colour, cl_mem directions,
                        cl_mem colours) {
  enqueue_on(sky, "radiance", count, static_cast<cl_uint>(count), parts, colour == Colour::kXyz ? 1 : 0,
             directions, colours);
}

void Launcher::spectral(const welkin_sky& sky, size_t count, int parts, size_t planes, cl_mem directions,
                        cl_mem wavelengths, cl_mem radiance) {
  enqueue_on(sky, "spectral", count, static_cast<cl_uint>(count), parts, static_cast<cl_uint>(planes),
             directions, wavelengths, radiance);
}

void Launcher::sample(const welkin_sky& sky, size_t count, int parts, cl_mem numbers, cl_mem normals,
                      cl_mem directions, cl_mem pdfs, cl_mem colours) {
  enqueue_on(sky, normals ? "sided_sample" : "sphere_sample", count, static_cast<cl_uint>(count), parts,
             numbers, normals, directions, pdfs, colours);
}

void Launcher::pdf(const welkin_sky& sky, size_t count, int parts, cl_mem directions, cl_mem normals,
                   cl_mem pdfs) {
  enqueue_on(sky, normals ? "sided_pdf" : "sphere_pdf", count, static_cast<cl_uint>(count), parts, directions,
             normals, pdfs);
}

void Launcher::aerial(const welkin_sky& sky, size_t count, cl_mem directions, cl_mem metres,
                      cl_mem transmittance, cl_mem inscatter) {
  enqueue_on(sky, "aerial", count, static_cast<cl_uint>(count), directions, metres, transmittance, inscatter);
}

// Few items have long work, and small groups spread them over more of the GPU.
void Launcher::enqueue_stage(std::string_view name, const Sky& built, const cl::Buffer& work) {
  const Sky* sky = &built;
  size_t count = 0;
#define WELKIN_COUNT_ITEMS(stage, items, by_band, statement) \
  if (name == #stage) count = static_cast<size_t>(items) * ((by_band) ? WELKIN_BANDS : 1);
  WELKIN_BUILD_STAGES(WELKIN_COUNT_ITEMS)
  enqueue(one_disc_, name, 32, count, mirror("sky", built, sky_), tables_buffer(0), work);
}

void Launcher::build(Built& built, const BuildPlan& plan) {
  // First, since the buffer that the last sky was written to may be replaced.
  settle(tables_.written);
  const cl::Buffer &tables = tables_buffer(built.tables.reserved_bytes()),
                   &work = scratch("work", plan.work_floats * sizeof(float));
  pin(plan.passes.back().segment.end);
  const size_t resident = resident_floats(built);
  resident_.clear();
  float* host = built.tables.data();
  // The writes read `built`, so they must be over before an error unwinds it.
  const std::unique_ptr<std::remove_pointer_t<cl_command_queue>, decltype(&clFinish)> finish(queue_(),
                                                                                             clFinish);
  struct Copy {
    const float* from;
    size_t first, end;
    cl::Event ready;
  };
  std::vector<Copy> copies;
  for (size_t start = 0; const BuildPass& pass : plan.passes) {
    const size_t end = pass.segment.end, known_end = pass.donor ? end : pass.inputs_end;
    if (end > resident && known_end > start) {
      queue_.enqueueWriteBuffer(tables, CL_FALSE, start * sizeof(float), (known_end - start) * sizeof(float),
                                (pass.donor ? pass.donor : host) + start);
    }
    if (pass.donor) {
      copies.push_back({pass.donor, start, end, {}});
    } else {
      for (const std::string_view stage : pass.stages) enqueue_stage(stage, built.sky, work);
      copies.push_back({pinned_.data(), known_end, end, {}});
      queue_.enqueueReadBuffer(tables, CL_FALSE, known_end * sizeof(float), (end - known_end) * sizeof(float),
                               pinned_.data() + known_end, nullptr, &copies.back().ready);
      queue_.flush();
    }
    start = end;
  }
  built.tables.without_moving(plan.meanwhile);
  for (Copy& copy : copies) {
    settle(copy.ready);
    std::copy(copy.from + copy.first, copy.from + copy.end, host + copy.first);
  }
  resident_ = built.segments;
}

void Launcher::draw(const welkin_sky& sky, const SkyView& view, Rows rows, Pixels kind, cl_mem pixels) {
  constexpr std::array kNames{"linear", "display", "texture"};
  const cl::NDRange items(static_cast<size_t>(view.width),
                          static_cast<size_t>((rows.end - rows.first + kRowsPerItem - 1) / kRowsPerItem));
  enqueue_on(sky, kNames[static_cast<size_t>(kind)], items, mirror("view", view, view_), rows.first, rows.end,
             pixels);
}

}  // namespace welkin::core
