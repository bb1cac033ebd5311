// From an image file to a map, with what its user should be told.
#pragma once

#include <string>

#include "sky/map.hpp"

namespace welkin::core {

enum class MapFormat { kNone, kExr, kOther };

// By how the file begins. One that is only named like a map is kOther, so that read_map says what is wrong.
MapFormat map_format(const std::string& path);

struct MapFile {
  std::shared_ptr<const Map> map;
  std::string warning;  // or empty
};

MapFile read_map(const std::string& path);

// Of its shape; the host counts its bad texels. Empty after the first time, and for a map from a file.
std::string warning_of_map_in_memory(const Map& map);

}  // namespace welkin::core
