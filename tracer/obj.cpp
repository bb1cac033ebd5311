// Wavefront OBJ files.

#include <format>
#include <utility>
#include <welkin/error.hpp>
#include "text/text.hpp"

#include "mtl.hpp"
#include "numerals.hpp"
#include "polygon.hpp"
#include "statements.hpp"

namespace welkin::tracer {
namespace {

constexpr size_t kMostTriangles = 50'000'000;
constexpr unsigned kNowhere = ~0U;
// No map coordinate is further out, even in millimetres. Exporters write the largest float for a lost vertex.
constexpr double kFurthest = 1e15;

struct Corner {
  unsigned vertex, normal;
};

struct Face {
  unsigned first_corner, corners, line;
  int material;
};

// What the file says, in its own coordinates.
struct Model {
  std::vector<Point> vertices, normals;
  std::vector<Corner> corners;
  std::vector<Face> faces;
  std::vector<std::string> materials;
  // Each keeps its place in the numbering, as NaN.
  struct BadVertex {
    size_t index;
    std::string fault;
  };
  std::vector<BadVertex> bad_vertices;
};

std::optional<Point> read_point(Statements& file, Numerals& numerals) {
  Point point{};
  for (double& coordinate : point) {
    coordinate = numerals.read(file.word(), file.line()).value_or(NAN);
    if (!(std::abs(coordinate) < kFurthest)) return std::nullopt;
  }
  return point;
}

// The file counts from 1, or back from the last of the `count` that it has given so far.
unsigned index_of(std::string_view digits, size_t count) {
  int number = 0;
  const char* end = digits.data() + digits.size();
  if (std::from_chars(digits.data() + digits.starts_with('+'), end, number).ptr != end) {
    const std::string plain = without_groups(digits);
    return plain == digits ? kNowhere : index_of(plain, count);
  }
  const int64_t index = number < 0 ? static_cast<int64_t>(count) + number : number - 1;
  return index < 0 ? kNowhere : static_cast<unsigned>(index);
}

// A corner is vertex, vertex/texture, vertex//normal or vertex/texture/normal.
void read_face(Statements& file, int material, Model& model) {
  Face face{static_cast<unsigned>(model.corners.size()), 0, file.line(), material};
  for (std::string_view word; !(word = file.word()).empty(); ++face.corners) {
    const size_t first = word.find('/'), last = word.rfind('/');
    const unsigned vertex = index_of(word.substr(0, first), model.vertices.size());
    if (vertex == kNowhere) throw Error(file.fault("a face needs the numbers of its vertices"));
    model.corners.push_back(
        {vertex, first == last ? kNowhere : index_of(word.substr(last + 1), model.normals.size())});
  }
  if (face.corners >= 3) {
    model.faces.push_back(face);
  } else {
    model.corners.resize(face.first_corner);
  }
}

Model read_model(const std::string& path, MaterialLibrary& library, Numerals& numerals) {
  Model model;
  std::map<std::string, int> numbers;
  std::string name;
  int material = -1;  // numbered when a face first uses it
  for (Statements file(path); file.next();) {
    const std::string_view keyword = file.word();
    if (keyword == "v") {
      const auto vertex = read_point(file, numerals);
      if (!vertex)
        model.bad_vertices.push_back(
            {model.vertices.size(), file.fault("a vertex needs three finite numbers")});
      model.vertices.push_back(vertex.value_or(Point{NAN, NAN, NAN}));
    } else if (keyword == "vn") {
      model.normals.push_back(read_point(file, numerals).value_or(Point{}));
    } else if (keyword == "f") {
      if (material < 0) {
        const auto [entry, is_new] = numbers.emplace(name, numbers.size());
        if (is_new) model.materials.push_back(name);
        material = entry->second;
      }
      read_face(file, material, model);
    } else if (keyword == "usemtl") {
      name = file.name();
      material = -1;
    } else if (keyword == "mtllib") {
      library.read(file.name());
    } else if (keyword.find("\xC2\xA0") != std::string_view::npos) {
      throw Error(file.fault("spaces must be plain ones, rather than no-break"));
    }
  }
  return model;
}

// Gives the warning, if any face is lost.
std::string drop_faces_of_bad_vertices(Model& model) {
  if (model.bad_vertices.empty()) return "";
  size_t first_bad = model.vertices.size();
  const size_t dropped = std::erase_if(model.faces, [&](const Face& face) {
    return std::ranges::any_of(
        std::span(model.corners).subspan(face.first_corner, face.corners), [&](Corner corner) {
          const bool bad =
              corner.vertex < model.vertices.size() && std::isnan(model.vertices[corner.vertex][0]);
          if (bad) first_bad = std::min<size_t>(first_bad, corner.vertex);
          return bad;
        });
  });
  if (dropped == 0) return "";
  const std::string& fault =
      std::ranges::find(model.bad_vertices, first_bad, &Model::BadVertex::index)->fault;
  if (model.faces.empty()) throw Error(fault);
  return std::format("{} face{} left out for a bad vertex, as on {}", dropped, dropped == 1 ? " is" : "s are",
                     fault);
}

// The lowest and highest coordinates of the vertices in use, which must all be there.
std::pair<Point, Point> bounds_of(const Model& model) {
  Point low{HUGE_VAL, HUGE_VAL, HUGE_VAL}, high{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
  for (const Face& face : model.faces) {
    for (const Corner& corner : std::span(model.corners).subspan(face.first_corner, face.corners)) {
      if (corner.vertex >= model.vertices.size())
        throw Error(
            std::format("line {}: a face needs vertex {}, which is not there", face.line, corner.vertex + 1));
      for (size_t i = 0; i < 3; ++i) {
        low[i] = std::min(low[i], model.vertices[corner.vertex][i]);
        high[i] = std::max(high[i], model.vertices[corner.vertex][i]);
      }
    }
  }
  return {low, high};
}

// A triangle stays flat unless all three of its normals are there and point somewhere.
void add_normals(Scene& scene, const Model& model, const std::array<Corner, 3>& corners,
                 TracerTriangle& triangle) {
  std::array<welkin_vec3, 3> normals{};
  for (size_t i = 0; i < 3; ++i) {
    if (corners[i].normal >= model.normals.size()) return;
    normals[i] = scene.file_axes.direction(model.normals[corners[i].normal]);
    if (const float size = tracer_largest(normals[i]); size == 0 || size > 1e9F) return;
  }
  triangle.normals_at = static_cast<int>(scene.normals.size());
  for (const welkin_vec3& n : normals) scene.normals.insert(scene.normals.end(), {n.x, n.y, n.z});
}

// Also places the scene: the model is moved to stand on the origin, where floats are finest.
std::vector<TracerTriangle> mesh_of(const Model& model, bool y_up, Scene& scene) {
  size_t count = 0;
  for (const Face& face : model.faces) count += face.corners - 2;
  if (count == 0 && model.vertices.empty())
    throw Error("it has no faces or vertices of a Wavefront OBJ model, the one kind that is read");
  if (count == 0) throw Error("it has no faces");
  if (count > kMostTriangles) throw Error(std::format("it has over {} triangles", kMostTriangles));
  const auto [low, high] = bounds_of(model);
  scene.file_axes.y_up = y_up;
  for (size_t i = 0; i < 3; ++i) {
    if (high[i] - low[i] > 1e9) throw Error("its size is beyond 1e9");
    scene.file_axes.origin[i] = i == (y_up ? 1 : 2) ? low[i] : std::midpoint(low[i], high[i]);
  }

  std::vector<TracerTriangle> mesh;
  mesh.reserve(count);
  std::vector<Point> outline;
  std::vector<Corners> triangles;
  for (const Face& face : model.faces) {
    const std::span corners = std::span(model.corners).subspan(face.first_corner, face.corners);
    outline.clear();
    for (const Corner& corner : corners) outline.push_back(model.vertices[corner.vertex]);
    triangulate(outline, triangles);
    const auto at = [&](unsigned i) { return scene.file_axes.point(outline[i]); };
    for (const auto& [a, b, c] : triangles)
      add_normals(scene, model, {corners[a], corners[b], corners[c]},
                  mesh.emplace_back(triangle_of(at(a), at(b), at(c), face.material)));
  }
  return mesh;
}

Scene read(const std::string& path, bool y_up) {
  Scene scene;
  scene.files = {path};
  MaterialLibrary library(std::filesystem::path(path).parent_path());
  Numerals numerals;
  Model model = read_model(path, library, numerals);
  if (const char thousands = numerals.misread_mark()) {
    numerals = Numerals(thousands);
    model = read_model(path, library, numerals);
  }
  scene.warn(drop_faces_of_bad_vertices(model));
  library.add_to(scene, model.materials);
  const std::vector<TracerTriangle> mesh = mesh_of(std::exchange(model, {}), y_up, scene);
  const Shape shape = scene.add_mesh(mesh);
  scene.add_instance(shape, -1, placed({}));
  scene.finish();
  scene.name = std::filesystem::path(path).filename().string();
  scene.radius = std::max(std::sqrt(welkin_dot(shape.bounds.size(), shape.bounds.size())) / 2, 1e-6F);
  scene.camera = {shape.bounds.centre(), 2.7F * scene.radius, 330, -13, 45};
  return scene;
}

}  // namespace

Scene load_obj(const std::string& path, bool y_up) {
  try {
    return read(path, y_up);
  } catch (const Error& error) {
    throw Error(std::format("cannot read {}: {}", text::shown(path), error.what()), WELKIN_FILE_ERROR);
  }
}

}  // namespace welkin::tracer
