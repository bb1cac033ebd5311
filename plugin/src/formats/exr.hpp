// What the sources that call OpenEXR share.
#pragma once

#include <IexBaseExc.h>
#include <ImfForward.h>

#include <span>

#include "formats/picture.hpp"
#include "system/read_file.hpp"

namespace welkin::core {

inline constexpr size_t kBytesBeforeExrHeader = 8;  // the magic number and the version
inline constexpr std::array kExrChannels{"R", "G", "B"};
inline constexpr const char* kInteropAttribute = "colorInteropID";

// Welkin's own attributes beside those of layout_tags.hpp, both strings: the sky as JSON, and the pixels'
// digest.
inline constexpr const char *kPresetAttribute = "welkin:preset", *kDigestAttribute = "welkin:pixels";

// Empty if the header has no such string.
std::string string_attribute(const Imf::Header& header, const char* name);

// Starts OpenEXR's threads if need be, and gives the number that a file should plan for.
int exr_threads();

// What OpenEXR's exception means to a user.
Error exr_error(const std::string& path, const Iex::BaseExc& error);

template <class Read>
auto reading_exr(const std::string& path, Read&& read) {
  open_to_read(path);
  try {
    return read();
  } catch (const Error& error) {
    throw file_error("read", path, error.what());
  } catch (const Iex::BaseExc& error) {
    throw exr_error(path, error);
  }
}

// The channels that hold a file's picture, among all its parts and layers.
struct ExrLayer {
  enum class Kind { kRgb, kXyz, kLuminanceChroma, kGrey };

  int part = 0;
  std::string prefix;  // with its dot, or empty
  Kind kind = Kind::kRgb;
  std::array<std::string, 3> channels;  // R G B, X Y Z, RY Y BY, or a grey in the first; empty if absent
};

// Throws if there is no picture, or several and no sign of which is meant.
ExrLayer main_layer(const Imf::MultiPartInputFile& file);

// Composites each pixel's samples into `picture`, which is the size of the data window and black.
void flatten_deep(Imf::MultiPartInputFile& file, const ExrLayer& layer, Picture& picture);

// Tells whether any pixel of an image has changed, however the file is compressed or tiled. It is a sum of
// hashes of each pixel's place and value, so pixels may be added in any order. Files hold it: do not change
// it.
class PixelDigest {
 public:
  // `first` counts pixels from the image's top left.
  void add(size_t first, std::span<const float> rgba);
  // Always 16 hex digits.
  [[nodiscard]] std::string text(int width) const;

 private:
  uint64_t sum_ = 0;
};

}  // namespace welkin::core
