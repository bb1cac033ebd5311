// Assertions and reference data for the doctest suites.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>

#include "support/skies.hpp"
#include "text/text.hpp"

namespace welkin::test {

// Strictly relative, unlike doctest's default.
inline doctest::Approx within(double tolerance, double expected) {
  return doctest::Approx(expected).epsilon(tolerance).scale(1e-30);
}

// The message of the error that `body` must throw.
template <class Body>
std::string error_of(Body&& body) {
  try {
    body();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

inline bool sound(const std::vector<float>& values) {
  return std::ranges::all_of(values, [](float value) { return std::isfinite(value) && value >= 0; });
}

// The largest difference between two colours, as a share of the brighter one's largest channel.
inline double colour_error(const Vec3& a, const Vec3& b) {
  const double largest = std::max({a[0], a[1], a[2], b[0], b[1], b[2], 1e-30F});
  return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])}) / largest;
}

inline double quantile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return values.at(static_cast<size_t>(share * static_cast<double>(values.size() - 1)));
}

inline Vec3 xyz_of(const Light& light, const Vec3& direction, int parts = WELKIN_SKY) {
  Vectors xyz(1);
  check(welkin_batch_xyz(light.handle(), nullptr, 1, parts, Vectors(1, direction).in(), xyz.out()));
  return xyz[0];
}

// Calls visit(directions, solid angle of each, row) for every ring of a lat-long grid.
template <class Visit>
void each_ring(size_t rows, Visit&& visit) {
  Vectors ring(2 * rows);
  const double step = 180 / static_cast<double>(rows);
  std::vector<Vec3> level;
  for (size_t i = 0; i < ring.size(); ++i) level.push_back(towards(0, (static_cast<double>(i) + 0.5) * step));
  for (size_t row = 0; row < rows; ++row) {
    const Vec3 north = towards(90 - (static_cast<double>(row) + 0.5) * step, 0);
    for (size_t i = 0; i < ring.size(); ++i)
      ring.set(i, {level[i][0] * north[1], level[i][1] * north[1], north[2]});
    visit(ring, north[1] * std::pow(step * kPi / 180, 2), row);
  }
}

// Lux on the ground from the sky alone, by brute force.
inline double summed_diffuse_lux(const Light& light, size_t rows = 400) {
  double lux = 0;
  each_ring(rows, [&](const Vectors& ring, double solid_angle, size_t /*row*/) {
    const Vectors rgb = radiance(light, ring, WELKIN_SKY);
    for (size_t i = 0; i < ring.size(); ++i)
      lux += luminance(rgb[i]) * std::max(ring[i][2], 0.0F) * solid_angle;
  });
  return lux;
}

inline std::string reference_directory() {
  const char* directory = std::getenv("WELKIN_REFERENCE_DIR");
  return directory ? directory : "";
}

// A test case that reads reference data. It is skipped unless WELKIN_REFERENCE_DIR is set.
#define REFERENCE_CASE(name) \
  TEST_CASE("reference: " name* doctest::skip(welkin::test::reference_directory().empty()))

inline std::string reference_path(const std::string& name) {
  REQUIRE_MESSAGE(!reference_directory().empty(), "a test that reads reference data is a REFERENCE_CASE");
  return reference_directory() + "/" + name;
}

struct Row {
  std::map<std::string, std::string> fields;
  double operator[](const std::string& column) const { return std::stod(fields.at(column)); }
};

inline std::vector<Row> reference_rows(const std::string& name) {
  const std::string path = reference_path(name);
  std::ifstream file(path);
  std::string header;
  REQUIRE_MESSAGE(std::getline(file, header), path);
  const auto columns = text::split(header, ',');
  std::vector<Row> rows;
  for (std::string line; std::getline(file, line);) {
    const auto fields = text::split(line, ',');
    rows.emplace_back();
    for (size_t i = 0; i < columns.size(); ++i) rows.back().fields.emplace(columns[i], fields.at(i));
  }
  REQUIRE(!rows.empty());
  return rows;
}

}  // namespace welkin::test
