// Skies that several suites use.
#pragma once

#include <string>

#include "support/batches.hpp"
#include "text/text.hpp"

namespace welkin::test {

// From "name=value name=value".
inline Params params_of(const std::string& settings) {
  Params params;
  for (const std::string_view setting : text::split(settings, ' ')) {
    const size_t equals = setting.find('=');
    params.set(std::string(setting.substr(0, equals)), std::string(setting.substr(equals + 1)));
  }
  return params;
}

inline Light sky_of(const std::string& settings) { return Light(params_of(settings)); }

// Settings that choose each model that has a sun.
inline const std::vector<std::string> kSunnyModels{"model=atmosphere", "model=preetham", "model=all-weather",
                                                   "model=cie"};

// Every number that the model uses, from all over its range and often at an end of it.
inline Params random_params(const std::string& settings, Random& random) {
  Params params = params_of(settings);
  const std::string model = params.get("model");
  for (const welkin_parameter& p : parameters(model.c_str())) {
    if (!(p.takes & (WELKIN_TAKES_NUMBER | WELKIN_TAKES_WHOLE_NUMBER)) || !text::has_word(p.models, model) ||
        random.unit() < 0.2F)
      continue;
    double value =
        std::clamp(std::lerp(p.minimum, p.maximum, random.between(-0.2, 1.2)), p.minimum, p.maximum);
    if (std::string(p.name) == "sun_elevation" && random.unit() < 0.6F)
      value = 25 * std::pow(random.between(-1, 1), 3);
    params.set(p.name, (p.takes & WELKIN_TAKES_WHOLE_NUMBER) ? std::round(value) : value);
  }
  return params;
}

// Coloured noise with one texel `sun` times brighter, a third of the way down.
inline std::vector<float> noisy_map(int width, int height, float sun) {
  std::vector<float> rgb = Random(7).units(3 * static_cast<size_t>(width) * static_cast<size_t>(height));
  for (size_t c = 0; c < 3; ++c) rgb[3 * static_cast<size_t>(height / 3 * width + width / 5) + c] = sun;
  return rgb;
}

inline Light map_sky(int width, int height, const std::vector<float>& rgb, const std::string& settings = "") {
  return Light(params_of(settings).set("model", "environment").set_map(width, height, rgb));
}

// A sun and two fainter copies of it, turned about the vertical.
Light sky_with_three_discs();

struct NamedSky {
  std::string name;
  Light light;
};

// One or more of every model, in ordinary and awkward states.
inline std::vector<NamedSky> assorted_skies() {
  std::vector<NamedSky> skies;
  for (const char* settings :
       {"model=preetham sun_elevation=37 sun_azimuth=60 sun_size=12",
        "model=preetham sun_elevation=2 turbidity=8 sun_size=9 ground_albedo=0",
        "model=preetham sun_elevation=90 sun_size=22.5 ground_albedo=grass",
        "model=preetham sun_elevation=-5 north=25",
        "model=all-weather sun_elevation=12 dni=150 dhi=90 sun_size=8", "model=cie cie_type=1",
        "sun_elevation=25 sun_azimuth=200 sun_size=10 ground_albedo=grass",
        "sun_elevation=-2 altitude=9000 sun_size=14 turbidity=5", "model=none"}) {
    skies.push_back({settings, sky_of(settings)});
  }
  skies.push_back({"three discs", sky_with_three_discs()});
  skies.push_back({"a map", map_sky(64, 32, noisy_map(64, 32, 300), "shift_u=0.13 gain=2,1,0.5")});
  skies.push_back({"an odd, shifted map", map_sky(37, 21, noisy_map(37, 21, 50), "shift_v=0.11")});
  skies.push_back({"a map with groups of columns", map_sky(330, 12, noisy_map(330, 12, 200))});
  return skies;
}

}  // namespace welkin::test
