// The one declaration of every parameter.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "welkin/welkin.h"

namespace welkin::core {

std::span<const welkin_parameter> parameter_table();

// By key or flag, in any letter case. Throws with the nearest spelling.
size_t parameter_index(std::string_view name);

// The parameter with the range that one model accepts.
welkin_parameter narrowed(welkin_parameter parameter, std::string_view model);

// The letters of a coordinate's positive and negative side.
std::string_view hemispheres(const welkin_parameter& coordinate);

// What the parameter takes, to follow "must be".
std::string valid_values(const welkin_parameter& parameter);

}  // namespace welkin::core
