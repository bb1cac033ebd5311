// Ear clipping: a convex corner whose triangle holds no concave corner can be cut off.
#include "polygon.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>

namespace welkin::tracer {
namespace {

using Flat = std::array<double, 2>;

// Twice the area; positive for a left turn.
double turn(const Flat& a, const Flat& b, const Flat& c) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

// The two axes in which the outline is largest and runs anticlockwise, by Newell's normal. Dropping the third
// keeps exactly in line what was.
std::array<size_t, 2> plane_of(std::span<const Point> outline) {
  Point normal{};
  for (size_t axis = 0; axis < 3; ++axis) {
    const auto flat = [&](size_t i) { return Flat{outline[i][(axis + 1) % 3], outline[i][(axis + 2) % 3]}; };
    for (size_t i = 2; i < outline.size(); ++i) normal[axis] += turn(flat(0), flat(i - 1), flat(i));
  }
  const auto axis = static_cast<size_t>(
      std::ranges::max_element(normal, {}, [](double part) { return std::abs(part); }) - normal.begin());
  const size_t u = (axis + 1) % 3, v = (axis + 2) % 3;
  return normal[axis] > 0 ? std::array{u, v} : std::array{v, u};
}

// Onto whole numbers under 2^25, for which `turn` is exact: rounding would put a point that is nearly in line
// on both sides of it. The grid is finer than the floats that the triangles end in.
void snap(std::span<Flat> points) {
  const Flat first = points[0];
  double reach = 1e-30;
  for (const Flat& p : points)
    reach = std::max({reach, std::abs(p[0] - first[0]), std::abs(p[1] - first[1])});
  const double scale = std::ldexp(1, 24 - std::ilogb(reach));
  for (Flat& p : points) p = {std::round(scale * (p[0] - first[0])), std::round(scale * (p[1] - first[1]))};
}

// Finds the points in a triangle without trying them all. Each range of nodes has its root in the middle.
class PointTree {
 public:
  explicit PointTree(std::span<const Flat> points) {
    nodes_.reserve(points.size());
    for (unsigned i = 0; i < points.size(); ++i) nodes_.push_back({points[i], {}, {}, i});
    build(nodes_);
  }

  // Whether a point in or on an anticlockwise triangle passes a test of its index.
  template <class Test>
  [[nodiscard]] bool any_in(const std::array<Flat, 3>& triangle, const Test& test) const {
    return search(nodes_, triangle, test);
  }

 private:
  struct Node {
    Flat point, low, high;
    unsigned index;
  };

  static void build(std::span<Node> nodes) {
    if (nodes.empty()) return;
    Flat low = nodes[0].point, high = low;
    for (const Node& node : nodes) {
      low = {std::min(low[0], node.point[0]), std::min(low[1], node.point[1])};
      high = {std::max(high[0], node.point[0]), std::max(high[1], node.point[1])};
    }
    const size_t middle = nodes.size() / 2, axis = high[1] - low[1] > high[0] - low[0];
    std::ranges::nth_element(nodes, nodes.begin() + std::ssize(nodes) / 2, {},
                             [&](const Node& node) { return node.point[axis]; });
    nodes[middle].low = low;
    nodes[middle].high = high;
    build(nodes.first(middle));
    build(nodes.subspan(middle + 1));
  }

  static bool touches(const std::array<Flat, 3>& t, const Flat& low, const Flat& high) {
    for (size_t axis = 0; axis < 2; ++axis) {
      const auto [least, most] = std::minmax({t[0][axis], t[1][axis], t[2][axis]});
      if (most < low[axis] || least > high[axis]) return false;
    }
    for (size_t i = 0; i < 3; ++i) {
      const Flat &a = t[i], &b = t[(i + 1) % 3];
      if (turn(a, b, {b[1] < a[1] ? high[0] : low[0], b[0] > a[0] ? high[1] : low[1]}) < 0) return false;
    }
    return true;
  }

  template <class Test>
  static bool search(std::span<const Node> nodes, const std::array<Flat, 3>& triangle, const Test& test) {
    if (nodes.empty()) return false;
    const size_t middle = nodes.size() / 2;
    const Node& root = nodes[middle];
    return touches(triangle, root.low, root.high) &&
           ((test(root.index) && touches(triangle, root.point, root.point)) ||
            search(nodes.first(middle), triangle, test) || search(nodes.subspan(middle + 1), triangle, test));
  }

  std::vector<Node> nodes_;
};

class Clipper {
 public:
  Clipper(std::span<const Flat> points, std::vector<Corners>& triangles)
      : points_(points), tree_(points), triangles_(triangles), left_(points.size()) {
    const auto count = static_cast<unsigned>(points.size());
    for (unsigned i = 0; i < count; ++i) ring_.push_back({(i + count - 1) % count, (i + 1) % count, false});
    std::iota(left_.begin(), left_.end(), 0U);
  }

  // An outline that crosses itself runs out of ears. It loses its smallest corner, and in the end is fanned.
  void run() {
    constexpr int kMostRounds = 64;
    for (int round = 0; round < kMostRounds && !done(); ++round) {
      if (!clip_ears()) clip(std::ranges::min(left_, {}, [&](unsigned i) { return std::abs(turn_at(i)); }));
      std::erase_if(left_, [&](unsigned i) { return ring_[i].clipped; });
    }
    for (size_t i = 2; i < left_.size(); ++i) triangles_.push_back({left_[0], left_[i - 1], left_[i]});
  }

 private:
  struct Link {
    unsigned before, after;
    bool clipped;
  };

  [[nodiscard]] bool done() const { return triangles_.size() + 3 >= points_.size(); }
  [[nodiscard]] double turn_at(unsigned i) const {
    return turn(points_[ring_[i].before], points_[i], points_[ring_[i].after]);
  }

  // The far side of a cut to a hole shares its corners with the near side, and is not in the way.
  [[nodiscard]] bool is_ear(unsigned i) const {
    if (turn_at(i) <= 0) return turn_at(i) == 0;
    const std::array triangle{points_[ring_[i].before], points_[i], points_[ring_[i].after]};
    return !tree_.any_in(triangle, [&](unsigned other) {
      return !ring_[other].clipped && turn_at(other) <= 0 &&
             std::ranges::count(triangle, points_[other]) == 0;
    });
  }

  void clip(unsigned i) {
    const unsigned before = ring_[i].before, after = ring_[i].after;
    triangles_.push_back({before, i, after});
    ring_[before].after = after;
    ring_[after].before = before;
    ring_[i].clipped = true;
  }

  // A cut changes only its two neighbours, which wait for their turn again: that keeps triangles small.
  // Corners of no area go first, as they hide which way the outline turns. Returns whether any was cut.
  bool clip_ears() {
    const size_t before = triangles_.size();
    std::deque<std::pair<unsigned, unsigned>> waiting;
    std::vector<unsigned> tickets(points_.size());
    const auto wait = [&](unsigned i) {
      waiting.emplace(turn_at(i) == 0 ? waiting.begin() : waiting.end(), i, ++tickets[i]);
    };
    for (const unsigned i : left_) wait(i);
    while (!waiting.empty() && !done()) {
      const auto [i, ticket] = waiting.front();
      waiting.pop_front();
      if (ticket != tickets[i] || !is_ear(i)) continue;
      clip(i);
      wait(ring_[i].before);
      wait(ring_[i].after);
    }
    return triangles_.size() > before;
  }

  std::span<const Flat> points_;
  PointTree tree_;
  std::vector<Corners>& triangles_;
  std::vector<Link> ring_;
  std::vector<unsigned> left_;
};

}  // namespace

void triangulate(std::span<const Point> outline, std::vector<Corners>& triangles) {
  triangles.clear();
  if (outline.size() == 3) triangles.push_back({0, 1, 2});
  if (outline.size() <= 3) return;
  const std::array plane = plane_of(outline);
  const auto flat = [&](size_t i) { return Flat{outline[i][plane[0]], outline[i][plane[1]]}; };
  if (outline.size() == 4) {
    const unsigned from = turn(flat(0), flat(1), flat(2)) < 0 || turn(flat(0), flat(2), flat(3)) < 0;
    triangles = {{from, from + 1, from + 2}, {from, from + 2, (from + 3) % 4}};
    return;
  }
  std::vector<Flat> points(outline.size());
  for (size_t i = 0; i < points.size(); ++i) points[i] = flat(i);
  snap(points);
  Clipper(points, triangles).run();
}

}  // namespace welkin::tracer
