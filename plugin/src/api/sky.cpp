#include <cmath>

#include "api/guard.hpp"
#include "cpu/device.hpp"
#include "cpu/loops.hpp"
#include "models/prepare.hpp"
#include "models/resolved.hpp"
#include "numerics/angles.hpp"
#include "system/embedded.hpp"

using namespace welkin::core;

welkin_status welkin_sky_prepare(const welkin_params* params, const welkin_sky* previous,
                                 welkin_device* device, welkin_sky** sky) {
  return guarded([&] {
    required(sky, "sky");
    *sky = new welkin_sky(prepare(*required(params, "params"), previous, device_or_cpu(device)));
  });
}

void welkin_sky_destroy(welkin_sky* sky) { delete sky; }

const void* welkin_sky_data(const welkin_sky* sky, size_t* bytes) {
  if (bytes) *bytes = sky ? sizeof(Sky) : 0;
  return sky ? &sky->data : nullptr;
}

const float* welkin_sky_tables(const welkin_sky* sky, size_t* bytes) {
  if (bytes) *bytes = sky ? sky->built->tables.bytes() : 0;
  return sky ? sky->tables() : nullptr;
}

const char* welkin_kernel_source() { return kLightSource; }

welkin_status welkin_sky_params(const welkin_sky* sky, welkin_params** params) {
  return guarded([&] {
    required(params, "params");
    *params = new welkin_params(resolved_params(*required(sky, "sky")));
  });
}

const char* welkin_sky_figure(const welkin_sky* sky, size_t index, double* value) {
  if (!sky || index >= sky->figures.size()) return nullptr;
  if (value) *value = sky->figures[index].value;
  return sky->figures[index].name;
}

welkin_status welkin_sky_sun(const welkin_sky* sky, welkin_sun* sun) {
  return guarded([&] {
    const SkyDisc& disc = required(sky, "sky")->data.discs[0];
    std::copy_n(disc.direction, 3, required(sun, "sun")->direction);
    std::copy_n(disc.irradiance, 3, sun->irradiance);
    sun->angular_diameter = static_cast<float>(degrees(4 * std::asin(std::sqrt(double{disc.chord2}) / 2)));
  });
}

welkin_status welkin_sky_sun_spectrum(const welkin_sky* sky, size_t count, const float* wavelengths,
                                      float* irradiance) {
  return guarded([&] {
    const Curve& spectrum = required(sky, "sky")->built->sun_irradiance;
    for (size_t i = 0; i < count; ++i) {
      const float nm = required(wavelengths, "wavelengths")[i];
      required(irradiance, "irradiance")[i] =
          welkin_in_spectrum(nm) ? welkin_curve(spectrum.data(), 0, welkin_wavelength_at(nm)) : 0.0F;
    }
  });
}

void welkin_sky_radiance(const welkin_sky* sky, const float direction[3], int parts, float rgb[3]) {
  loops().one_radiance(sky->ref(), direction, parts, rgb);
}

void welkin_sky_spectral(const welkin_sky* sky, const float direction[3], int parts, size_t count,
                         const float* wavelengths, float* radiance) {
  loops().one_spectral(sky->ref(), direction, parts, count, wavelengths, radiance);
}

float welkin_sky_sample(const welkin_sky* sky, float u1, float u2, const float normal[3], int parts,
                        float direction[3], float rgb[3]) {
  return loops().one_sample(sky->ref(), u1, u2, normal, parts, direction, rgb);
}

float welkin_sky_pdf(const welkin_sky* sky, const float direction[3], const float normal[3], int parts) {
  return loops().one_pdf(sky->ref(), direction, normal, parts);
}

void welkin_sky_aerial(const welkin_sky* sky, const float direction[3], float metres, float transmittance[3],
                       float inscatter[3]) {
  loops().aerial(sky->ref(), 0, 1,
                 {{direction, direction + 1, direction + 2},
                  &metres,
                  {transmittance, transmittance + 1, transmittance + 2},
                  {inscatter, inscatter + 1, inscatter + 2}});
}
