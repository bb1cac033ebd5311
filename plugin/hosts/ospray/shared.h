// What the module's C++ and ISPC share.
#pragma once

#include "lights/LightShared.h"

#ifdef __cplusplus
namespace ispc {
#endif

// As in welkin.h, which ISPC cannot read.
#define WELKIN_PART_SUN 1
#define WELKIN_PART_SKY 2

// It lives in the OSPLight, so a commit reaches every world that holds the light.
struct WelkinState {
  const void* sky;
  vec3f scale;
  bool visible;
  // For SciVis.
  vec3f sun_direction, sun_irradiance;
  const void* skylight;  // a welkin::hosts::Skylight
};

// The sun or the sky, in one instance.
struct WelkinLight {
  Light super;
  const WelkinState* state;
  int parts;
  linear3f world_from_light, light_from_world;
};

#ifdef __cplusplus
}
#endif
