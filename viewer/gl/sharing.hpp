#pragma once

#include "welkin/opencl.hpp"

namespace welkin::viewer {

// Opens an OpenCL device in a context that shares objects with the current GL context; null if it cannot.
Device open_shared_device(size_t index);

}  // namespace welkin::viewer
