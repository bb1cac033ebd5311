#pragma once

#include "scene.hpp"

namespace welkin::tracer {

using Corners = std::array<unsigned, 3>;

// Replaces `triangles` with those that cover a roughly flat polygon, as indices into its outline. It may be
// concave, wound either way, and reach its holes along edges that it runs twice.
void triangulate(std::span<const Point> outline, std::vector<Corners>& triangles);

}  // namespace welkin::tracer
