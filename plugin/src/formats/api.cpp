#include "api/guard.hpp"
#include "cpu/device.hpp"
#include "cpu/threads.hpp"
#include "formats/images.hpp"
#include "image/map_rows.hpp"
#include "image/view.hpp"
#include "parameters/read_file.hpp"
#include "welkin/files.h"

using namespace welkin;
using namespace welkin::core;

namespace {

std::string extension_of(const std::string& path) {
  return text::lower(std::filesystem::path(path).extension().string());
}

std::shared_ptr<const Map> read_map(const std::string& path) {
  const std::string extension = extension_of(path);
  if (extension != ".exr" && extension != ".hdr" && extension != ".pic")
    throw file_error("read", path, "a map must be an .exr or .hdr file");
  const Picture picture = extension == ".exr" ? read_exr(path) : read_hdr(path);
  return make_map(picture.width, picture.height, picture.rgb.data());
}

ImageSource source_of(const welkin_sky& sky, welkin_device& device, const welkin_bake_options& options,
                      Target target) {
  const SkyView view = resolve_view(sky, options.view, target);
  const auto each_strip = [&sky, &device, &options, view](const std::function<void(Rows, float*)>& take) {
    // EXR compresses 16 rows on each thread; two such blocks a thread keep them all busy.
    const int step = 16 * std::clamp(2 * thread_count(), 1, std::max((1 << 17) / view.width, 2));
    RawFloats strip(4 * static_cast<size_t>(view.width) * static_cast<size_t>(step));
    for (int top = 0; top < view.height; top += step) {
      if (options.progress && options.progress(options.user, 1.0 * top / view.height) != 0)
        throw Error("cancelled", WELKIN_CANCELLED);
      const Rows rows{top, std::min(top + step, view.height)};
      draw_map_rows(sky, device, view, rows, strip.data());
      take(rows, strip.data());
    }
  };
  return {view.width, view.height, colour_space_named(sky.params.text("color_space")),
          options.view.absolute ? 1 : sky.luminance_per_unit, each_strip};
}

}  // namespace

welkin_status welkin_map_load(const char* path, welkin_map** map) {
  return guarded([&] {
    required(map, "map");
    *map = new welkin_map{read_map(required(path, "path"))};
  });
}

welkin_status welkin_params_read_files(welkin_params* params, const char** warning) {
  return guarded([&] {
    const char* of_weather = nullptr;
    check(welkin_params_read_weather(params, &of_weather));
    std::string told = of_weather;
    if (params->uses("map") && params->is_set("map") && !params->map) {
      params->map = read_map(params->text("map"));
      if (const size_t count = params->map->repaired) {
        told = fmt::format("{} has {} texel{} with NaN, infinite or negative values, which were set to 0",
                           text::shown(params->text("map")), count, count == 1 ? "" : "s");
      }
    }
    if (warning) *warning = lend(told);
  });
}

welkin_status welkin_params_save(const welkin_params* params, const char* path) {
  return guarded([&] {
    const char* json = nullptr;
    check(welkin_params_to_json(
        params, std::filesystem::absolute(required(path, "path")).parent_path().c_str(), &json));
    AtomicFile file(path);
    file.stream() << json;
    file.commit();
  });
}

welkin_status welkin_bake(const welkin_sky* sky, welkin_device* device, const welkin_bake_options* options,
                          const char* path) {
  return guarded([&] {
    const std::string extension = extension_of(required(path, "path"));
    if (!text::has_word(".exr .hdr .png", extension))
      throw file_error("write", path, "its name must end in .exr, .hdr or .png");
    if (required(options, "options")->half && extension != ".exr") throw Error("--half is for .exr files");
    if (options->view.absolute && extension == ".png")
      throw Error("--absolute is for .exr and .hdr files; a .png is always exposed");
    const ImageSource image = source_of(*required(sky, "sky"), device_or_cpu(device), *options,
                                        extension == ".png" ? Target::kScreen : Target::kFile);
    AtomicFile file(path);
    if (extension == ".exr") write_exr(file, image, options->half != 0);
    if (extension == ".hdr") write_hdr(file, image);
    if (extension == ".png") write_png(file, image);
    file.commit();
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
