// A driver's compiler runs inside the process that calls it, and some crash. So the first build for each
// driver is tried in a child process, welkin-kernel-trial; a marker in the user's cache spares later runs.
#pragma once

#include "opencl/cl.hpp"

namespace welkin::core {

// The child's exit status after an error that the driver reported in an orderly way.
inline constexpr int kTrialFailedCleanly = 3;

// Throws WELKIN_COMPILER_CRASHED, naming the device. An orderly failure is left for the real build to report.
void try_compiler(const cl::Device& device);

}  // namespace welkin::core
