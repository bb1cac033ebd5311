// Finds which column of a list of directions holds which angle, from its header or its comments. The
// functions throw where those leave a doubt.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace welkin::cli {

struct Columns {
  size_t elevation = 0, azimuth = 1, count = 2;
  bool operator==(const Columns&) const = default;
};

// `cells` are those of `line`.
Columns columns_of_header(std::span<const std::string_view> cells, std::string_view line);

// From a comment that is a header for rows of `count` cells, as NumPy and gnuplot write it:
// "# azimuth elevation", "# columns: Azimuth (deg N), Elevation (deg)". Nothing if all are prose.
std::optional<Columns> columns_in_comments(std::span<const std::string> comments, size_t count);

// Throws if prose hints that the rows are not an elevation and then an azimuth, in degrees.
void check_prose(std::span<const std::string> comments);

}  // namespace welkin::cli
