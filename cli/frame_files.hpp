// The files of a sequence. -o does not name them one by one, so a frame replaces only a frame of Welkin's.
// Each is stamped with its recipe, by which --resume tells whether it belongs.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "welkin/welkin.hpp"

namespace welkin::cli {

// All that decides a frame's pixels, by the flags' names without their dashes. An empty value is a default.
using Recipe = std::map<std::string, std::string>;

// The part that the sky's parameters decide, but for the time and the exposure.
Recipe sky_recipe(const Params& params);
// Stands for what files hold, since the machines of a farm may know them by different paths.
std::string fingerprint(const std::vector<std::string>& files);
std::string stamp_of(const Recipe& recipe);

// Files appear whole, so one that exists is finished, unless it is a farm's empty placeholder.
bool is_finished(const std::string& path);
// Whether it is an image that Welkin made, whole and unchanged.
bool is_untouched(const std::string& path);
// Throws if writing a frame here would destroy an input, another frame, or a file of the user's.
void check_replaceable(const Params& params, const std::string& path);
// Throws, naming what differs, if Welkin made this frame in another way. A file of the user's passes.
void check_same_recipe(const std::string& path, const Recipe& recipe);

// The unfinished files that killed runs left in a folder; see <welkin/files.h>.
class Leftovers {
 public:
  explicit Leftovers(const std::filesystem::path& folder);
  // Those that were to become this frame, but for any that another run is still writing.
  void remove(const std::filesystem::path& frame, const Params& params) const;

 private:
  std::multimap<std::filesystem::path, std::filesystem::path> files_;
};

}  // namespace welkin::cli
