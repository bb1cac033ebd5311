// Small dense matrices for set-up work, in double precision.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "kernels/vectors.h"

namespace welkin::core {

template <size_t N>
using Matrix = std::array<std::array<double, N>, N>;
using Vector3 = std::array<double, 3>;
using Matrix3 = Matrix<3>;

inline constexpr Matrix3 kIdentity{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

template <size_t N>
double dot(const std::array<double, N>& a, const std::array<double, N>& b) {
  double sum = 0;
  for (size_t i = 0; i < N; ++i) sum += a[i] * b[i];
  return sum;
}

template <size_t N>
std::array<double, N> times(const Matrix<N>& m, const std::array<double, N>& v) {
  std::array<double, N> result{};
  for (size_t i = 0; i < N; ++i) result[i] = dot(m[i], v);
  return result;
}

inline Matrix3 transposed(const Matrix3& m) {
  return {{{m[0][0], m[1][0], m[2][0]}, {m[0][1], m[1][1], m[2][1]}, {m[0][2], m[1][2], m[2][2]}}};
}

inline Matrix3 times(const Matrix3& a, const Matrix3& b) {
  const Matrix3 columns = transposed(b);
  return {times(columns, a[0]), times(columns, a[1]), times(columns, a[2])};
}

inline Matrix3 diagonal(const Vector3& v) { return {{{v[0], 0, 0}, {0, v[1], 0}, {0, 0, v[2]}}}; }

// Gauss-Jordan with partial pivoting.
template <size_t N>
Matrix<N> inverse(Matrix<N> m) {
  Matrix<N> result{};
  for (size_t i = 0; i < N; ++i) result[i][i] = 1;
  for (size_t i = 0; i < N; ++i) {
    const auto size = [&](const auto& row) { return std::abs(row[i]); };
    const auto pivot =
        static_cast<size_t>(std::ranges::max_element(m.begin() + i, m.end(), {}, size) - m.begin());
    std::swap(m[i], m[pivot]);
    std::swap(result[i], result[pivot]);
    for (size_t r = 0; r < N; ++r) {
      const double factor = (m[r][i] - (r == i ? 1 : 0)) / m[i][i];
      const auto row = m[i], result_row = result[i];
      for (size_t c = 0; c < N; ++c) {
        m[r][c] -= factor * row[c];
        result[r][c] -= factor * result_row[c];
      }
    }
  }
  return result;
}

inline Vector3 widened(welkin_vec3 v) { return {v.x, v.y, v.z}; }
inline welkin_vec3 narrowed(const Vector3& v) {
  return {static_cast<float>(v[0]), static_cast<float>(v[1]), static_cast<float>(v[2])};
}

inline void store(const Vector3& v, float* out) {
  for (size_t i = 0; i < 3; ++i) out[i] = static_cast<float>(v[i]);
}
inline void store(const Matrix3& m, float* out) {
  for (size_t i = 0; i < 3; ++i) store(m[i], out + 3 * i);
}

}  // namespace welkin::core
