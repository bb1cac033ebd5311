/* The same light inside a host's own OpenCL kernel: Welkin's source in front of it, and two buffers. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <welkin/welkin.h>

static const char* const kKernel =
    "kernel void light(global const Sky* sky, global const float* tables, global float* lux) {\n"
    "  const int i = get_global_id(0);\n"
    "  const float u1 = (i + 0.5f) / 4096, u2 = (i * 2531 % 4096 + 0.5f) / 4096;\n"
    "  const welkin_vec3 up = welkin_v3(0, 0, 1);\n"
    "  const welkin_light_sample s = welkin_sample(sky, tables, u1, u2, up, WELKIN_SUN_AND_SKY);\n"
    "  lux[i] = s.pdf > 0 ? welkin_luminance(s.radiance) * s.direction.z / s.pdf : 0;\n"
    "}\n";

static void require(int done, const char* reason) {
  if (done) return;
  fprintf(stderr, "%s\n", reason);
  exit(1);
}

int main(void) {
  welkin_params* params = NULL;
  welkin_sky* sky = NULL;
  const int failed = welkin_params_create(&params) || welkin_params_load(params, "afternoon") ||
                     welkin_params_set_number(params, "turbidity", 3) ||
                     welkin_sky_prepare(params, NULL, NULL, &sky);
  require(!failed, welkin_last_error());

  cl_platform_id platform = NULL;
  cl_device_id device = NULL;
  require(!clGetPlatformIDs(1, &platform, NULL) &&
              !clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL),
          "there is no OpenCL device");
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  const char* sources[] = {welkin_kernel_source(), kKernel};
  cl_program program = clCreateProgramWithSource(context, 2, sources, NULL, NULL);
  require(!clBuildProgram(program, 1, &device, "", NULL, NULL), "the kernel did not build");
  cl_kernel kernel = clCreateKernel(program, "light", NULL);

  static float lux[4096];
  size_t sky_bytes = 0, table_bytes = 0, count = 4096;
  void *data = (void*)welkin_sky_data(sky, &sky_bytes), *tables = (void*)welkin_sky_tables(sky, &table_bytes);
  const cl_mem_flags input = CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR;
  cl_mem buffers[] = {clCreateBuffer(context, input, sky_bytes, data, NULL),
                      clCreateBuffer(context, input, table_bytes, tables, NULL),
                      clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof lux, NULL, NULL)};
  for (cl_uint i = 0; i < 3; ++i) clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[i]);
  require(!clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL) &&
              !clEnqueueReadBuffer(queue, buffers[2], CL_TRUE, 0, sizeof lux, lux, 0, NULL, NULL),
          "the kernel did not run");

  float sum = 0;
  for (size_t i = 0; i < count; ++i) sum += lux[i];
  printf("%.0f lux\n", sum / 4096);
  welkin_sky_destroy(sky);
  welkin_params_destroy(params);
  return 0;
}
