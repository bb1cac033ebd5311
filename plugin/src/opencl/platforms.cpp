#include "opencl/platforms.hpp"

#include <algorithm>
#include <format>

namespace welkin::core {
namespace {

void add_devices(const cl::Platform& platform, std::vector<KnownDevice>& found) {
  std::vector<cl::Device> devices;
  platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
  for (const cl::Device& device : devices) {
    found.push_back({device, device.getInfo<CL_DEVICE_NAME>(), platform.getInfo<CL_PLATFORM_NAME>(),
                     device.getInfo<CL_DRIVER_VERSION>(), is_gpu(device)});
  }
}

std::vector<KnownDevice> find_devices() {
  cl_uint count = 0;
  if (clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS) return {};
  std::vector<cl_platform_id> platforms(count);
  clGetPlatformIDs(count, platforms.data(), nullptr);
  std::vector<KnownDevice> found;
  for (cl_platform_id platform : platforms) {
    try {
      add_devices(cl::Platform(platform), found);
    } catch (const cl::Error&) {  // NOLINT(bugprone-empty-catch)
      // A driver without its hardware must not hide the others.
    }
  }
  std::stable_partition(found.begin(), found.end(), [](const KnownDevice& known) { return known.is_gpu; });
  return found;
}

}  // namespace

const std::vector<KnownDevice>& known_devices() {
  check_drivers_run_here();
  // Never destroyed: at exit the driver may already be gone.
  static const auto* devices = new std::vector(find_devices());
  return *devices;
}

const KnownDevice& known_device(size_t index) {
  const size_t count = known_devices().size();
  if (count == 0)
    throw Error("there is no OpenCL device; install a driver, or use the CPU", WELKIN_DEVICE_ERROR);
  if (index >= count)
    throw Error(std::format("the OpenCL device must be from 0 to {}, not {}", count - 1, index),
                WELKIN_DEVICE_ERROR);
  return known_devices()[index];
}

}  // namespace welkin::core
