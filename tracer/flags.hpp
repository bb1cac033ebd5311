// The scene's flags, which `welkin render` and the viewer share.
#pragma once

#include <welkin/files.h>

#include "command_line/command_line.hpp"

#include "tracer.hpp"

namespace welkin::tracer {

inline std::vector<Flag> with_scene_flags(std::vector<Flag> flags) {
  flags.insert(flags.end(),
               {{"--scene", "FILE.obj", "[the built-in scene]"},
                {"--up", "y|z", "The model's vertical; with y, north is -Z [y]"},
                {"--unit", "m|cm|mm|ft|in", "The model's unit of length, for the air in front of it [m]"},
                {"--no-ground", "", "Leave out the ground under the scene"},
                {"--samples", "N", "For each pixel [64 on the CPU; 1024 on a GPU]"}});
  return flags;
}

inline const std::vector<std::string> kUnitNames{"m", "cm", "mm", "ft", "in"};
inline constexpr std::array kUnitMetres{1.0F, 0.01F, 0.001F, 0.3048F, 0.0254F};

inline bool y_is_up(const CommandLine& line) { return line.choice("--up", {"y", "z"}) == 0; }

inline Scene scene_of(const CommandLine& line) {
  if (line.has("--scene")) {
    Scene scene = load_obj(line.text("--scene"), y_is_up(line));
    if (!scene.warning.empty()) warn(scene.warning);
    return scene;
  }
  if (line.has("--up") || line.has("--unit")) throw Error("--up and --unit are not used without --scene");
  return built_in_scene();
}

// So that no output replaces the model's files.
inline void add_inputs(Params& params, const Scene& scene) {
  for (const std::string& file : scene.files) check(welkin_params_add_input(params.handle(), file.c_str()));
}

inline int samples_of(const CommandLine& line, const Device& device) {
  cl_device_id id = nullptr;
  cl_device_type type = 0;
  if (device)
    clGetCommandQueueInfo(welkin_cl_queue(device.get()), CL_QUEUE_DEVICE, sizeof(cl_device_id), &id, nullptr);
  if (id) clGetDeviceInfo(id, CL_DEVICE_TYPE, sizeof type, &type, nullptr);
  return line.whole_number("--samples", (type & CL_DEVICE_TYPE_GPU) ? 1024 : 64, 1, 1 << 20);
}

}  // namespace welkin::tracer
