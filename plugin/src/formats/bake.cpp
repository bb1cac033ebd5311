#include "formats/bake.hpp"

#include "formats/stamp.hpp"
#include "image/map_rows.hpp"
#include "models/resolved.hpp"
#include "system/threads.hpp"
#include "welkin/error.hpp"

namespace welkin::core {
namespace {

// Empty for a sky that no preset can give back: a map from memory, or one whose path is not UTF-8.
std::string preset_of(const welkin_sky& sky, const std::filesystem::path& image) {
  if (sky.params.uses(param::map) && !sky.params.is_set(param::map)) return "";
  const welkin_params params = self_contained_params(sky);
  const char* json = nullptr;
  return welkin_params_to_json(&params, std::filesystem::absolute(image).parent_path().c_str(), &json) ==
                 WELKIN_OK
             ? json
             : "";
}

}  // namespace

ImageSource source_of(const welkin_sky& sky, welkin_device& device, const SkyView& view,
                      const welkin_bake_options& options, const std::filesystem::path& path) {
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
  return {view.width,
          view.height,
          colour_space_named(sky.params[param::color_space]),
          options.view.absolute ? 1 : sky.luminance_per_unit,
          preset_of(sky, path),
          each_strip,
          blank_stamp(sky.params.stamp),
          view.projection,
          view.projection == WELKIN_CUBE ? sky.params.frame() : kIdentity};
}

}  // namespace welkin::core
