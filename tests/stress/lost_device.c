/* Preloaded, it makes every OpenCL device fail after its first few launches. */
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* items, const size_t* group, cl_uint waits,
                              const cl_event* events, cl_event* event) {
  static int launches = 0;
  __typeof__(&clEnqueueNDRangeKernel) real = dlsym(RTLD_NEXT, "clEnqueueNDRangeKernel");
  return ++launches > 3 ? CL_OUT_OF_RESOURCES
                        : real(queue, kernel, dimensions, offset, items, group, waits, events, event);
}
