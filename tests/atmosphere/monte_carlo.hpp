// The oracle: a plain, slow path tracer through the same atmosphere, at one wavelength and in double
// precision. It shares no code with the kernels.
#pragma once

namespace welkin::test {

// Optical depths are vertical, lengths are in km and angles in degrees.
struct Scene {
  double air = 0.097, aerosol = 0.15, ozone = 0.027;
  double aerosol_height = 1.2, aerosol_albedo = 0.92, asymmetry = 0.65, aureole = 0.15;
  double ground_albedo = 0.2;
  double altitude = 0;
  double sun_elevation = 45;
  double air_height = 0;         // 0 is the US Standard Atmosphere
  double stratospheric = 0.005;  // the part of `aerosol` that lies there
};

struct Estimate {
  double mean, standard_error;
};

// Radiance without the direct beam, per unit of solar irradiance. The azimuth is counted from the sun.
Estimate traced_radiance(const Scene& scene, double elevation, double azimuth, int paths);

}  // namespace welkin::test
