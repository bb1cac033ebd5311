// The oracle's scenes as Welkin's parameters.
#pragma once

#include <map>

#include "atmosphere/monte_carlo.hpp"
#include "support/skies.hpp"

namespace welkin::test {

// Reads a scene through the public interface, at one wavelength.
class SceneLight {
 public:
  explicit SceneLight(const Scene& scene, float nm = 550) : nm_(nm), light_(params_for(scene)) {}

  // As traced_radiance.
  [[nodiscard]] double radiance(double elevation, double azimuth) const {
    return light_.spectral(towards(elevation, azimuth), nm_, WELKIN_SKY) / beam("");
  }
  [[nodiscard]] double sunlight() const { return light_.sun_spectrum({&nm_, 1})[0] / beam(""); }

 private:
  // Of a sun overhead in a vacuum, with these settings.
  [[nodiscard]] double beam(const std::string& settings) const {
    static std::map<std::string, Light> skies;
    if (!skies.contains(settings))
      skies.emplace(settings, sky_of("sun_elevation=90 air=0 aerosol_depth=0 ozone=0 water=0" + settings));
    return skies.at(settings).sun_spectrum({&nm_, 1})[0];
  }

  [[nodiscard]] Params params_for(const Scene& scene) const {
    const double angstrom = nm_ == 550 ? 1.3 : 0;
    Params params = params_of("sun_azimuth=0 water=0");
    if (scene.air_height > 0) params.set("air_height", scene.air_height);
    return params.set("stratospheric_depth", scene.stratospheric)
        .set("air", scene.air / std::log(beam("") / beam(" air=1")))
        .set("ozone", 1000 * scene.ozone / std::log(beam("") / beam(" ozone=1000")))
        .set("aerosol_depth", scene.aerosol)
        .set("angstrom", angstrom)
        .set("aerosol_height", scene.aerosol_height)
        .set("aerosol_albedo", scene.aerosol_albedo)
        .set("aerosol_asymmetry", scene.asymmetry)
        .set("aureole", scene.aureole)
        .set("ground_albedo", scene.ground_albedo)
        .set("altitude", 1000 * scene.altitude)
        .set("sun_elevation", scene.sun_elevation);
  }

  float nm_;
  Light light_;
};

}  // namespace welkin::test
