// Texts that the build compiles into the libraries; see cmake/embed.cmake.
#pragma once

#include <span>

namespace welkin::core {

extern const char* const kLightSource;    // kernels/welkin_light.h with all that it includes
extern const char* const kProgramSource;  // kernels/entry/program.cl, likewise

struct BuiltInPreset {
  const char* name;
  const char* json;
};
std::span<const BuiltInPreset> built_in_presets();

}  // namespace welkin::core
