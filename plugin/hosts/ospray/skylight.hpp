// The sky's irradiance, without the sun, on a surface that faces any way.
#pragma once

#include <mutex>
#include <vector>
#include <welkin/welkin.hpp>

namespace welkin::hosts {

class Skylight {
 public:
  explicit Skylight(Light light) : light_(std::move(light)) {}

  // RGB lux, for a unit normal. The first call, from any thread, makes the table.
  [[nodiscard]] Vec3 on(const Vec3& normal) const;

 private:
  Light light_;
  mutable std::once_flag tabulated_;
  mutable std::vector<Vec3> table_;
};

}  // namespace welkin::hosts
