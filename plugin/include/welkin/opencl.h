/* OpenCL devices. Link with libwelkin_opencl. A device from here can be given to any call in
 * <welkin/welkin.h>; the calls below work on a host's own buffers instead. */
#ifndef WELKIN_OPENCL_H
#define WELKIN_OPENCL_H

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#include <CL/cl.h>

#include "welkin.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct welkin_cl_info {
  cl_device_id id;
  const char* name;
  const char* platform;
  const char* driver;
  int is_gpu;
} welkin_cl_info;

/* All devices of all platforms, GPUs first. The count is 0 on a machine with no OpenCL driver. */
WELKIN_API size_t welkin_cl_count(void);
WELKIN_API welkin_status welkin_cl_describe(size_t index, welkin_cl_info* info);

/* Opening builds the kernels and checks the device's layout of the shared types. The first build for a driver
 * is tried in a child process, and gives WELKIN_COMPILER_CRASHED if that dies. */
WELKIN_API welkin_status welkin_cl_open(size_t index, welkin_device** device);
/* Works in the context of a host's own in-order queue, and retains it. */
WELKIN_API welkin_status welkin_cl_adopt(cl_command_queue queue, welkin_device** device);
WELKIN_API void welkin_cl_close(welkin_device* device);
WELKIN_API cl_command_queue welkin_cl_queue(const welkin_device* device);

/* Builds a host's own kernels with welkin_kernel_source in front of them. The caller releases the program. A
 * first line "#define WELKIN_DISCS_IN_USE 1" goes in front of both, for kernels that only get skies with one
 * disc. */
WELKIN_API welkin_status welkin_cl_build(welkin_device* device, const char* source, cl_program* program);

/* Holds a host's own shared types against its probe kernel; see <welkin/kernels/layout.h>. */
typedef struct welkin_layout_fact {
  const char* what;
  size_t bytes;
} welkin_layout_fact;
WELKIN_API welkin_status welkin_cl_check_layout(welkin_device* device, cl_program program, const char* kernel,
                                                size_t count, const welkin_layout_fact* facts);

/* These enqueue their work and return. A buffer of vectors is three planes of `count` floats: all x, all y,
 * all z. `numbers` is two planes. `normals` and a sample's `rgb` may be NULL. */
WELKIN_API welkin_status welkin_cl_radiance(const welkin_sky* sky, welkin_device* device, size_t count,
                                            int parts, cl_mem directions, cl_mem rgb);
WELKIN_API welkin_status welkin_cl_spectral(const welkin_sky* sky, welkin_device* device, size_t count,
                                            int parts, cl_mem directions, size_t planes, cl_mem wavelengths,
                                            cl_mem radiance);
WELKIN_API welkin_status welkin_cl_sample(const welkin_sky* sky, welkin_device* device, size_t count,
                                          int parts, cl_mem numbers, cl_mem normals, cl_mem directions,
                                          cl_mem pdfs, cl_mem rgb);
WELKIN_API welkin_status welkin_cl_pdf(const welkin_sky* sky, welkin_device* device, size_t count, int parts,
                                       cl_mem directions, cl_mem normals, cl_mem pdfs);
WELKIN_API welkin_status welkin_cl_aerial(const welkin_sky* sky, welkin_device* device, size_t count,
                                          cl_mem directions, cl_mem metres, cl_mem transmittance,
                                          cl_mem inscatter);

/* One point of the sky for each pixel: as linear float4 into a buffer, or tone-mapped into an RGBA image,
 * which may be an acquired GL texture. */
WELKIN_API welkin_status welkin_cl_draw_linear(const welkin_sky* sky, welkin_device* device,
                                               const welkin_view* view, cl_mem buffer);
WELKIN_API welkin_status welkin_cl_draw_display(const welkin_sky* sky, welkin_device* device,
                                                const welkin_view* view, cl_mem image);

#ifdef __cplusplus
}
#endif
#endif
