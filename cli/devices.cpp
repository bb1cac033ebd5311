
#include <print>

#include "commands.hpp"

namespace welkin::cli {
namespace {

void run(const CommandLine& line) {
  std::print("{:<10}the native path, vectorised and threaded\n", "cpu");
  for (size_t i = 0; i < welkin_cl_count(); ++i) {
    const welkin_cl_info info = describe_device(i);
    std::print("opencl:{:<3}{} ({}; {}, driver {})\n", i, info.name, info.is_gpu ? "GPU" : "not a GPU",
               info.platform, info.driver);
  }
  if (welkin_cl_count() == 0) std::print("No OpenCL driver was found; everything runs on the CPU.\n");
  if (line.has("--device") && line.device(true))
    std::print("{} built the kernels and passed the layout and conversion checks.\n", line.text("--device"));
}

}  // namespace

Command devices_command() {
  return {{"devices", "List the devices; with --device, also test that one", {}, false}, run};
}

}  // namespace welkin::cli
