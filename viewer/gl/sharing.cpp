#include "gl/sharing.hpp"

#include <CL/cl_gl.h>
#include <EGL/egl.h>
#include <GL/glx.h>

namespace welkin::viewer {

// NVIDIA's data-centre drivers share without listing cl_khr_gl_sharing, so the list is not consulted: the
// driver is asked which of its devices runs this GL context.
Device open_shared_device(size_t index) {
  cl_device_id id = describe_device(index).id;
  cl_platform_id platform = nullptr;
  clGetDeviceInfo(id, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, nullptr);
  const auto property = [](auto* handle) { return reinterpret_cast<cl_context_properties>(handle); };
  const bool glx = glXGetCurrentContext() != nullptr;
  const cl_context_properties properties[] = {
      CL_CONTEXT_PLATFORM,
      property(platform),
      CL_GL_CONTEXT_KHR,
      glx ? property(glXGetCurrentContext()) : property(eglGetCurrentContext()),
      glx ? CL_GLX_DISPLAY_KHR : CL_EGL_DISPLAY_KHR,
      glx ? property(glXGetCurrentDisplay()) : property(eglGetCurrentDisplay()),
      0};
  // No CPU driver shares, and PoCL exits the process when asked.
  if (!describe_device(index).is_gpu) return nullptr;
  const auto query = reinterpret_cast<clGetGLContextInfoKHR_fn>(
      clGetExtensionFunctionAddressForPlatform(platform, "clGetGLContextInfoKHR"));
  cl_device_id current = nullptr;
  if (!query ||
      query(properties, CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, sizeof(cl_device_id), &current, nullptr) !=
          CL_SUCCESS ||
      current != id)
    return nullptr;

  const std::unique_ptr<_cl_context, decltype(&clReleaseContext)> context(
      clCreateContext(properties, 1, &id, nullptr, nullptr, nullptr), clReleaseContext);
  if (!context) return nullptr;
  const std::unique_ptr<_cl_command_queue, decltype(&clReleaseCommandQueue)> queue(
      clCreateCommandQueue(context.get(), id, 0, nullptr), clReleaseCommandQueue);
  return queue ? adopt_queue(queue.get()) : nullptr;
}

}  // namespace welkin::viewer
