// Wavefront OBJ files.
#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <cmath>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <welkin/error.hpp>
#include <welkin/text.hpp>

#include "scene.hpp"

namespace welkin::tracer {
namespace {

constexpr size_t kMostBytes = size_t{2} << 30, kMostTriangles = 50'000'000;

std::string text_of(const std::string& path) {
  std::error_code error;
  const size_t size = std::filesystem::file_size(path, error);
  if (error) throw Error(error.message());
  if (size > kMostBytes) throw Error("it is over the limit of 2 GB");
  std::string bytes(size, 0);
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
    throw Error(std::generic_category().message(errno));
  bytes.erase(0, text::bom_size(bytes));
  // Some modellers continue a long line after a backslash, which the library does not know.
  for (const std::string_view joint : {" \\\n", " \\\r\n"}) {
    for (size_t at = bytes.find(joint); at != std::string::npos; at = bytes.find(joint, at))
      std::fill_n(&bytes[at], joint.size(), ' ');
  }
  return bytes;
}

// The library reads what it can of a number and takes 0 for the rest, which would silently bend the model.
void check_vertices(std::string_view rest) {
  for (size_t line = 1; !rest.empty(); ++line) {
    std::string_view row = text::take_line(rest);
    row = row.substr(0, row.find('#'));
    row.remove_prefix(std::min(row.find_first_not_of(" \t"), row.size()));
    if (!row.starts_with("v ") && !row.starts_with("v\t")) continue;
    int numbers = 0;
    bool sound = true;
    for (size_t i = 2; i < row.size(); ++i) {
      const char c = row[i];
      numbers += c > ' ' && row[i - 1] <= ' ';
      sound &= (c >= '0' && c <= '9') || c <= ' ' || c == '.' || c == '-' || c == '+' || c == 'e' || c == 'E';
    }
    if (!sound || numbers < 3)
      throw Error(fmt::format("line {}: a vertex needs three numbers with decimal points, not {}", line,
                              text::shown(row)));
  }
}

welkin_vec3 reflectance(const float* rgb) {
  return {welkin_clamp(rgb[0], 0, 1), welkin_clamp(rgb[1], 0, 1), welkin_clamp(rgb[2], 0, 1)};
}

void add_material(Scene& scene, const tinyobj::material_t& material) {
  const bool textured =
      !material.diffuse_texname.empty() && tracer_largest(reflectance(material.diffuse)) == 0;
  const welkin_vec3 colour = textured ? welkin_v3(0.5F, 0.5F, 0.5F) : reflectance(material.diffuse);
  // Exporters also give plain, shiny paint the illumination model of a mirror, but then a diffuse colour too.
  if (material.metallic > 0.5F) {
    scene.add_material(material.roughness < 0.1F ? TRACER_MIRROR : TRACER_METAL, colour,
                       welkin_min(material.roughness * material.roughness, 1));
  } else if ((material.illum == 3 || material.illum == 5) && tracer_largest(colour) < 0.02F) {
    scene.add_material(TRACER_MIRROR, reflectance(material.specular));
  } else {
    scene.add_material(TRACER_DIFFUSE, colour);
  }
}

class Converter {
 public:
  Converter(Scene& scene, const tinyobj::attrib_t& attributes, bool y_up)
      : scene_(scene), attributes_(attributes), y_up_(y_up) {}

  void add(const tinyobj::mesh_t& mesh) {
    for (size_t face = 0; face < mesh.material_ids.size() && 3 * face + 2 < mesh.indices.size(); ++face) {
      const std::span corners = std::span(mesh.indices).subspan(3 * face, 3);
      const auto point = [&](size_t i) { return at(attributes_.vertices, corners[i].vertex_index); };
      if (triangles.size() == kMostTriangles)
        throw Error(fmt::format("it has over {} triangles", kMostTriangles));
      TracerTriangle& triangle =
          triangles.emplace_back(triangle_of(point(0), point(1), point(2), mesh.material_ids[face] + 1));
      if (std::ranges::any_of(corners,
                              [](const tinyobj::index_t& corner) { return corner.normal_index < 0; }))
        continue;
      triangle.normals_at = static_cast<int>(scene_.normals.size());
      for (const tinyobj::index_t& corner : corners) {
        const welkin_vec3 normal = at(attributes_.normals, corner.normal_index);
        scene_.normals.insert(scene_.normals.end(), {normal.x, normal.y, normal.z});
      }
    }
  }

  std::vector<TracerTriangle> triangles;

 private:
  [[nodiscard]] welkin_vec3 at(const std::vector<float>& values, int index) const {
    if (index < 0 || static_cast<size_t>(index) >= values.size() / 3)
      throw Error(fmt::format("a face needs vertex or normal {}, which is not there", index + 1));
    const welkin_vec3 v = welkin_load3(&values[3 * static_cast<size_t>(index)]);
    if (!(std::abs(v.x) + std::abs(v.y) + std::abs(v.z) < 1e9F))
      throw Error(fmt::format("vertex or normal {} is beyond 1e9", index + 1));
    return y_up_ ? welkin_v3(v.x, -v.z, v.y) : v;
  }

  Scene& scene_;
  const tinyobj::attrib_t& attributes_;
  bool y_up_;
};

Scene read(const std::string& path, bool y_up) {
  std::string bytes = text_of(path), warning, error;
  check_vertices(bytes);
  std::istringstream stream(std::move(bytes));
  tinyobj::MaterialFileReader beside(std::filesystem::absolute(path).parent_path().string());
  tinyobj::attrib_t attributes;
  std::vector<tinyobj::shape_t> shapes;
  std::vector<tinyobj::material_t> materials;
  if (!tinyobj::LoadObj(&attributes, &shapes, &materials, &warning, &error, &stream, &beside, true, false))
    throw Error(error.substr(0, error.find('\n')));
  // The library only warns, and drops the face.
  if (warning.find("out of bounds") != std::string::npos ||
      warning.find("invalid vertex") != std::string::npos)
    throw Error("a face needs a vertex or normal that is not there");

  Scene scene;
  scene.add_material(TRACER_DIFFUSE, {0.6F, 0.6F, 0.6F});
  for (const tinyobj::material_t& material : materials) add_material(scene, material);
  Converter converter(scene, attributes, y_up);
  for (const tinyobj::shape_t& shape : shapes) converter.add(shape.mesh);
  if (converter.triangles.empty()) throw Error("it has no faces");

  // The model is moved to stand on the origin, where floats are finest.
  Box bounds;
  for (const TracerTriangle& t : converter.triangles) {
    for (const welkin_vec3& edge : {welkin_zero3(), welkin_load3(t.edge1), welkin_load3(t.edge2)})
      bounds.grow(welkin_load3(t.corner) + edge);
  }
  scene.origin = {bounds.centre().x, bounds.centre().y, bounds.low.z};
  for (TracerTriangle& t : converter.triangles)
    std::ranges::copy(std::bit_cast<std::array<float, 3>>(welkin_load3(t.corner) - scene.origin), t.corner);
  scene.add_instance(scene.add_mesh(converter.triangles), -1, placed({}));
  scene.finish();
  scene.name = std::filesystem::path(path).filename().string();
  scene.radius = std::max(std::sqrt(welkin_dot(bounds.size(), bounds.size())) / 2, 1e-6F);
  scene.camera = {bounds.centre() - scene.origin, 2.7F * scene.radius, 330, -13, 45};
  return scene;
}

}  // namespace

Scene load_obj(const std::string& path, bool y_up) {
  try {
    return read(path, y_up);
  } catch (const Error& error) {
    throw Error(fmt::format("cannot read {}: {}", text::shown(path), error.what()), WELKIN_FILE_ERROR);
  }
}

}  // namespace welkin::tracer
