// No parameter gives a sky further discs, so they are written into a prepared one.
#include "shared_types/sky_types.h"
#include "support/skies.hpp"

namespace welkin::test {

Light sky_with_three_discs() {
  Light light = sky_of("model=preetham sun_elevation=28 sun_azimuth=100 sun_size=13");
  Sky& sky = *static_cast<Sky*>(const_cast<void*>(welkin_sky_data(light.handle(), nullptr)));
  for (const float turn : {2.0F, 4.1F}) {
    SkyDisc& disc = sky.discs[sky.disc_count++] = sky.discs[0];
    for (float* axis : {disc.direction, disc.side, disc.over}) {
      const float x = axis[0], y = axis[1];
      axis[0] = x * std::cos(turn) - y * std::sin(turn);
      axis[1] = x * std::sin(turn) + y * std::cos(turn);
    }
    // A smaller disc of the same radiance.
    for (float* size : {&disc.chord2, &disc.sample_chord2, &disc.illuminance}) *size /= turn;
  }
  return light;
}

}  // namespace welkin::test
