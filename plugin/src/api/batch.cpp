#include "api/guard.hpp"
#include "cpu/device.hpp"
#include "image/map_rows.hpp"
#include "image/view.hpp"
#include "kernels/image/display.h"
#include "sky/parts.hpp"
#include "spectra/colour_space.hpp"

using namespace welkin::core;

namespace {

template <class Planes>
Planes planes_of(const Planes* planes, const char* name) {
  if (!planes || !planes->x || !planes->y || !planes->z)
    throw welkin::Error(std::string(name) + " needs three arrays");
  return *planes;
}

template <class Planes>
Planes optional_planes(const Planes* planes, const char* name) {
  return planes ? planes_of(planes, name) : Planes{};
}

template <class Batch>
welkin_status run(const welkin_sky* sky, welkin_device* device, size_t count, Batch&& batch) {
  return guarded([&] {
    required(sky, "sky");
    if (count > 0) device_or_cpu(device).run(*sky, count, batch());
  });
}

}  // namespace

welkin_status welkin_batch_radiance(const welkin_sky* sky, welkin_device* device, size_t count, int parts,
                                    const welkin_in3* directions, const welkin_out3* rgb) {
  return run(sky, device, count, [&] {
    return RadianceBatch{valid_parts(parts), Colour::kRgb, planes_of(directions, "directions"),
                         planes_of(rgb, "rgb")};
  });
}

welkin_status welkin_batch_xyz(const welkin_sky* sky, welkin_device* device, size_t count, int parts,
                               const welkin_in3* directions, const welkin_out3* xyz) {
  return run(sky, device, count, [&] {
    return RadianceBatch{valid_parts(parts), Colour::kXyz, planes_of(directions, "directions"),
                         planes_of(xyz, "xyz")};
  });
}

welkin_status welkin_batch_spectral(const welkin_sky* sky, welkin_device* device, size_t count, int parts,
                                    const welkin_in3* directions, size_t planes, const float* wavelengths,
                                    float* radiance) {
  return run(sky, device, planes > 0 ? count : 0, [&] {
    return SpectralBatch{valid_parts(parts),
                         planes_of(directions, "directions"),
                         planes,
                         count,
                         required(wavelengths, "wavelengths"),
                         required(radiance, "radiance")};
  });
}

welkin_status welkin_batch_sample(const welkin_sky* sky, welkin_device* device, size_t count, int parts,
                                  const float* u1, const float* u2, const welkin_in3* normals,
                                  const welkin_out3* directions, float* pdfs, const welkin_out3* rgb) {
  return run(sky, device, count, [&] {
    return SampleBatch{valid_parts(parts),
                       required(u1, "u1"),
                       required(u2, "u2"),
                       optional_planes(normals, "normals"),
                       planes_of(directions, "directions"),
                       required(pdfs, "pdfs"),
                       optional_planes(rgb, "rgb")};
  });
}

welkin_status welkin_batch_pdf(const welkin_sky* sky, welkin_device* device, size_t count, int parts,
                               const welkin_in3* directions, const welkin_in3* normals, float* pdfs) {
  return run(sky, device, count, [&] {
    return PdfBatch{valid_parts(parts), planes_of(directions, "directions"),
                    optional_planes(normals, "normals"), required(pdfs, "pdfs")};
  });
}

welkin_status welkin_batch_aerial(const welkin_sky* sky, welkin_device* device, size_t count,
                                  const welkin_in3* directions, const float* metres,
                                  const welkin_out3* transmittance, const welkin_out3* inscatter) {
  return run(sky, device, count, [&] {
    return AerialBatch{planes_of(directions, "directions"), required(metres, "metres"),
                       planes_of(transmittance, "transmittance"), planes_of(inscatter, "inscatter")};
  });
}

int welkin_view_height(const welkin_view* view) { return view ? height_of(*view) : 0; }

welkin_status welkin_draw_linear(const welkin_sky* sky, welkin_device* device, const welkin_view* view,
                                 int first_row, int rows, float* rgba) {
  return guarded([&] {
    const SkyView resolved = resolve_view(*required(sky, "sky"), *required(view, "view"), Target::kFile);
    if (first_row < 0 || rows < 0 || rows > resolved.height - first_row)
      throw welkin::Error("the rows are not all in the image");
    if (rows > 0)
      draw_map_rows(*sky, device_or_cpu(device), resolved, {first_row, first_row + rows},
                    required(rgba, "rgba"));
  });
}

welkin_status welkin_view_data(const welkin_sky* sky, const welkin_view* view, void* sky_view, size_t bytes) {
  return guarded([&] {
    if (bytes != sizeof(SkyView)) throw welkin::Error("the kernel headers are not this library's");
    *static_cast<SkyView*>(required(sky_view, "sky_view")) =
        resolve_view(*required(sky, "sky"), *required(view, "view"), Target::kScreen);
  });
}

double welkin_colour_temperature(const float xyz[3]) {
  return xyz ? colour_temperature(widened(welkin_load3(xyz))) : 0;
}

welkin_status welkin_view_sun(const welkin_sky* sky, const welkin_view* view, welkin_sun* sun) {
  return guarded([&] {
    welkin::check(welkin_sky_sun(sky, sun));
    const SkyView resolved = resolve_view(*sky, *required(view, "view"), Target::kFile);
    store(widened(welkin_exposed(&resolved, welkin_load3(sun->irradiance))), sun->irradiance);
  });
}

welkin_status welkin_draw_display(const welkin_sky* sky, welkin_device* device, const welkin_view* view,
                                  uint32_t* rgba) {
  return guarded([&] {
    const SkyView resolved = resolve_view(*required(sky, "sky"), *required(view, "view"), Target::kScreen);
    device_or_cpu(device).draw(*sky, resolved, {0, resolved.height}, required(rgba, "rgba"));
  });
}
