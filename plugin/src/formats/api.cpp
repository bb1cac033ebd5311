#include <format>

#include "api/guard.hpp"
#include "cpu/device.hpp"
#include "formats/bake.hpp"
#include "formats/baked_sky.hpp"
#include "formats/map_file.hpp"
#include "formats/safeguards.hpp"
#include "formats/stamp.hpp"
#include "image/view.hpp"
#include "kernels/image/display.h"
#include "system/read_file.hpp"
#include "text/text.hpp"
#include "welkin/files.h"

using namespace welkin;
using namespace welkin::core;

namespace {

std::string extension_of(const std::string& path) {
  return text::lower(std::filesystem::path(path).extension().string());
}

// Throws unless the file's format can hold what is asked for.
Target target_for(const std::string& path, bool half_floats, bool absolute) {
  const std::string extension = extension_of(path);
  if (!text::has_word(".exr .hdr .png", extension))
    throw file_error("write", path, "its name must end in .exr, .hdr or .png");
  if (half_floats && extension != ".exr") throw Error("`half` is for .exr files");
  if (absolute && extension == ".png")
    throw Error("`absolute` is for .exr and .hdr files; a .png is always exposed");
  return extension == ".png" ? Target::kScreen : Target::kFile;
}

SkyView view_for(const welkin_sky& sky, const welkin_bake_options& options, const std::string& path) {
  check_not_input(sky.params, path);
  return resolve_view(sky, options.view, target_for(path, options.half != 0, options.view.absolute != 0));
}

// Why each key that was idle in a hand-written preset still is, with all that has been set since.
std::vector<std::string> take_idle_keys(welkin_params& params) {
  std::vector<std::string> reasons;
  for (const Parameter key : std::exchange(params.idle_keys, {})) {
    if (params.is_set(key) && welkin_params_check_used(&params, key->name) != WELKIN_OK)
      reasons.push_back(std::format("the preset's {}", welkin_last_error()));
  }
  return reasons;
}

void write_image(const std::string& path, const ImageSource& image, bool half_floats) {
  AtomicFile file(path);
  const std::string extension = extension_of(path);
  if (extension == ".exr") write_exr(file, image, half_floats);
  if (extension == ".hdr") write_hdr(file, image);
  if (extension == ".png") write_png(file, image);
  if (!image.stamp.empty()) complete_stamp(file);
  file.commit();
}

}  // namespace

welkin_status welkin_map_load(const char* path, welkin_map** map) {
  return guarded([&] {
    required(map, "map");
    *map = new welkin_map{read_map(required(path, "path")).map};
  });
}

const float* welkin_params_texels(const welkin_params* params, int* width, int* height) {
  if (!params || !params->map) return nullptr;
  if (width) *width = params->map->width;
  if (height) *height = params->map->height;
  return params->map->rgb.data();
}

welkin_status welkin_params_read_files(welkin_params* params, const char** warning) {
  return guarded([&] {
    const char* of_weather = nullptr;
    check(welkin_params_read_weather(params, &of_weather));
    std::vector<std::string> told{of_weather};
    if (params->uses(param::map) && params->is_set(param::map) && !params->map) {
      const MapFile file = read_map((*params)[param::map]);
      params->map = file.map;
      told.push_back(file.warning);
    } else if (params->uses(param::map) && params->map) {
      told.push_back(warning_of_map_in_memory(*params->map));
    }
    if (const std::string why = std::exchange(params->why_a_map, ""); params->uses(param::map))
      told.push_back(why);
    told.append_range(take_idle_keys(*params));
    std::erase(told, "");
    if (warning) *warning = lend(text::joined(told, "; "));
  });
}

welkin_status welkin_params_open(welkin_params* params, const char* name) {
  return guarded([&] {
    const MapFormat format = map_format(required(name, "name"));
    if (format == MapFormat::kNone) return check(welkin_params_load(params, name));
    welkin_params opened;
    opened.set_all({{param::map->name, name}});
    if (const auto baked = format == MapFormat::kExr ? baked_sky(name) : std::nullopt) {
      if (baked->edited) {
        // Automatic exposure would undo the grade.
        for (const Parameter kept : std::initializer_list<Parameter>{param::exposure, param::color_space})
          opened.set_typed(kept, baked->params.text(kept));
        opened.why_a_map =
            std::format("{} opens as a map, since its pixels are not those of the sky that it was baked from",
                        text::shown(name));
      } else {
        opened = baked->params;
      }
    }
    opened.add_input(name);
    required(params, "params")->take_values(opened);
  });
}

welkin_status welkin_params_save(const welkin_params* params, const char* path) {
  return guarded([&] {
    const char* json = nullptr;
    check(welkin_params_to_json(
        params, std::filesystem::absolute(required(path, "path")).parent_path().c_str(), &json));
    const std::string preset = json;
    check_preset_destination(*params, path);
    AtomicFile file(path);
    file.stream() << preset;
    file.commit();
  });
}

welkin_status welkin_bake(const welkin_sky* sky, welkin_device* device, const welkin_bake_options* options,
                          const char* path) {
  return guarded([&] {
    const SkyView view =
        view_for(*required(sky, "sky"), *required(options, "options"), required(path, "path"));
    write_image(path, source_of(*sky, device_or_cpu(device), view, *options, path), options->half != 0);
  });
}

welkin_status welkin_check_image_path(const char* path, int absolute) {
  return guarded([&] {
    target_for(required(path, "path"), false, absolute != 0);
    const AtomicFile trial(path);
  });
}

welkin_status welkin_write_picture(const welkin_sky* sky, const char* path, int width, int height,
                                   const float* rgb, int absolute) {
  return guarded([&] {
    const welkin_bake_options options{
        {WELKIN_PERSPECTIVE, width, height, WELKIN_SKY, absolute, 0, 0, 90, 0}, 0, nullptr, nullptr};
    const SkyView view = view_for(*required(sky, "sky"), options, required(path, "path"));
    ImageSource image = source_of(*sky, device_or_cpu(nullptr), view, options, path);
    image.each_strip = [&, in = required(rgb, "rgb")](const std::function<void(Rows, float*)>& take) mutable {
      constexpr int kRows = 64;
      std::vector<float> strip(size_t{4} * kRows * static_cast<size_t>(width), 1);
      for (int top = 0; top < height; top += kRows) {
        const Rows rows{top, std::min(top + kRows, height)};
        for (size_t i = 0; i < static_cast<size_t>(width) * static_cast<size_t>(rows.end - top); ++i, in += 3)
          store(widened(welkin_exposed(&view, welkin_load3(in))), &strip[4 * i]);
        take(rows, strip.data());
      }
    };
    write_image(path, image, false);
  });
}

welkin_status welkin_write_png(const char* path, int width, int height, const uint32_t* rgba) {
  return guarded([&] {
    if (width < 1 || height < 1) throw Error("the image has no pixels");
    if (extension_of(required(path, "path")) != ".png")
      throw file_error("write", path, "its name must end in .png");
    AtomicFile file(path);
    write_png(file, width, height, required(rgba, "rgba"));
    file.commit();
  });
}
