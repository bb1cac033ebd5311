// Builds the kernels and proves that a device runs them as the host would.
#pragma once

#include <span>

#include "opencl/cl.hpp"
#include "welkin/opencl.h"

namespace welkin::core {

// Each work item of an image kernel draws this many pixels.
inline constexpr int kRowsPerItem = 16;

const char* program_source();

// Throws with the device, the options and the log if the build fails, and names the member if the device lays
// out a shared type differently.
cl::Program checked_program(const cl::CommandQueue& queue, const std::string& source);

// The checked program is for skies whose only disc is the sun. This one is for any.
cl::Program program_for_many_discs(const cl::CommandQueue& queue);

cl::Program build_program(const cl::CommandQueue& queue, const std::string& source,
                          const std::string& definitions);
void check_layout(cl::CommandQueue queue, const cl::Program& program, const char* kernel,
                  std::span<const welkin_layout_fact> facts);

}  // namespace welkin::core
