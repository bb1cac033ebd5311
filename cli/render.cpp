
#include <format>

#include "sequence.hpp"
#include "text/text.hpp"
#include "tracer/flags.hpp"
#include "welkin/files.h"

namespace welkin::cli {
namespace {

// From the model's own axes.
welkin_vec3 point_of(const CommandLine& line, const std::string& flag, const tracer::Scene& scene,
                     welkin_vec3 otherwise) {
  if (!line.has(flag)) return otherwise;
  const std::string typed = line.text(flag);
  std::vector<double> p;
  for (const std::string_view field : text::split(typed, ',')) p.push_back(text::number(field).value_or(NAN));
  const welkin_vec3 point = p.size() == 3 ? scene.file_axes.point({p[0], p[1], p[2]}) : welkin_v3(NAN, 0, 0);
  if (!(std::abs(point.x) + std::abs(point.y) + std::abs(point.z) < 1e9F))
    throw Error(std::format("{} must be x,y,z, not {}", flag, text::shown(typed)));
  return point;
}

tracer::Shot shot_of(const CommandLine& line, const tracer::Scene& scene) {
  constexpr int kLargest = 8192;
  tracer::Shot shot{scene.camera, line.whole_number("--width", 1280, 1, kLargest)};
  shot.height = line.whole_number("--height", (shot.width * 9 + 15) / 16, 1, kLargest);
  shot.ground = !line.has("--no-ground");
  shot.metres_per_unit = tracer::kUnitMetres[line.choice("--unit", tracer::kUnitNames)];

  tracer::Camera& camera = shot.camera;
  const welkin_vec3 eye = point_of(line, "--camera", scene, camera.eye());
  camera.target = point_of(line, "--target", scene, camera.target);
  const welkin_vec3 forward = camera.target - eye;
  if (!welkin_is_direction(forward)) throw Error("--camera and --target must be different points");
  camera.distance = std::hypot(forward.x, forward.y, forward.z);
  camera.azimuth = 360 * welkin_atan2_turns(forward.x, forward.y);
  camera.elevation = 360 * welkin_atan2_turns(forward.z, welkin_off_axis(forward));
  if (line.has("--fov")) {
    camera.field_of_view = static_cast<float>(text::number(line.text("--fov")).value_or(0));
    if (camera.field_of_view <= 0 || camera.field_of_view >= 180)
      throw Error(
          std::format("--fov must be between 0 and 180 degrees, not {}", text::shown(line.text("--fov"))));
  }
  return shot;
}

Recipe recipe_of(const CommandLine& line, const tracer::Scene& scene, const tracer::Shot& shot, int samples) {
  const auto numbers = [](std::initializer_list<float> values) { return text::joined(values, ","); };
  const auto point = [&](welkin_vec3 p) { return numbers({p.x, p.y, p.z}); };
  return {{"command", "render"},
          {"scene", fingerprint(scene.files)},
          {"up", tracer::y_is_up(line) ? "" : "z"},
          {"unit", numbers({shot.metres_per_unit})},
          {"no-ground", shot.ground ? "" : "yes"},
          {"width", std::to_string(shot.width)},
          {"height", std::to_string(shot.height)},
          {"camera", line.has("--camera") ? point(point_of(line, "--camera", scene, {})) : ""},
          {"target", line.has("--target") ? point(shot.camera.target) : ""},
          {"fov", numbers({shot.camera.field_of_view})},
          {"samples", std::to_string(samples)}};
}

void run(const CommandLine& typed) {
  CommandLine line = typed;
  check_output(line);
  const auto scene = std::make_shared<const tracer::Scene>(tracer::scene_of(line));
  tracer::add_inputs(line.params, *scene);
  const tracer::Shot shot = shot_of(line, *scene);
  const size_t pixels = static_cast<size_t>(shot.width) * static_cast<size_t>(shot.height);

  // A GPU takes about as long to open as a few cores take for this many paths.
  const Device device = line.device(
      line.has("--until") || pixels * static_cast<size_t>(tracer::samples_of(line, nullptr)) > 20'000'000);
  const int samples = tracer::samples_of(line, device);
  const auto tracer = tracer::make_tracer(device);
  for_each_frame(line, device.get(), "rendering", recipe_of(line, *scene, shot, samples),
                 [&](const Light& light, const std::string& path, Progress& progress) {
                   check(welkin_check_not_input(line.params.handle(), path.c_str()));
                   check(welkin_check_image_path(path.c_str(), line.has("--absolute")));
                   tracer->set(scene, light, tracer::frame_of(*scene, light, shot));
                   tracer::Progression progression;
                   for (progression.restart(shot.height, samples); !progression.done();
                        progression.advance(*tracer, 0.2)) {
                     if (Progress::report(&progress, progression.fraction()))
                       throw Error("cancelled", WELKIN_CANCELLED);
                   }
                   check(welkin_write_picture(light.handle(), path.c_str(), shot.width, shot.height,
                                              tracer->radiance(0, pixels).data(), line.has("--absolute")));
                 });
}

}  // namespace

Command render_command() {
  return {{"render", "Path-trace a scene under a sky",
           with_sequence_flags(tracer::with_scene_flags(
               {{"-o,--output", "FILE", "An .exr, .hdr or .png image"},
                {"--width", "N", "[1280]"},
                {"--height", "N", "[9/16 of the width]"},
                {"--camera", "X,Y,Z", "In the model's coordinates"},
                {"--target", "X,Y,Z", "What the camera looks at"},
                {"--fov", "DEGREES", "The vertical field of view [45]"},
                {"--absolute", "", "Write cd/m2, not pixels at the sky's exposure"}}))},
          run};
}

}  // namespace welkin::cli
