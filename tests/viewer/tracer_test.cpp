#include "tracer/tracer.hpp"

#include "support/checks.hpp"
#include "tracer/kernels/path.h"

using namespace welkin;
using namespace welkin::test;
using namespace welkin::tracer;

namespace {

welkin_vec3 somewhere(Random& random, float reach) {
  return welkin_load3(random.direction().data()) * (reach * random.unit());
}

std::vector<float> render_frame(const Scene& scene, const Light& light, const TracerFrame& frame, int samples,
                                const Device& device = nullptr, double pace = 1) {
  const auto tracer = make_tracer(device);
  tracer->set(std::make_shared<Scene>(scene), light, frame);
  Progression progression;
  for (progression.restart(frame.view.height, samples); !progression.done();)
    progression.advance(*tracer, pace);
  return tracer->radiance(0, static_cast<size_t>(frame.view.width) * static_cast<size_t>(frame.view.height));
}

std::vector<float> render(const Scene& scene, const Light& light, const Shot& shot, int samples,
                          const Device& device = nullptr, double pace = 1) {
  return render_frame(scene, light, frame_of(scene, light, shot), samples, device, pace);
}

double mean(const std::vector<float>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

Light furnace(const std::string& ground = "1") {
  return map_sky(16, 8, std::vector<float>(384, 1), "ground_albedo=" + ground);
}

Scene ball(int kind, float colour, float roughness = 1, float travel = 0) {
  Scene scene;
  scene.add_instance({}, scene.add_material(kind, {colour, colour, colour}, roughness),
                     placed({-travel, 0, 1}), placed({travel, 0, 1}));
  scene.finish();
  return scene;
}

// The nearest of all the instances' shapes.
float by_brute_force(const Scene& scene, tracer_ray ray, float time) {
  float nearest = TRACER_FAR, u = 0, v = 0;
  for (const TracerInstance& instance : scene.instances) {
    const tracer_ray inside = tracer_transformed(tracer_object_from_world(&instance, time), ray);
    if (instance.link == TRACER_SPHERE) nearest = std::min(nearest, tracer_sphere_distance(inside));
    for (size_t i = 0; i < scene.triangles.size() && instance.link != TRACER_SPHERE; ++i)
      nearest = std::min(nearest, tracer_triangle_distance(&scene.triangles[i], inside, &u, &v));
  }
  return nearest;
}

}  // namespace

TEST_SUITE("tracer") {
  TEST_CASE("the trees find what brute force finds") {
    Random random;
    for (const int count : {1, 5, 60, 700}) {
      Scene scene;
      std::vector<TracerTriangle> mesh;
      for (int i = 0; i < count; ++i) {
        // Among them, copies of one triangle, and sizes that halve again and again.
        const welkin_vec3 at =
            i % 3 == 1 ? welkin_v3(std::exp2(-0.2F * static_cast<float>(i)), 0, 0) : somewhere(random, 2);
        mesh.push_back(i % 7 == 6 ? mesh[0]
                                  : triangle_of(at, at + somewhere(random, 1), at + somewhere(random, 1)));
      }
      const Shape shape = scene.add_mesh(mesh);
      for (int i = 0; i < (count == 5 ? 1 : 12); ++i) {
        const welkin_vec3 at = somewhere(random, 4), scale = somewhere(random, 0.5F) + welkin_v3(1, 1, 1);
        scene.add_instance(i % 4 == 3 ? Shape() : shape, 0, placed(at, scale, 30),
                           i % 2 ? placed(at + somewhere(random, 2), scale, 70) : placed(at, scale, 30));
      }
      scene.finish();
      TracerFrame frame{};
      frame.reach = TRACER_FAR;
      frame.root = scene.root;
      const tracer_world world{nullptr,
                               nullptr,
                               &frame,
                               scene.nodes.data(),
                               scene.triangles.data(),
                               nullptr,
                               scene.instances.data(),
                               nullptr};
      int hits = 0;
      for (int i = 0; i < 3000; ++i) {
        const tracer_ray ray{somewhere(random, 5),
                             i % 10 == 0 ? welkin_v3(0, 1, 0) : welkin_unit(somewhere(random, 1))};
        const float time = random.unit(), expected = by_brute_force(scene, ray, time);
        REQUIRE(tracer_trace(&world, ray, time, false).distance == within(1e-5, expected));
        REQUIRE((tracer_trace(&world, ray, time, true).instance == TRACER_NOTHING) ==
                (expected == TRACER_FAR));
        hits += expected < TRACER_FAR;
      }
      CHECK(hits > 5);
    }
  }

  TEST_CASE("in a white furnace white things vanish") {
    Scene scene = built_in_scene();
    for (TracerMaterial& material : scene.materials)
      material = {{1, 1, 1}, 1, material.kind == TRACER_MIRROR ? TRACER_MIRROR : TRACER_DIFFUSE};
    TracerFrame frame = frame_of(scene, furnace(), {scene.camera, 48, 27});
    frame.bounces = 100;
    const std::vector<float> image = render_frame(scene, furnace(), frame, 128);
    CHECK(mean(image) == within(0.002, 1));
    CHECK(std::ranges::min(image) > 0.8);
    CHECK(std::ranges::max(image) < 1.2);
  }

  TEST_CASE("a ball gives back its colour, and rough metal no more than it gets") {
    const Shot close{{{0, 0, 1}, 5, 0, 0, 12}, 16, 16, false};
    CHECK(mean(render(ball(TRACER_DIFFUSE, 0.18F), furnace(), close, 64)) == within(0.005, 0.18));
    CHECK(mean(render(ball(TRACER_MIRROR, 0.7F), furnace(), close, 4)) == within(1e-4, 0.7));
    CHECK(mean(render(ball(TRACER_METAL, 1, 0.02F), furnace(), close, 64)) == within(0.005, 1));
    // With alpha 1, GGX's albedo at normal incidence is 1 - ln 2.
    CHECK(mean(render(ball(TRACER_METAL, 1, 1), furnace(), {{{0, 0, 1}, 5, 0, 0, 1}, 16, 16, false}, 256)) ==
          within(0.01, 1 - std::log(2)));
  }

  TEST_CASE("a moving ball covers a pixel for its share of the time") {
    CHECK(mean(render(ball(TRACER_DIFFUSE, 0, 1, 4), furnace(), {{{0, 0, 1}, 50, 0, 0, 0.01F}, 4, 4, false},
                      256)) == within(0.01, 0.75));
  }

  TEST_CASE("the ground is lit as the sky says, and the air lies in front of it") {
    Scene empty;
    empty.radius = 100;
    const Light light = sky_of("turbidity=8 ground_albedo=0.5");
    const double ground = 0.5 * light.figure("global_horizontal_lux").value() / kPi;
    for (const float metres : {1.0F, 5000.0F}) {
      const std::vector<float> rgb = render(empty, light, {{{}, metres, 0, -2, 0.001F}, 1, 1}, 4096);
      const Aerial air = light.aerial(towards(-2, 0), metres);
      CHECK(luminance({rgb[0], rgb[1], rgb[2]}) ==
            within(0.01, ground * luminance(air.transmittance) + luminance(air.inscatter)));
    }
  }

  TEST_CASE("pacing does not change the picture, and OpenCL draws the same") {
    const Scene scene = built_in_scene();
    const Shot shot{scene.camera, 61, 35};
    const Light light = sky_of("sun_elevation=12");
    const std::vector<float> native = render(scene, light, shot, 9),
                             device = render(scene, light, shot, 9, open_device(0));
    CHECK(render(scene, light, shot, 9, nullptr, 1e-4) == native);
    std::vector<double> errors;
    for (size_t i = 0; i < native.size(); ++i) errors.push_back(std::abs(device[i] / native[i] - 1));
    CHECK(quantile(errors, 0.9) < 2e-3);
    CHECK(mean(device) == within(2e-3, mean(native)));
  }

  TEST_CASE("OpenCL lights a scene with every disc") {
    const Scene scene = built_in_scene();
    const Shot shot{scene.camera, 31, 17};
    const Light light = sky_with_three_discs();
    CHECK(mean(render(scene, light, shot, 9, open_device(0))) ==
          within(0.01, mean(render(scene, light, shot, 9))));
  }

  TEST_CASE("colour temperatures") {
    const auto kelvin = [](float x, float y) {
      return welkin_colour_temperature(Vec3{x, y, 1 - x - y}.data());
    };
    CHECK(kelvin(0.3127F, 0.3290F) == within(2e-3, 6504));
    CHECK(kelvin(0.44757F, 0.40745F) == within(2e-3, 2856));
    CHECK(kelvin(0.3F, 0.6F) == 0);
  }
}
