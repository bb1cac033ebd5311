#include <format>

#include "opencl/device.hpp"
#include "opencl/platforms.hpp"
#include "opencl/program.hpp"
#include "opencl/trial.hpp"

#include "api/guard.hpp"
#include "image/view.hpp"
#include "sky/parts.hpp"
#include "welkin/opencl.h"

using namespace welkin;
using namespace welkin::core;

namespace {

// A host's buffer, which must be large enough: a kernel that overran it would corrupt the host's other data.
cl_mem holding(cl_mem buffer, size_t floats, const char* name) {
  const size_t bytes = cl::Buffer(required(buffer, name), true).getInfo<CL_MEM_SIZE>();
  if (bytes / sizeof(float) < floats)
    throw Error(std::format("the {} buffer has {} bytes and needs {}", name, bytes, floats * sizeof(float)));
  return buffer;
}

cl_mem holding_if_given(cl_mem buffer, size_t floats, const char* name) {
  return buffer ? holding(buffer, floats, name) : nullptr;
}

template <class Body>
welkin_status launch(const welkin_sky* sky, welkin_device* device, size_t count, Body&& body) {
  return guarded([&] {
    required(sky, "sky");
    if (count > INT32_MAX)
      throw Error(std::format("a batch on the device can have at most {} elements", INT32_MAX));
    if (count > 0) static_cast<OpenClDevice*>(required(device, "device"))->use(body);
  });
}

}  // namespace

size_t welkin_cl_count() {
  size_t count = 0;
  guarded([&] { count = known_devices().size(); });
  return count;
}

welkin_status welkin_cl_describe(size_t index, welkin_cl_info* info) {
  return guarded([&] {
    const KnownDevice& known = known_device(index);
    *required(info, "info") = {known.device(), known.name.c_str(), known.platform.c_str(),
                               known.driver.c_str(), known.is_gpu ? 1 : 0};
  });
}

welkin_status welkin_cl_open(size_t index, welkin_device** device) {
  return guarded([&] {
    required(device, "device");
    const KnownDevice& known = known_device(index);
    on_device(known.name, [&] {
      try_compiler(known.device);
      *device = new OpenClDevice(cl::CommandQueue(cl::Context(known.device), known.device));
    });
  });
}

welkin_status welkin_cl_adopt(cl_command_queue queue, welkin_device** device) {
  return guarded([&] {
    required(device, "device");
    on_device("of the host's queue", [&] {
      const cl::CommandQueue retained(required(queue, "queue"), true);
      if (retained.getInfo<CL_QUEUE_PROPERTIES>() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        throw Error("the queue must run its commands in order");
      try_compiler(retained.getInfo<CL_QUEUE_DEVICE>());
      *device = new OpenClDevice(retained);
    });
  });
}

welkin_status welkin_cl_build(welkin_device* device, const char* source, cl_program* program) {
  return guarded([&] {
    required(program, "program");
    // Without the device's lock, so that other threads go on using it.
    on_device("of the host's kernels", [&] {
      const cl::CommandQueue queue(welkin_cl_queue(required(device, "device")), true);
      std::string text = required(source, "source");
      text.insert(text.starts_with("#define WELKIN_DISCS_IN_USE ") ? text.find('\n') + 1 : 0,
                  welkin_kernel_source());
      cl::Program built = build_program(queue, text, "");
      *program = std::exchange(built(), nullptr);
    });
  });
}

welkin_status welkin_cl_check_layout(welkin_device* device, cl_program program, const char* kernel,
                                     size_t count, const welkin_layout_fact* facts) {
  return guarded([&] {
    static_cast<OpenClDevice*>(required(device, "device"))->use([&](Launcher& launcher) {
      check_layout(launcher.queue(), cl::Program(required(program, "program"), true),
                   required(kernel, "kernel"), {required(facts, "facts"), count});
    });
  });
}

void welkin_cl_close(welkin_device* device) {
  if (drivers_run_here()) delete device;
}

cl_command_queue welkin_cl_queue(const welkin_device* device) {
  return device ? static_cast<const OpenClDevice*>(device)->queue() : nullptr;
}

welkin_status welkin_cl_radiance(const welkin_sky* sky, welkin_device* device, size_t count, int parts,
                                 cl_mem directions, cl_mem rgb) {
  return launch(sky, device, count, [&](Launcher& launcher) {
    launcher.radiance(*sky, count, valid_parts(parts), Colour::kRgb,
                      holding(directions, 3 * count, "directions"), holding(rgb, 3 * count, "rgb"));
  });
}

welkin_status welkin_cl_spectral(const welkin_sky* sky, welkin_device* device, size_t count, int parts,
                                 cl_mem directions, size_t planes, cl_mem wavelengths, cl_mem radiance) {
  return launch(sky, device, count, [&](Launcher& launcher) {
    const size_t values = std::min<size_t>(planes, INT32_MAX) * count;
    launcher.spectral(*sky, count, valid_parts(parts), planes, holding(directions, 3 * count, "directions"),
                      holding(wavelengths, values, "wavelengths"), holding(radiance, values, "radiance"));
  });
}

welkin_status welkin_cl_sample(const welkin_sky* sky, welkin_device* device, size_t count, int parts,
                               cl_mem numbers, cl_mem normals, cl_mem directions, cl_mem pdfs, cl_mem rgb) {
  return launch(sky, device, count, [&](Launcher& launcher) {
    launcher.sample(*sky, count, valid_parts(parts), holding(numbers, 2 * count, "numbers"),
                    holding_if_given(normals, 3 * count, "normals"),
                    holding(directions, 3 * count, "directions"), holding(pdfs, count, "pdfs"),
                    holding_if_given(rgb, 3 * count, "rgb"));
  });
}

welkin_status welkin_cl_pdf(const welkin_sky* sky, welkin_device* device, size_t count, int parts,
                            cl_mem directions, cl_mem normals, cl_mem pdfs) {
  return launch(sky, device, count, [&](Launcher& launcher) {
    launcher.pdf(*sky, count, valid_parts(parts), holding(directions, 3 * count, "directions"),
                 holding_if_given(normals, 3 * count, "normals"), holding(pdfs, count, "pdfs"));
  });
}

welkin_status welkin_cl_aerial(const welkin_sky* sky, welkin_device* device, size_t count, cl_mem directions,
                               cl_mem metres, cl_mem transmittance, cl_mem inscatter) {
  return launch(sky, device, count, [&](Launcher& launcher) {
    launcher.aerial(*sky, count, holding(directions, 3 * count, "directions"),
                    holding(metres, count, "metres"), holding(transmittance, 3 * count, "transmittance"),
                    holding(inscatter, 3 * count, "inscatter"));
  });
}

welkin_status welkin_cl_draw_linear(const welkin_sky* sky, welkin_device* device, const welkin_view* view,
                                    cl_mem buffer) {
  return launch(sky, device, 1, [&](Launcher& launcher) {
    const SkyView resolved = resolve_view(*sky, *required(view, "view"), Target::kFile);
    const size_t floats = 4 * static_cast<size_t>(resolved.width) * static_cast<size_t>(resolved.height);
    launcher.draw(*sky, resolved, {0, resolved.height}, Launcher::Pixels::kLinear,
                  holding(buffer, floats, "pixel"));
  });
}

welkin_status welkin_cl_draw_display(const welkin_sky* sky, welkin_device* device, const welkin_view* view,
                                     cl_mem image) {
  return launch(sky, device, 1, [&](Launcher& launcher) {
    const SkyView resolved = resolve_view(*sky, *required(view, "view"), Target::kScreen);
    const cl::Image2D target(required(image, "image"), true);
    if (std::cmp_less(target.getImageInfo<CL_IMAGE_WIDTH>(), resolved.width) ||
        std::cmp_less(target.getImageInfo<CL_IMAGE_HEIGHT>(), resolved.height)) {
      throw Error("the image is smaller than the view");
    }
    launcher.draw(*sky, resolved, {0, resolved.height}, Launcher::Pixels::kTexture, image);
  });
}
