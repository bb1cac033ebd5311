#pragma once

#include <optional>
#include <string_view>

namespace welkin::core {

// Degrees, from a latitude or longitude as people type it: 52.43, 52°25.9'N, S 33 26 10, -70:39.
// `hemispheres` is the letter for positive and the one for negative, in lower case.
std::optional<double> parse_coordinate(std::string_view typed, std::string_view hemispheres);

}  // namespace welkin::core
