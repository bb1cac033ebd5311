// The built-in scene: balls to judge the light by, a few buildings for shadows, and hills for the air.
#include <cmath>

#include "kernels/random.h"
#include "scene.hpp"

namespace welkin::tracer {
namespace {

using Mesh = std::vector<TracerTriangle>;

void add_quad(Mesh& mesh, welkin_vec3 a, welkin_vec3 b, welkin_vec3 c, welkin_vec3 d, int material = 0) {
  mesh.insert(mesh.end(), {triangle_of(a, b, c, material), triangle_of(a, c, d, material)});
}

void add_block(Mesh& mesh, welkin_vec3 low, welkin_vec3 high, int material) {
  const auto at = [&](int i) {
    return welkin_v3(i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z);
  };
  for (const auto& [a, b, c, d] :
       {std::array{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}})
    add_quad(mesh, at(a), at(b), at(c), at(d), material);
}

// Floor slabs and piers around a core of glass, centred on the origin.
Mesh building(int bays_x, int bays_y, int floors, int wall, int glass) {
  constexpr float kBay = 3, kFloor = 3.3F, kPier = 0.45F;
  const float x = kBay * static_cast<float>(bays_x) / 2, y = kBay * static_cast<float>(bays_y) / 2,
              top = kFloor * static_cast<float>(floors);
  Mesh mesh;
  add_block(mesh, {-x, -y, 0}, {x, y, top}, glass);
  for (int floor = 0; floor <= floors; ++floor) {
    const float z = kFloor * static_cast<float>(floor), out = floor == floors ? 0.8F : 0.35F;
    add_block(mesh, {-x - out, -y - out, std::max(z - 0.5F, 0.0F)}, {x + out, y + out, z + 0.5F}, wall);
  }
  for (int i = 0; i <= bays_x; ++i) {
    for (int j = 0; j <= bays_y; j += i % bays_x == 0 ? 1 : bays_y) {
      const welkin_vec3 foot{kBay * static_cast<float>(i) - x, kBay * static_cast<float>(j) - y, 0};
      add_block(mesh, foot - welkin_v3(kPier, kPier, 0), foot + welkin_v3(kPier, kPier, top), wall);
    }
  }
  return mesh;
}

// A rough mound of radius and height 1.
Mesh hill() {
  constexpr int kRings = 12, kSpokes = 48;
  const auto at = [](int ring, int spoke) {
    const float r = static_cast<float>(ring) / kRings, turns = static_cast<float>(spoke % kSpokes) / kSpokes;
    const welkin_vec3 p = welkin_on_ring({0, r}, turns);
    const float ridges = 1 + 0.25F * std::sin(7 * p.x + 3 * p.y) + 0.15F * std::sin(11 * p.y - 5 * p.x + 1) +
                         0.07F * std::sin(23 * p.x + 17 * p.y);
    return welkin_v3(p.x, p.y, (1 - r * r) * (1 - r) * ridges - 0.01F);
  };
  Mesh mesh;
  for (int ring = 0; ring < kRings; ++ring) {
    for (int spoke = 0; spoke < kSpokes; ++spoke)
      add_quad(mesh, at(ring, spoke), at(ring + 1, spoke), at(ring + 1, spoke + 1), at(ring, spoke + 1));
  }
  return mesh;
}

void add_balls(Scene& scene) {
  Mesh slab;
  add_block(slab, {-6.5F, -3.2F, 0}, {6.5F, 3.2F, 0.15F},
            scene.add_material(TRACER_DIFFUSE, {0.42F, 0.41F, 0.39F}));
  scene.add_instance(scene.add_mesh(slab), -1, placed({}));
  float x = -3.9F;
  for (const int material : {scene.add_material(TRACER_DIFFUSE, {0.18F, 0.18F, 0.18F}),
                             scene.add_material(TRACER_DIFFUSE, {0.85F, 0.85F, 0.85F}),
                             scene.add_material(TRACER_MIRROR, {0.9F, 0.9F, 0.9F}),
                             scene.add_material(TRACER_METAL, {0.95F, 0.7F, 0.4F}, 0.2F)}) {
    scene.add_instance({}, material, placed({x, 0, 1.15F}));
    x += 2.6F;
  }
  const welkin_vec3 small{0.3F, 0.3F, 0.3F};
  scene.add_instance({}, scene.add_material(TRACER_DIFFUSE, {0.7F, 0.07F, 0.04F}),
                     placed({4.9F, -2.5F, 0.45F}, small), placed({5.3F, -2.5F, 0.45F}, small));
}

}  // namespace

Scene built_in_scene() {
  Scene scene;
  scene.name = "built-in";
  scene.radius = 60;
  scene.camera = {{0.4F, 0, 3.3F}, 14, 338, 3, 45};
  add_balls(scene);

  const int glass = scene.add_material(TRACER_MIRROR, {0.1F, 0.12F, 0.14F}),
            plaster = scene.add_material(TRACER_DIFFUSE, {0.75F, 0.73F, 0.68F});
  const int brick = scene.add_material(TRACER_DIFFUSE, {0.45F, 0.2F, 0.12F}),
            stone = scene.add_material(TRACER_DIFFUSE, {0.55F, 0.5F, 0.42F});
  const Shape tower = scene.add_mesh(building(4, 4, 8, plaster, glass)),
              terrace = scene.add_mesh(building(6, 3, 3, brick, glass)),
              pavilion = scene.add_mesh(building(3, 3, 2, stone, glass));
  scene.add_instance(tower, -1, placed({-58, 56, 0}, {1, 1, 1}, -12));
  scene.add_instance(terrace, -1, placed({-24, 52, 0}, {1, 1, 1}, -5));
  scene.add_instance(pavilion, -1, placed({4, 34, 0}, {1, 1, 1}, -20));

  const Shape mound = scene.add_mesh(hill());
  const int forest = scene.add_material(TRACER_DIFFUSE, {0.07F, 0.1F, 0.05F});
  for (int i = 0; i < 20; ++i) {
    tracer_random random = tracer_random_for(i, 0);
    const auto [remote, tall] = tracer_next_pair(&random);
    const float distance = 4000 * std::pow(6.0F, remote), radius = 0.35F * distance;
    scene.add_instance(
        mound, forest,
        placed(welkin_on_ring({0, distance}, 0.79F + 0.022F * static_cast<float>(i)),
               {radius, radius, distance * (0.015F + 0.03F * remote + 0.015F * tall)}, 360 * tall));
  }
  scene.finish();
  return scene;
}

}  // namespace welkin::tracer
