
#include <format>

#include "api/guard.hpp"
#include "models/models.hpp"
#include "parameters/overrides.hpp"
#include "parameters/preset.hpp"
#include "parameters/table.hpp"
#include "sky/map.hpp"
#include "text/text.hpp"

using namespace welkin::core;

namespace {

Entry entry_at(size_t index, const char* model) {
  if (index >= kParameterTable.size()) throw welkin::Error(std::format("there is no parameter {}", index));
  return narrowed(kParameterTable[index], model ? model : "");
}

void take_preset(welkin_params* params, welkin_params preset) {
  std::erase_if(preset.idle_keys, [&](Parameter key) { return !why_unused(preset, key->name); });
  required(params, "params")->take_values(std::move(preset));
}

}  // namespace

size_t welkin_parameter_count() { return kParameterTable.size(); }

welkin_status welkin_parameter_at(size_t index, const char* model, welkin_parameter* parameter) {
  return guarded([&] {
    const Entry entry = entry_at(index, model);
    *required(parameter, "parameter") = {.name = entry.name,
                                         .unit = entry.unit,
                                         .help = entry.help,
                                         .default_value = entry.default_value,
                                         .words = entry.words,
                                         .models = entry.models,
                                         .displaces = entry.displaces,
                                         .minimum = entry.range.minimum,
                                         .maximum = entry.range.maximum,
                                         .takes = entry.takes,
                                         .simple = entry.simple ? 1 : 0};
  });
}

welkin_status welkin_control_at(size_t index, const char* model, welkin_control* control) {
  return guarded([&] {
    const Entry entry = entry_at(index, model);
    const Range slider = entry.slider.value_or(entry.range);
    *required(control, "control") = {
        .group = entry.group,
        .slider_minimum = std::max(slider.minimum, entry.range.minimum),
        .slider_maximum = std::min(slider.maximum, entry.range.maximum),
        .start = entry.start.value_or(welkin::text::number(entry.default_value).value_or(0)),
        .logarithmic = entry.logarithmic ? 1 : 0};
  });
}

welkin_status welkin_params_create(welkin_params** params) {
  return guarded([&] {
    required(params, "params");
    *params = new welkin_params;
  });
}

welkin_status welkin_params_copy(const welkin_params* params, welkin_params** copy) {
  return guarded([&] {
    required(copy, "copy");
    *copy = new welkin_params(*required(params, "params"));
  });
}

void welkin_params_destroy(welkin_params* params) { delete params; }

welkin_status welkin_params_set(welkin_params* params, const char* name, const char* value) {
  return guarded([&] {
    required(params, "params");
    const Parameter parameter = parameter_named(required(name, "name"));
    value ? params->set_typed(parameter, value, name) : params->reset(parameter);
  });
}

welkin_status welkin_params_set_number(welkin_params* params, const char* name, double value) {
  return guarded([&] {
    required(params, "params")
        ->set_typed(parameter_named(required(name, "name")), std::format("{}", value), name);
  });
}

welkin_status welkin_params_set_all(welkin_params* params, size_t count, const char* const* names,
                                    const char* const* values) {
  return guarded([&] {
    Settings settings;
    for (size_t i = 0; i < count; ++i)
      settings.emplace_back(required(required(names, "names")[i], "a name"),
                            required(required(values, "values")[i], "a value"));
    override_params(*required(params, "params"), settings);
  });
}

welkin_status welkin_params_reuse_files(welkin_params* params, const welkin_params* earlier) {
  return guarded([&] { required(params, "params")->reuse_files(*required(earlier, "earlier")); });
}

welkin_status welkin_params_check_used(const welkin_params* params, const char* name) {
  return guarded([&] {
    if (const auto reason = why_unused(*required(params, "params"), required(name, "name")))
      throw welkin::Error(*reason);
  });
}

welkin_status welkin_params_get(const welkin_params* params, const char* name, const char** value,
                                int* is_set) {
  return guarded([&] {
    const Parameter parameter = parameter_named(required(name, "name"));
    *required(value, "value") = lend(required(params, "params")->text(parameter));
    if (is_set) *is_set = params->is_set(parameter) ? 1 : 0;
  });
}

welkin_status welkin_params_ground(const welkin_params* params, float rgb[3]) {
  return guarded([&] { store(ground_rgb(*required(params, "params")), required(rgb, "rgb")); });
}

welkin_status welkin_params_set_frame(welkin_params* params, const float east[3], const float north[3],
                                      const float up[3]) {
  return guarded([&] {
    Matrix3 frame{};
    std::copy_n(required(east, "east"), 3, frame[0].begin());
    std::copy_n(required(north, "north"), 3, frame[1].begin());
    std::copy_n(required(up, "up"), 3, frame[2].begin());
    required(params, "params")->set_frame(frame);
  });
}

welkin_status welkin_params_load(welkin_params* params, const char* preset) {
  return guarded([&] { take_preset(params, load_preset(required(preset, "preset"))); });
}

welkin_status welkin_params_from_json(welkin_params* params, const char* json, const char* directory) {
  return guarded(
      [&] { take_preset(params, parse_preset(required(json, "json"), directory ? directory : "")); });
}

welkin_status welkin_params_to_json(const welkin_params* params, const char* directory, const char** json) {
  return guarded([&] {
    *required(json, "json") = lend(preset_text(*required(params, "params"), directory ? directory : ""));
  });
}

const char* welkin_preset_name(size_t index) {
  return index < built_in_presets().size() ? built_in_presets()[index].name : nullptr;
}

welkin_status welkin_map_create(int width, int height, const float* rgb, welkin_map** map) {
  return guarded([&] {
    required(map, "map");
    *map = new welkin_map{make_map(width, height, required(rgb, "rgb"))};
  });
}

void welkin_map_destroy(welkin_map* map) { delete map; }
size_t welkin_map_repaired_texels(const welkin_map* map) { return map ? map->shared->repairs.invalid : 0; }

welkin_status welkin_params_set_map(welkin_params* params, const welkin_map* map) {
  return guarded([&] {
    required(map, "map");
    required(params, "params")->reset(param::map);
    params->map = map->shared;
  });
}
