#include "scene.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "bvh.hpp"

namespace welkin::tracer {
namespace {

#define TRACER_ADD_SIZE(T, member) +sizeof(T::member)  // NOLINT(bugprone-macro-parentheses): a term of a sum
#define TRACER_ASSERT_FILLED(T) \
  static_assert(0 WELKIN_MEMBERS_##T(TRACER_ADD_SIZE, T) == sizeof(T), #T " has unlisted bytes");
TRACER_SHARED_TYPES(TRACER_ASSERT_FILLED)

std::array<float, 12> floats_of(const tracer_transform& transform) {
  return std::bit_cast<std::array<float, 12>>(transform);
}

}  // namespace

tracer_transform placed(welkin_vec3 position, welkin_vec3 scale, float turn) {
  const float c = std::cos(turn * WELKIN_PI / 180), s = std::sin(turn * WELKIN_PI / 180);
  return {welkin_v3(c, -s, 0) * scale, welkin_v3(s, c, 0) * scale, {0, 0, scale.z}, position};
}

TracerTriangle triangle_of(welkin_vec3 a, welkin_vec3 b, welkin_vec3 c, int material) {
  return {
      {a.x, a.y, a.z}, {b.x - a.x, b.y - a.y, b.z - a.z}, {c.x - a.x, c.y - a.y, c.z - a.z}, material, -1, 0};
}

int Scene::add_material(int kind, welkin_vec3 colour, float roughness) {
  materials.push_back({{colour.x, colour.y, colour.z}, roughness, kind});
  return static_cast<int>(materials.size()) - 1;
}

Shape Scene::add_mesh(std::span<const TracerTriangle> mesh) {
  Shape shape{0, {}};
  std::vector<Box> boxes(mesh.size());
  for (size_t i = 0; i < mesh.size(); ++i) {
    const welkin_vec3 corner = welkin_load3(mesh[i].corner);
    for (const welkin_vec3& point :
         {corner, corner + welkin_load3(mesh[i].edge1), corner + welkin_load3(mesh[i].edge2)})
      boxes[i].grow(point);
    shape.bounds.grow(boxes[i]);
  }
  const Tree tree = build_tree(boxes, static_cast<int>(triangles.size()), nodes);
  triangles.reserve(triangles.size() + mesh.size());
  for (const unsigned i : tree.order) triangles.push_back(mesh[i]);
  shape.link = tree.root;
  return shape;
}

void Scene::add_instance(const Shape& shape, int material, const tracer_transform& opening,
                         const tracer_transform& closing) {
  TracerInstance& instance = instances.emplace_back();
  std::ranges::copy(floats_of(opening), instance.opening);
  std::ranges::copy(floats_of(closing), instance.closing);
  std::ranges::copy(floats_of(tracer_inverted(opening)), instance.inverse);
  instance.link = shape.link;
  instance.material = material;
  instance.moves = floats_of(opening) != floats_of(closing);

  // Every point moves along a straight line, so the two ends bound it.
  Box& bounds = instance_bounds_.emplace_back();
  const auto& [low, high] = shape.bounds;
  for (int i = 0; i < 16; ++i) {
    const tracer_transform& end = i & 8 ? opening : closing;
    bounds.grow(tracer_turned(end, {i & 1 ? low.x : high.x, i & 2 ? low.y : high.y, i & 4 ? low.z : high.z}) +
                end.shift);
  }
}

void Scene::warn(std::string_view fault) {
  if (!fault.empty()) warning.append(warning.empty() ? "" : "; ").append(fault);
}

void Scene::finish() { root = build_tree(instance_bounds_, -1, nodes).root; }

}  // namespace welkin::tracer
