#include "parameters/preset.hpp"

#include <format>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "parameters/table.hpp"
#include "system/read_file.hpp"
#include "text/text.hpp"

namespace welkin::core {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr int kFormat = 1;
constexpr size_t kMostMegabytes = 1;
constexpr int kMostNesting = 4;
constexpr size_t kMostKeys = 256;

Json parse_json(std::string_view json) {
  if (json.find('\0') != std::string_view::npos) throw Error("it is not UTF-8 text; save it as UTF-8");
  std::set<std::string> keys;
  const auto watch = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    if (depth > kMostNesting) throw Error(std::format("it nests deeper than {} levels", kMostNesting));
    if (event == Json::parse_event_t::key) {
      const auto key = parsed.get<std::string>();
      if (!keys.insert(key).second && depth == 1)
        throw Error(std::format("{} is given twice", text::shown(key)));
      if (keys.size() > kMostKeys) throw Error(std::format("it has over {} keys", kMostKeys));
    }
    return true;
  };
  try {
    return Json::parse(json, watch, true, /*ignore_comments=*/true);
  } catch (const Json::exception& error) {
    const std::string_view reason = error.what();
    throw Error(std::format("it is not valid JSON:{}", reason.substr(reason.find(']') + 1, 200)));
  }
}

void check_format(const Json& format) {
  const auto version = text::number(format.is_string() ? format.get<std::string>() : format.dump());
  if (version && *version > kFormat) {
    throw Error(
        std::format("it has format {}, from a newer Welkin; this one reads format {}", *version, kFormat));
  }
  if (version != kFormat)
    throw Error(std::format("format must be {}, not {}", kFormat, text::shown(format.dump())));
}

// A JSON value as it would be typed after its flag.
std::string typed_form(const Json& value, const Entry& parameter) {
  if (value.is_string()) return value.get<std::string>();
  if (parameter.takes & (WELKIN_TAKES_PATH | WELKIN_TAKES_TEXT))
    throw Error(std::format("{} must be in quotes", parameter.name));
  if (!value.is_array() || value.size() != 3) return value.dump();
  std::vector<std::string> channels;
  for (const Json& channel : value)
    channels.push_back(channel.is_string() ? channel.get<std::string>() : channel.dump());
  return text::joined(channels, ",");
}

// The one model that uses all the keys, if there is just one.
std::optional<std::string_view> model_for(const Settings& settings) {
  std::vector<std::string_view> models;
  for (size_t model = 0; model < kModelNames.size(); ++model) {
    const auto is_used = [&](const auto& setting) {
      return parameter_named(setting.first).is_used_by(model);
    };
    if (std::ranges::all_of(settings, is_used)) models.push_back(kModelNames[model]);
  }
  return models.size() == 1 ? std::optional(models.front()) : std::nullopt;
}

// With an object or a comment.
bool begins_like_json(std::string_view bytes) {
  return text::trimmed(bytes.substr(text::bom_size(bytes))).find_first_of("{/") == 0;
}

}  // namespace

welkin_params parse_preset(std::string_view json, const fs::path& directory) {
  const Json root = parse_json(json);
  if (!root.is_object()) throw Error("it must be a JSON object, such as {\"format\": 1, \"turbidity\": 3}");
  const auto is_format = [](const std::string& key) { return text::lower(key) == "format"; };
  // First, because a newer format explains any unknown key.
  for (const auto& item : root.items()) {
    if (is_format(item.key())) check_format(item.value());
  }
  Settings settings;
  for (const auto& item : root.items()) {
    if (is_format(item.key()) || item.key() == "$schema") continue;
    const Entry& parameter = *parameter_named(item.key());
    const std::string typed = typed_form(item.value(), parameter);
    const bool is_path = parameter.is_path() && !typed.empty();
    settings.emplace_back(parameter.name, is_path ? (directory / typed).string() : typed);
  }
  welkin_params params;
  params.set_all(settings);
  for (const auto& [name, typed] : settings) {
    if (parameter_named(name)->is_path()) params.add_input(typed);
  }
  // Welkin always writes the model, and with it whatever was set for other models. A person leaves it out,
  // and means every key.
  if (!std::ranges::contains(settings, param::model->name, &Settings::value_type::first)) {
    const auto model = model_for(settings);
    if (model && *model != params[param::model]) params.set(param::model, *model);
    for (const auto& setting : settings) params.idle_keys.push_back(parameter_named(setting.first));
  }
  return params;
}

std::string preset_text(const welkin_params& params, const fs::path& directory) {
  // The model is always written, so that a preset outlives a change of the default.
  Json root{{"format", kFormat}, {param::model->name, params[param::model]}};
  for (const Parameter parameter : kParameters) {
    if (!params.is_set(parameter)) continue;
    const Value& value = params.value(parameter);
    if (const auto* number = std::get_if<double>(&value)) {
      root[parameter->name] = *number;
    } else if (const auto* rgb = std::get_if<Vector3>(&value)) {
      root[parameter->name] = *rgb;
    } else if (parameter->is_path() && !directory.empty()) {
      root[parameter->name] =
          fs::proximate(params.location(parameter), fs::absolute(directory)).generic_string();
    } else {
      root[parameter->name] = params.text(parameter);
    }
  }
  try {
    return root.dump(2) + "\n";
  } catch (const Json::type_error&) {
    throw Error("a preset can only hold UTF-8 text and paths");
  }
}

welkin_params load_preset(const std::string& name) {
  if (text::lower(name).ends_with(".epw") || text::lower(name).ends_with(".wea")) {
    welkin_params params;
    params.set(param::weather, name);
    params.add_input(name);
    return params;
  }
  std::error_code ignored;
  if (!fs::exists(name, ignored) || fs::is_directory(name, ignored)) {
    std::vector<std::string_view> names;
    for (const BuiltInPreset& preset : built_in_presets()) {
      if (text::lower(name) == preset.name || name == std::string("builtin:") + preset.name)
        return parse_preset(preset.json, {});
      names.emplace_back(preset.name);
    }
    if (name.find_first_of("./") == std::string::npos) {
      const std::string hint = text::suggestion(text::lower(name), names);
      throw Error(std::format("{} is no file and no built-in preset{}", text::shown(name),
                              hint.empty() ? "; those are " + text::joined(names, ", ") : hint));
    }
  }
  bool is_preset = text::lower(name).ends_with(".json");
  try {
    const std::string json = read_file(name, kMostMegabytes);
    is_preset |= begins_like_json(json);
    welkin_params params = parse_preset(json, fs::path(name).parent_path());
    params.add_input(name);
    return params;
  } catch (const Error& error) {
    if (error.status() == WELKIN_FILE_ERROR && (!fs::is_regular_file(name, ignored) || !std::ifstream(name)))
      throw;
    if (is_preset) throw Error(std::format("preset {}: {}", text::shown(name), error.what()), error.status());
    throw Error(std::format("cannot read {} as a sky: a sky's file is a .json preset, an .exr or .hdr image, "
                            "or .epw or .wea weather",
                            text::shown(name)),
                error.status());
  }
}

}  // namespace welkin::core
