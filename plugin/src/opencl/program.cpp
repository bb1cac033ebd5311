#include "opencl/program.hpp"

#include <cstddef>
#include <format>
#include <limits>

#include "kernels/image/display.h"
#include "kernels/layout.h"
#include "system/embedded.hpp"
#include "text/text.hpp"

namespace welkin::core {
namespace {

constexpr welkin_layout_fact kLayout[] = {WELKIN_SHARED_TYPES(WELKIN_TYPE_FACTS)};

// NVIDIA's compiler ignores #line, and reports "<kernel>:N" for line N of the whole source.
std::string with_real_lines(std::string log, std::string_view source) {
  constexpr std::string_view kMark = "<kernel>:", kDirective = "#line 1 ";
  const auto lines = text::split(source, '\n');
  for (size_t at = log.find(kMark); at != std::string::npos; at = log.find(kMark, at + 1)) {
    char* end = nullptr;
    const size_t line = std::min<size_t>(std::strtoul(&log[at + kMark.size()], &end, 10), lines.size());
    size_t start = line;
    while (start > 0 && !lines[start - 1].starts_with(kDirective)) --start;
    if (start == 0) continue;
    log.replace(
        at, static_cast<size_t>(end - &log[at]),
        std::format("{}:{}", text::trimmed(lines[start - 1].substr(kDirective.size()), "\""), line - start));
  }
  return log;
}

void check_bytes(cl::CommandQueue queue, const cl::Context& context, const cl::Program& program,
                 const std::string& name) {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  std::array values{-kInfinity, -1.0F, 0.0F, 0.002F, 0.18F, 0.5F, 1.0F, 1.01F, 300.0F, 1e30F};
  std::array<cl_uint, values.size()> bytes{};
  const cl::Buffer in(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, sizeof values, values.data()),
      out(context, CL_MEM_WRITE_ONLY, sizeof bytes);
  cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint>(program, "welkin_bytes_kernel")(
      cl::EnqueueArgs(queue, 1), in, out, values.size());
  queue.enqueueReadBuffer(out, CL_TRUE, 0, sizeof bytes, bytes.data());
  for (size_t i = 0; i < values.size(); ++i) {
    if (const cl_uint expected = welkin_byte(welkin_srgb_level(values[i], 0.5F)); bytes[i] != expected) {
      throw Error(std::format("OpenCL device '{}' converts {} to the byte {}, not {}", name, values[i],
                              bytes[i], expected),
                  WELKIN_DEVICE_ERROR);
    }
  }
}

}  // namespace

const char* program_source() { return kProgramSource; }

cl::Program build_program(const cl::CommandQueue& queue, const std::string& source,
                          const std::string& definitions) {
  const cl::Device device = queue.getInfo<CL_QUEUE_DEVICE>();
  // The default language is 1.2 or a later one. Asked for 1.2 by name, PoCL 7 loses its image functions.
  const std::string options = std::format("-cl-mad-enable -cl-denorms-are-zero -w {}{}", definitions,
                                          is_gpu(device) ? " -DWELKIN_NATIVE_MATHS" : "");
  cl::Program program(queue.getInfo<CL_QUEUE_CONTEXT>(), source);
  try {
    program.build({device}, options.c_str());
  } catch (const cl::BuildError&) {
    throw Error(std::format("the kernels did not build for OpenCL device '{}' with options '{}':\n{}",
                            device.getInfo<CL_DEVICE_NAME>(), options,
                            with_real_lines(program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device), source)),
                WELKIN_DEVICE_ERROR);
  }
  return program;
}

void check_layout(cl::CommandQueue queue, const cl::Program& program, const char* kernel,
                  std::span<const welkin_layout_fact> facts) {
  std::vector<cl_uint> report(facts.size());
  // Room for a header that has drifted to many more members.
  const cl::Buffer buffer(queue.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE,
                          4 * sizeof(cl_uint) * report.size() + sizeof(Sky));
  cl::KernelFunctor<cl::Buffer, cl::Buffer>(program, kernel)(cl::EnqueueArgs(queue, 1), buffer, buffer);
  queue.enqueueReadBuffer(buffer, CL_TRUE, 0, sizeof(cl_uint) * report.size(), report.data());
  for (size_t i = 0; i < report.size(); ++i) {
    if (report[i] == facts[i].bytes) continue;
    throw Error(
        std::format(
            "OpenCL device '{}' lays out the shared types differently: {} is {} there and {} on the host",
            queue.getInfo<CL_QUEUE_DEVICE>().getInfo<CL_DEVICE_NAME>(), facts[i].what, report[i],
            facts[i].bytes),
        WELKIN_DEVICE_ERROR);
  }
}

static std::string definitions_for(int discs) {
  return std::format(
      "-DWELKIN_SKY_SPACE=__constant -DWELKIN_LANES=1 -DWELKIN_ROWS_PER_ITEM={} -DWELKIN_DISCS_IN_USE={}",
      kRowsPerItem, discs);
}

cl::Program program_for_many_discs(const cl::CommandQueue& queue) {
  return build_program(queue, program_source(), definitions_for(WELKIN_MOST_DISCS));
}

cl::Program checked_program(const cl::CommandQueue& queue, const std::string& source) {
  cl::Program program = build_program(queue, source, definitions_for(1));
  check_layout(queue, program, "welkin_layout_kernel", kLayout);
  check_bytes(queue, queue.getInfo<CL_QUEUE_CONTEXT>(), program,
              queue.getInfo<CL_QUEUE_DEVICE>().getInfo<CL_DEVICE_NAME>());
  return program;
}

}  // namespace welkin::core
