#include "formats/baked_sky.hpp"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfPartType.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <ImfVersion.h>

#include <filesystem>
#include <ranges>

#include "cpu/device.hpp"
#include "formats/exr.hpp"
#include "formats/layout_tags.hpp"
#include "image/map_rows.hpp"
#include "image/view.hpp"
#include "welkin/files.h"

namespace welkin::core {
namespace {

// A bake may be far larger than a map, so it is read a strip at a time.
class Strips {
 public:
  explicit Strips(Imf::MultiPartInputFile& file)
      : part_(file, 0), size_(part_.header().dataWindow().size() + Imath::V2i(1)) {}

  [[nodiscard]] int width() const { return size_.x; }
  [[nodiscard]] int height() const { return size_.y; }

  // RGB, four floats apart.
  std::span<const float> read(Rows rows) {
    rgba_.resize(4 * static_cast<size_t>(width()) * static_cast<size_t>(rows.end - rows.first));
    const Imath::Box2i strip({0, rows.first}, {width() - 1, rows.end - 1});
    Imf::FrameBuffer frame;
    for (size_t c = 0; c < 3; ++c)
      frame.insert(kExrChannels[c], Imf::Slice::Make(Imf::FLOAT, &rgba_[c], strip, 4 * sizeof(float)));
    part_.setFrameBuffer(frame);
    part_.readPixels(rows.first, rows.end - 1);
    return rgba_;
  }

 private:
  Imf::InputPart part_;
  Imath::V2i size_;
  RawFloats rgba_;
};

// Whether it is still one flat RGB picture that has not been cropped or moved.
bool has_form_of_bake(const Imf::Header& header) {
  const Imath::Box2i& window = header.dataWindow();
  const auto is_whole = [&](const char* name) {
    const Imf::Channel* channel = header.channels().findChannel(name);
    return channel && channel->xSampling == 1 && channel->ySampling == 1;
  };
  return window == header.displayWindow() && window.min == Imath::V2i(0) &&
         window.max.x < WELKIN_MAX_IMAGE_WIDTH &&
         window.max.y < WELKIN_MAX_IMAGE_PIXELS / (window.max.x + 1) &&
         !(header.hasType() && Imf::isDeepData(header.type())) && std::ranges::all_of(kExrChannels, is_whole);
}

std::string digest_of(Strips& image) {
  PixelDigest digest;
  const int step = std::max((1 << 21) / image.width() / 16, 1) * 16;
  for (int top = 0; top < image.height(); top += step) {
    digest.add(static_cast<size_t>(top) * static_cast<size_t>(image.width()),
               image.read({top, std::min(top + step, image.height())}));
  }
  return digest.text(image.width());
}

// ---- Welkin 0.1 wrote no digest. ----

// Programs that save an EXR add attributes of their own, if only its `type`.
bool has_header_of_first_release(const std::string& path) {
  // As it is stored: OpenEXR's file classes fill in the type.
  Imf::StdIFStream stream(path.c_str());
  stream.seekg(kBytesBeforeExrHeader);
  int version = Imf::EXR_VERSION;
  Imf::Header header;
  header.readFrom(stream, version);
  constexpr std::string_view kAttributes =
      "channels chromaticities compression dataWindow displayWindow lineOrder pixelAspectRatio "
      "screenWindowCenter screenWindowWidth welkin:preset whiteLuminance";
  for (auto attribute = header.begin(); attribute != header.end(); ++attribute) {
    if (!text::has_word(kAttributes, attribute.name())) return false;
  }
  return header.compression() == Imf::ZIP_COMPRESSION && Imf::hasWhiteLuminance(header) &&
         Imf::hasChromaticities(header);
}

// The rows that the sun may touch. It is found in a small image, where it keeps its energy.
std::vector<int> rows_of_sun(const welkin_sky& sky, welkin_view view) {
  const int height = height_of(view);
  view.width = std::min(view.width, 128);
  view.parts = WELKIN_SUN;
  const SkyView small = resolve_view(sky, view, Target::kFile);
  RawFloats drawn(4 * static_cast<size_t>(small.width) * static_cast<size_t>(small.height));
  draw_map_rows(sky, device_or_cpu(nullptr), small, {0, small.height}, drawn.data());
  std::vector<int> rows;
  for (int y = 0; y < small.height; ++y) {
    const auto row = std::span(drawn).subspan(4 * static_cast<size_t>(y * small.width),
                                              4 * static_cast<size_t>(small.width));
    if (std::ranges::none_of(row | std::views::stride(4), [](float red) { return red > 0; })) continue;
    rows.append_range(
        std::views::iota(y * height / small.height, ((y + 1) * height + small.height - 1) / small.height));
  }
  return rows;
}

// Whether the pixels are within 3 % of this view of the sky: all but a thousandth of those in up to 256 rows,
// and every one in the sun's rows, where a few hold most of the light.
bool shows(Strips& image, double luminance_per_unit, const welkin_sky& sky, const welkin_view& view) {
  const SkyView resolved = resolve_view(sky, view, Target::kFile);
  RawFloats drawn(4 * static_cast<size_t>(image.width()));
  const auto wrong_pixels = [&](int y) {
    draw_map_rows(sky, device_or_cpu(nullptr), resolved, {y, y + 1}, drawn.data());
    const auto stored = image.read({y, y + 1});
    int wrong = 0;
    for (size_t i = 0; i < drawn.size(); i += 4) {
      // A half float is coarse near zero.
      const double tolerance =
          0.03 * std::max({drawn[i], drawn[i + 1], drawn[i + 2]}) + 1e-7 * luminance_per_unit;
      const auto agrees = [&](size_t c) {
        return std::abs(stored[i + c] * luminance_per_unit - drawn[i + c]) <= tolerance;
      };
      wrong += agrees(0) && agrees(1) && agrees(2) ? 0 : 1;
    }
    return wrong;
  };
  const int step = (image.height() + 255) / 256;
  int allowed = image.width() * (image.height() / step) / 1000;
  for (int y = step / 2; y < image.height() && allowed >= 0; y += step) allowed -= wrong_pixels(y);
  return allowed >= 0 &&
         std::ranges::all_of(rows_of_sun(sky, view), [&](int y) { return wrong_pixels(y) == 0; });
}

// The file says neither how it is projected nor whether it has the dome, so each is tried. One without the
// sun cannot be told from one whose sun was painted out, and is taken at its pixels.
bool shows_its_sky(Strips& image, const Imf::Header& header, welkin_params params) {
  params.set(param::air_height, 8);  // that release's one profile
  welkin_sky* prepared = nullptr;
  if (!Imf::hasWhiteLuminance(header) || welkin_params_read_files(&params, nullptr) != WELKIN_OK ||
      welkin_sky_prepare(&params, nullptr, nullptr, &prepared) != WELKIN_OK)
    return false;
  const std::unique_ptr<welkin_sky, decltype(&welkin_sky_destroy)> sky(prepared, welkin_sky_destroy);
  for (const int projection : {WELKIN_LATLONG, WELKIN_EQUAL_AREA, WELKIN_CUBE, WELKIN_FISHEYE}) {
    for (const int parts : {WELKIN_SUN_AND_SKY, WELKIN_SUN}) {
      const welkin_view view{projection, image.width(), 0, parts, /*absolute=*/1, 0, 0, 0, 0};
      if (height_of(view) == image.height() && shows(image, Imf::whiteLuminance(header), *sky, view))
        return true;
    }
  }
  return false;
}

// ----

// By its digest or, if it has none, by its header.
bool has_pixels_as_written(Imf::MultiPartInputFile& file, const std::string& path) {
  const std::string digest = string_attribute(file.header(0), kDigestAttribute);
  if (digest.empty()) return has_header_of_first_release(path);
  if (!has_form_of_bake(file.header(0))) return false;
  Strips image(file);
  return digest == digest_of(image);
}

bool is_edited(Imf::MultiPartInputFile& file, const std::string& path, const welkin_params& params) {
  const Imf::Header& header = file.header(0);
  // A render is no map, whatever has been done to it.
  if (string_attribute(header, kProjectionTag) == kProjectionNames[WELKIN_PERSPECTIVE]) return false;
  if (has_pixels_as_written(file, path)) return false;
  if (!string_attribute(header, kDigestAttribute).empty() || !has_form_of_bake(header)) return true;
  Strips image(file);
  return !shows_its_sky(image, header, params);
}

}  // namespace

std::optional<BakedSky> baked_sky(const std::string& path) {
  return reading_exr(path, [&]() -> std::optional<BakedSky> {
    Imf::MultiPartInputFile file(path.c_str(), exr_threads());
    const std::string preset = string_attribute(file.header(0), kPresetAttribute);
    if (preset.empty()) return std::nullopt;
    BakedSky baked;
    if (welkin_params_from_json(&baked.params, preset.c_str(),
                                std::filesystem::path(path).parent_path().c_str()) != WELKIN_OK)
      throw Error(std::format("the preset in it: {}", welkin_last_error()));
    baked.edited = is_edited(file, path, baked.params);
    return baked;
  });
}

bool is_untouched_exr(const std::string& path) {
  try {
    Imf::MultiPartInputFile file(path.c_str(), exr_threads());
    // The digest does not cover a mask or a layer that has been added.
    const Imf::ChannelList& channels = file.header(0).channels();
    for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
      if (!std::ranges::contains(kExrChannels, std::string_view(channel.name()))) return false;
    }
    return file.parts() == 1 && has_pixels_as_written(file, path);
  } catch (const Iex::BaseExc&) {
    return false;
  }
}

}  // namespace welkin::core
