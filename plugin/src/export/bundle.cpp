// Writes a host's bundle.
#include <format>

#include "api/guard.hpp"
#include "cpu/device.hpp"
#include "export/hosts.hpp"
#include "export/ownership.hpp"
#include "formats/bake.hpp"
#include "formats/safeguards.hpp"
#include "image/view.hpp"
#include "numerics/angles.hpp"
#include "system/read_file.hpp"
#include "text/text.hpp"

using namespace welkin;
using namespace welkin::core;
namespace fs = std::filesystem;

namespace {

const Host& host_for(const welkin_export_options& options, const welkin_sky& sky) {
  std::vector<std::string_view> names;
  for (const Host& host : hosts()) names.emplace_back(host.name);
  const auto found = std::ranges::find(names, required(options.host, "host"));
  if (found == names.end())
    throw Error(std::format("the host must be one of {}, not {}", text::joined(names, ", "),
                            text::shown(options.host)));
  const Host& host = hosts()[static_cast<size_t>(found - names.begin())];
  if (options.y_up && !host.turns) throw Error(std::format("{} always has Z up", host.name));
  if (const std::string space = sky.params[param::color_space]; !text::has_word(host.colour_spaces, space))
    throw Error(std::format("{} has no {} colour space; give `color_space` {}", host.name, space,
                            text::joined(text::split(host.colour_spaces, ' '), " or ")));
  return host;
}

int default_width(const welkin_sky& sky, const Host& host) {
  const int latlong =
      sky.built->map ? std::clamp(sky.data.light.environment.width, 64, WELKIN_MAX_IMAGE_WIDTH) : 2048;
  return host.projection == WELKIN_LATLONG ? latlong : latlong / 2;
}

Rig rig_of(const welkin_sky& sky, const welkin_view& view, bool y_up) {
  welkin_sun sun{};
  check(welkin_view_sun(&sky, &view, &sun));
  const auto [east, north, up] = times(sky.params.frame(), widened(welkin_load3(sun.direction)));
  return {y_up,
          sky.params[param::color_space],
          std::ranges::max(sun.irradiance) > 0,
          y_up ? Vector3{east, up, -north} : Vector3{east, north, up},
          widened(welkin_load3(sun.irradiance)),
          sun.angular_diameter,
          sky.built->map ? std::nullopt : std::optional(degrees(sky.data.horizon)),
          welkin_luminance(narrowed(sky.built->skylight.irradiance)) /
              (view.absolute ? 1 : sky.luminance_per_unit)};
}

void write_for_radiance(AtomicFile& file, const ImageSource& image) {
  ImageSource converted = image;
  converted.luminance_per_unit = 179;
  converted.space = {{0.64, 0.33}, {0.29, 0.6}, {0.15, 0.06}, {0.3333, 0.3333}};
  converted.each_strip = [&](const std::function<void(Rows, float*)>& take) {
    image.each_strip([&](Rows rows, float* rgba) {
      for (float* pixel = rgba; pixel != rgba + std::ptrdiff_t{4} * image.width * (rows.end - rows.first);
           pixel += 4)
        store(widened(radiance_units(welkin_load3(pixel))), pixel);
      take(rows, rgba);
    });
  };
  write_hdr(file, converted);
}

// No file is replaced until all have been written.
void write_bundle(const Host& host, const ImageSource& image, const Rig& rig, const fs::path& directory) {
  std::vector<TextFile> scene = host.scene(rig);
  const std::vector<fs::path> to_keep = check_replaceable(host, scene, directory);
  std::vector<std::unique_ptr<AtomicFile>> files;
  const auto add = [&](const char* name) -> AtomicFile& {
    return *files.emplace_back(std::make_unique<AtomicFile>((directory / name).string()));
  };
  std::string_view(host.image).ends_with(".hdr") ? write_for_radiance(add(host.image), image)
                                                 : write_exr(add(host.image), image, false);
  files.front()->stream().flush();
  seal(scene, host, files.front()->temporary());
  for (const TextFile& file : scene) add(file.name).stream() << file.text << std::flush;
  for (const auto& file : files) file->check();
  keep_copies(to_keep);
  for (const auto& file : files) file->commit();
}

}  // namespace

const char* welkin_export_host(size_t index) {
  return index < hosts().size() ? hosts()[index].name : nullptr;
}

welkin_status welkin_export(const welkin_sky* sky, welkin_device* device,
                            const welkin_export_options* options, const char* directory) {
  return guarded([&] {
    const Host& host = host_for(*required(options, "options"), *required(sky, "sky"));
    const fs::path image_path = fs::path(required(directory, "directory")) / host.image;
    std::error_code error;
    // As it will be found once the directory is made. No text that an export may replace can be an input.
    check_not_input(sky->params, fs::weakly_canonical(image_path, error).string());

    welkin_sky for_host = *sky;
    if (host.always_rec709) for_host.params.reset(param::color_space);
    // Radiance simulates, so its values are always physical.
    const bool absolute = options->absolute || std::string_view(host.name) == "radiance";
    const welkin_bake_options bake{
        {host.projection, options->width ? options->width : default_width(*sky, host), 0, WELKIN_SKY,
         absolute, 0, 0, 0, 0},
        0,
        options->progress,
        options->user};
    SkyView view = resolve_view(for_host, bake.view, Target::kFile);
    store(times(transposed(sky->params.frame()), host.compass_from_image), view.world_from_view);

    const bool made = fs::create_directories(directory, error);
    if (error) throw file_error("make the directory", directory, error.message());
    try {
      ImageSource image = source_of(for_host, device_or_cpu(device), view, bake, image_path);
      image.compass_from_image = host.compass_from_image;
      write_bundle(host, image, rig_of(for_host, bake.view, options->y_up != 0), directory);
    } catch (...) {
      if (made) fs::remove(directory, error);
      throw;
    }
  });
}
