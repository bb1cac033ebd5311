// Gauss-Legendre quadrature.
#pragma once

#include <array>
#include <cmath>

#include "numerics/angles.hpp"

namespace welkin::core {

struct GaussNode {
  double x, weight;
};

// The N-point rule on [0, 1], in rising order: Newton's method on the Legendre polynomial's roots.
template <int N>
const std::array<GaussNode, N>& gauss_rule() {
  static const auto rule = [] {
    std::array<GaussNode, N> nodes{};
    for (int i = 0; i < N; ++i) {
      double x = -std::cos(kPi * (i + 0.75) / (N + 0.5)), slope = 1;
      for (int iteration = 0; iteration < 6; ++iteration) {
        double value = 1, before = 0;
        for (int l = 1; l <= N; ++l) {
          const double next = ((2 * l - 1) * x * value - (l - 1) * before) / l;
          before = value;
          value = next;
        }
        slope = N * (x * value - before) / (x * x - 1);
        x -= value / slope;
      }
      nodes[static_cast<size_t>(i)] = {(x + 1) / 2, 1 / ((1 - x * x) * slope * slope)};
    }
    return nodes;
  }();
  return rule;
}

}  // namespace welkin::core
