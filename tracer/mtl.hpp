// The materials of an OBJ model, from its MTL files.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>

#include "scene.hpp"

namespace welkin::tracer {

class MaterialLibrary {
 public:
  // `folder` is the model's.
  explicit MaterialLibrary(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // Takes what follows `mtllib`.
  void read(std::string_view files);
  // Adds a material for each name, in order; grey for an empty or unknown one. What was amiss becomes the
  // scene's warning.
  void add_to(Scene& scene, std::span<const std::string> names) const;

 private:
  struct Material {
    std::optional<welkin_vec3> diffuse, specular;
    float metallic = 0, roughness = 0, illumination = 0;
    bool textured = false;
  };

  [[nodiscard]] std::optional<std::filesystem::path> find(std::string_view file) const;
  void read_file(const std::filesystem::path& path);
  static void add(Scene& scene, const Material& material);

  std::filesystem::path folder_;
  std::set<std::filesystem::path> files_;
  std::map<std::string, Material> materials_;
  std::string unreadable_, bad_line_;  // the first of each
};

}  // namespace welkin::tracer
