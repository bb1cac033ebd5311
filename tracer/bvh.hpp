#pragma once

#include "scene.hpp"

namespace welkin::tracer {

struct Tree {
  int root = TRACER_NO_LINK;
  std::vector<unsigned> order;  // of the items, so that each leaf's are together
};

// Appends a tree over the boxes to `nodes`, by the surface area heuristic. Its leaves are triangles, in the
// tree's order from `first_triangle`; or, if that is negative, single instances by their own numbers.
Tree build_tree(std::span<const Box> boxes, int first_triangle, std::vector<TracerNode>& nodes);

}  // namespace welkin::tracer
