#include <unistd.h>

#include <filesystem>
#include <format>

#include "support/checks.hpp"
#include "tracer/polygon.hpp"

using namespace welkin;
using namespace welkin::test;
using namespace welkin::tracer;

namespace {

namespace fs = std::filesystem;
using Outline = std::vector<std::array<double, 2>>;

double area_of(const Outline& outline) {
  double twice = 0;
  for (size_t i = 0; i < outline.size(); ++i) {
    const auto &a = outline[i], &b = outline[(i + 1) % outline.size()];
    twice += a[0] * b[1] - a[1] * b[0];
  }
  return std::abs(twice) / 2;
}

// Signed areas always add up to the polygon's; unsigned ones do only if no triangle lies outside it.
void check_covered(const Outline& outline, const Point& u = {1, 0, 0}, const Point& v = {0, 1, 0}) {
  std::vector<Point> points;
  for (const auto& [x, y] : outline)
    points.push_back({392000 + x * u[0] + y * v[0], 5820000 + x * u[1] + y * v[1], x * u[2] + y * v[2]});
  std::vector<Corners> triangles;
  triangulate(points, triangles);
  double area = 0;
  for (const auto& [a, b, c] : triangles) area += area_of({outline[a], outline[b], outline[c]});
  REQUIRE(triangles.size() == outline.size() - 2);
  REQUIRE(area == within(1e-6, area_of(outline)));
}

const std::string kCorners = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n", kRed = "newmtl red\nKd 0.8 0.1 0.1\n";

class Folder {
 public:
  Folder() { fs::create_directories(path); }
  ~Folder() { fs::remove_all(path); }

  [[nodiscard]] Scene load(const std::string& obj) const {
    std::ofstream(path / "model.obj") << obj;
    return load_obj(path / "model.obj", false);
  }
  [[nodiscard]] Scene painted(const std::string& mtl, const std::string& name = "red",
                              const std::string& library = "my house.mtl") const {
    std::ofstream(path / "my house.mtl") << mtl;
    return load(std::format("mtllib {}\n{}usemtl {}\nf 1 2 3\n", library, kCorners, name));
  }

  const fs::path path = fs::temp_directory_path() / std::format("welkin:{}", getpid());
};

Vec3 colour_of(const Scene& scene) {
  CHECK(scene.warning == "");
  return std::to_array(scene.materials.at(static_cast<size_t>(scene.triangles.at(0).material)).colour);
}

}  // namespace

TEST_SUITE("tracer") {
  TEST_CASE("concave faces are covered exactly, from any corner, either way round and in any plane") {
    const Outline dart{{0, 0}, {1, 4}, {2, 0}, {1, 3}},
        ell{{0, 0}, {2, 0}, {4, 0}, {4, 1}, {1, 1}, {1, 1}, {1, 4}, {0, 4}},
        you{{0, 0}, {5, 0}, {5, 4}, {4, 4}, {4, 1}, {1, 1}, {1, 4}, {0, 4}},
        keyhole{{0, 0}, {6, 0}, {6, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {5, 3}, {5, 1}, {1, 1}},
        windows{{0, 0}, {1, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}, {1, 0}, {3, 0},
                {3, 1}, {3, 2}, {4, 2}, {4, 1}, {3, 1}, {3, 0}, {5, 0}, {5, 3}, {0, 3}};
    for (Outline outline : {dart, ell, you, keyhole, windows}) {
      for (size_t i = 0; i < 2 * outline.size(); ++i) {
        if (i == outline.size()) std::ranges::reverse(outline);
        std::rotate(outline.begin(), outline.begin() + 1, outline.end());
        check_covered(outline);
        check_covered(outline, {0, 1, 0}, {0, 0, 1});
        check_covered(outline, {0.8, 0.6, 0}, {-0.168, 0.224, 0.96});
      }
    }
  }

  TEST_CASE("corners in line stay sound when a face is turned") {
    Outline stairs{{0, 12}, {0, 0}};
    for (int i = 1; i <= 12; ++i) stairs.insert(stairs.end(), {{1.0 * i, i - 1.0}, {1.0 * i, 1.0 * i}});
    for (int i = 0; i < 300; ++i)
      check_covered(stairs, {std::cos(i), 0, std::sin(i)}, {-std::sin(i), 0, std::cos(i)});
  }

  TEST_CASE("faces of many corners") {
    constexpr int kCount = 5000;
    Outline comb{{kCount, -1}, {0, -1}}, spiral;
    Random random;
    for (int i = 0; i < 2 * kCount; ++i) {
      comb.push_back({std::floor(0.5 * i), i % 4 == 1 || i % 4 == 2 ? 9.0 : 0.0});
      const double angle = 0.01 * std::min(i, 2 * kCount - 1 - i), radius = angle + (i < kCount ? 2 : 1);
      spiral.push_back({radius * std::cos(angle), radius * std::sin(angle)});
    }
    check_covered(comb);
    check_covered(spiral);

    std::vector<Point> crossing(500);
    for (Point& point : crossing) point = {random.unit(), random.unit(), 0};
    std::vector<Corners> triangles;
    triangulate(crossing, triangles);
    CHECK(triangles.size() == crossing.size() - 2);
  }

  TEST_CASE("faces as exporters write them") {
    const Folder folder;
    for (const char* face : {"f 1/1 2/2 3/3 4/4", "f 1 2 3 4 # floor", "f 1 2\\\n3 4", "# C:\\\nf 1 2 3 4",
                             "vn nan 0 0\nf 1//1 2//1 3//1 4//1", "f 1 2\nf -4 -3 -2 -1"}) {
      const Scene scene = folder.load(kCorners + face);
      CHECK(scene.triangles.size() == 2);
      CHECK(scene.normals.empty());
    }
    CHECK(folder.load(kCorners + "vn 0 0 1\nf 1/0/1 2//1 3/1/-1").normals.size() == 9);
    CHECK(error_of([&] { return folder.load(std::string("\xFF\xFEv\0 \0", 6)); }).ends_with("as UTF-8"));
    CHECK(error_of([&] { return folder.load("v\u00A00 0 0"); }).find("no-break") != std::string::npos);
  }

  TEST_CASE("materials as exporters write them") {
    const Folder folder;
    const Vec3 red{0.8F, 0.1F, 0.1F};
    std::ofstream(folder.path / "other.mtl") << "newmtl blue\n";
    for (const std::string& library :
         std::vector<std::string>{"my house.mtl", "other.mtl \"my house.mtl\"", ".\\my house.mtl",
                                  "C:\\work\\my house.mtl", folder.path / "my house.mtl"})
      CHECK(colour_of(folder.painted(kRed, "red", library)) == red);
    CHECK(colour_of(folder.painted("\xEF\xBB\xBF" + kRed)) == red);
    CHECK(colour_of(folder.painted("newmtl wall\nnewmtl wall #2\nKd 0,8 0,1 0,1", "wall #2 # north")) == red);
    CHECK(colour_of(folder.painted("newmtl red\nKd 0.8")) == Vec3{0.8F, 0.8F, 0.8F});
    CHECK(colour_of(folder.painted("newmtl red\nNs 10")) == Vec3{0.6F, 0.6F, 0.6F});
    CHECK(folder.painted(kRed + "Pm 1\nPr 0.5").materials[0].kind == TRACER_METAL);
    CHECK(folder.painted(kRed + "illum 3\nKs 1").materials[0].kind == TRACER_DIFFUSE);
    CHECK(folder.painted("newmtl red\nillum 3\nKs 1").materials[0].kind == TRACER_MIRROR);
    CHECK(folder.painted(kRed, "blue").warning.starts_with("the material 'blue' is left grey"));
    CHECK(folder.painted("newmtl red\nKd 1 0").warning.starts_with("'my house.mtl', line 2"));
  }
}
