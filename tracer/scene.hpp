// A scene as the flat buffers that the kernels read. Z is up.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "kernels/geometry.h"

namespace welkin::tracer {

struct Box {
  welkin_vec3 low{TRACER_FAR, TRACER_FAR, TRACER_FAR}, high{-TRACER_FAR, -TRACER_FAR, -TRACER_FAR};

  void grow(const Box& b) {
    low = {welkin_min(low.x, b.low.x), welkin_min(low.y, b.low.y), welkin_min(low.z, b.low.z)};
    high = {welkin_max(high.x, b.high.x), welkin_max(high.y, b.high.y), welkin_max(high.z, b.high.z)};
  }
  void grow(welkin_vec3 point) { grow(Box{point, point}); }
  [[nodiscard]] welkin_vec3 centre() const { return (low + high) * 0.5F; }
  [[nodiscard]] welkin_vec3 size() const { return high - low; }
};

// It looks at its target from a distance. Angles are degrees.
struct Camera {
  welkin_vec3 target{};
  float distance = 1, azimuth = 0, elevation = 0, field_of_view = 45;

  [[nodiscard]] welkin_vec3 forward() const {
    return welkin_direction_at((90 - elevation) / 360, azimuth / 360);
  }
  [[nodiscard]] welkin_vec3 eye() const { return target - forward() * distance; }
};

using Point = std::array<double, 3>;

// From a model file's coordinates, which may be a map's and too large for floats, to the scene's.
struct FileAxes {
  Point origin{};  // where the file has the scene's zero
  bool y_up = false;

  [[nodiscard]] welkin_vec3 direction(const Point& d) const {
    const auto x = static_cast<float>(d[0]), y = static_cast<float>(d[1]), z = static_cast<float>(d[2]);
    return y_up ? welkin_v3(x, -z, y) : welkin_v3(x, y, z);
  }
  [[nodiscard]] welkin_vec3 point(const Point& p) const {
    return direction({p[0] - origin[0], p[1] - origin[1], p[2] - origin[2]});
  }
};

struct Shape {
  int link = TRACER_SPHERE;
  Box bounds{{-1, -1, -1}, {1, 1, 1}};
};

// Scaled, turned about Z by degrees, and moved.
tracer_transform placed(welkin_vec3 position, welkin_vec3 scale = {1, 1, 1}, float turn = 0);

TracerTriangle triangle_of(welkin_vec3 a, welkin_vec3 b, welkin_vec3 c, int material = 0);

struct Scene {
  int add_material(int kind, welkin_vec3 colour, float roughness = 1);
  Shape add_mesh(std::span<const TracerTriangle> mesh);
  // A negative material leaves a mesh its own.
  void add_instance(const Shape& shape, int material, const tracer_transform& opening,
                    const tracer_transform& closing);
  void add_instance(const Shape& shape, int material, const tracer_transform& still) {
    add_instance(shape, material, still, still);
  }
  // Builds the tree of instances, after the last is added.
  void finish();
  // Adds to the warning, unless `fault` is empty.
  void warn(std::string_view fault);

  std::vector<TracerNode> nodes;
  std::vector<TracerTriangle> triangles;
  std::vector<float> normals;
  std::vector<TracerInstance> instances;
  std::vector<TracerMaterial> materials;
  int root = TRACER_NO_LINK;

  std::string name;
  std::vector<std::string> files;  // all that it was read from
  std::string warning;             // what the user should be told about the file; empty if nothing
  Camera camera;
  FileAxes file_axes;
  float radius = 1;  // of what the camera is meant to see; it stands on z = 0

 private:
  std::vector<Box> instance_bounds_;
};

// Ground, buildings, and grey, white and chrome balls, in metres.
Scene built_in_scene();

// With its materials' colours, and no textures. Throws, naming the file, if it holds no sound triangles.
Scene load_obj(const std::string& path, bool y_up);

}  // namespace welkin::tracer
