#include "mtl.hpp"

#include <welkin/error.hpp>
#include "text/text.hpp"

#include <format>

#include "statements.hpp"

namespace welkin::tracer {
namespace {

namespace fs = std::filesystem;

constexpr welkin_vec3 kGrey{0.6F, 0.6F, 0.6F};

bool read_number(std::string_view word, float& value, double most = 1) {
  const auto number = text::cell_number(word);
  if (number) value = static_cast<float>(std::clamp(*number, 0.0, most));
  return number.has_value();
}

// One number is a grey.
bool read_colour(Statements& file, std::optional<welkin_vec3>& colour) {
  const std::string_view r = file.word(), g = file.word(), b = file.word();
  welkin_vec3 rgb{};
  if (!read_number(r, rgb.x) || !read_number(g.empty() ? r : g, rgb.y) ||
      !read_number(g.empty() ? r : b, rgb.z))
    return false;
  colour = rgb;
  return true;
}

}  // namespace

// A path from another machine leads nowhere, but the file has usually come along with the model.
std::optional<fs::path> MaterialLibrary::find(std::string_view file) const {
  const fs::path written = text::replaced(text::trimmed(file, "\""), '\\', '/');
  for (const fs::path& path : {folder_ / written, folder_ / written.filename()}) {
    if (std::error_code ignored; fs::is_regular_file(path, ignored)) return path;
  }
  return std::nullopt;
}

// The format puts blanks between names, and Blender writes them inside one.
void MaterialLibrary::read(std::string_view files) {
  std::vector<std::string_view> names;
  text::split_row(files, ' ', names);
  if (!std::ranges::all_of(names, [](std::string_view name) { return text::lower(name).ends_with(".mtl"); }))
    names = {files};
  for (const std::string_view name : names) {
    try {
      const auto path = find(name);
      if (!path) throw Error("there is no such file");
      if (files_.insert(*path).second) read_file(*path);
    } catch (const Error& error) {
      if (unreadable_.empty())
        unreadable_ = std::format("cannot read {}: {}", text::shown(name), error.what());
    }
  }
}

void MaterialLibrary::read_file(const fs::path& path) {
  Material nameless, *material = &nameless;
  for (Statements file(path); file.next();) {
    const std::string keyword = text::lower(file.word());
    bool sound = true;
    if (keyword == "newmtl") material = &(materials_[std::string(file.name())] = {});
    if (keyword == "kd") sound = read_colour(file, material->diffuse);
    if (keyword == "ks") sound = read_colour(file, material->specular);
    if (keyword == "pm") sound = read_number(file.word(), material->metallic);
    if (keyword == "pr") sound = read_number(file.word(), material->roughness);
    if (keyword == "illum") sound = read_number(file.word(), material->illumination, 10);
    if (keyword == "map_kd") material->textured = true;
    if (!sound && bad_line_.empty())
      bad_line_ = std::format("{}, {}; it is left out", text::shown(path.filename().string()),
                              file.fault("a colour needs one or three numbers, and a value one"));
  }
}

void MaterialLibrary::add(Scene& scene, const Material& material) {
  const float brightest = tracer_largest(material.diffuse.value_or(welkin_zero3()));
  const welkin_vec3 colour = material.textured && brightest == 0 ? kGrey : material.diffuse.value_or(kGrey);
  // Exporters also give plain, shiny paint the illumination model of a mirror, but then a diffuse colour too.
  const bool mirror =
      (material.illumination == 3 || material.illumination == 5) && brightest < 0.02F && !material.textured;
  if (material.metallic > 0.5F) {
    scene.add_material(material.roughness < 0.1F ? TRACER_MIRROR : TRACER_METAL, colour,
                       material.roughness * material.roughness);
  } else if (mirror && material.specular) {
    scene.add_material(TRACER_MIRROR, *material.specular);
  } else {
    scene.add_material(TRACER_DIFFUSE, colour);
  }
}

void MaterialLibrary::add_to(Scene& scene, std::span<const std::string> names) const {
  scene.files.insert(scene.files.end(), files_.begin(), files_.end());
  std::vector<std::string_view> unknown;
  for (const std::string& name : names) {
    const auto found = materials_.find(name);
    add(scene, found == materials_.end() ? Material() : found->second);
    // Blender's name for no material.
    if (found == materials_.end() && !name.empty() && name != "(null)") unknown.push_back(name);
  }
  scene.warn(bad_line_);
  if (unknown.empty()) return;
  scene.warn(std::format("the material {} {} left grey: {}", text::shown(unknown[0]),
                         unknown.size() == 1 ? "is" : std::format("and {} more are", unknown.size() - 1),
                         !unreadable_.empty() ? unreadable_
                         : files_.empty()     ? "the model names no MTL file"
                                              : "no MTL file has that name in it"));
}

}  // namespace welkin::tracer
