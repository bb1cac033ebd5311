// welkin-kernel-trial INDEX: builds the kernels for one device. See trial.hpp.
#include <cstdlib>

#include "opencl/platforms.hpp"
#include "opencl/program.hpp"
#include "opencl/trial.hpp"

int main(int argc, char** argv) {
  using namespace welkin::core;
  try {
    const cl::Device& device = known_device(argc > 1 ? std::stoul(argv[1]) : 0).device;
    checked_program(cl::CommandQueue(cl::Context(device), device), program_source());
    return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "welkin-kernel-trial: %s\n", error.what());
    return kTrialFailedCleanly;
  }
}
