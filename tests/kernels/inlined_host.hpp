// A host that inlines the kernel headers, is built with fast-math, and has a type named Sky of its own.
#pragma once

#include "welkin/welkin.hpp"

namespace host {

welkin::Vec3 radiance(const void* sky, const float* tables, const welkin::Vec3& direction);
float spectral(const void* sky, const float* tables, const welkin::Vec3& direction, float nm);
welkin::Sample sample(const void* sky, const float* tables, float u1, float u2, const welkin::Vec3& normal);

}  // namespace host
