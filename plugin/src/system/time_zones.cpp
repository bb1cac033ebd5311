#include "system/time_zones.hpp"

#include <cstdlib>

const std::chrono::time_zone* welkin::core::time_zone_named(std::string_view name) {
  return std::chrono::locate_zone(name);
}

#if defined(__GLIBCXX__) && defined(__linux__)
namespace __gnu_cxx {

// Where libstdc++ reads the time zones; it calls this hook by name. Its own choice is fixed when the compiler
// is built, and may be a folder that only that machine has. It would then keep to the rules that were built
// into it, and miss the system's updates.
const char* zoneinfo_dir_override() {
  const char* folder = std::getenv("TZDIR");
  return folder && *folder ? folder : "/usr/share/zoneinfo";
}

}  // namespace __gnu_cxx
#endif
