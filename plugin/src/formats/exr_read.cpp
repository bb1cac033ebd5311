// Reads an EXR of any layout as one flat RGB picture.
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfPartType.h>
#include <ImfRgbaYca.h>
#include <ImfStandardAttributes.h>
#include <OpenEXRConfig.h>

#include "formats/colour_tags.hpp"
#include "formats/exr.hpp"
#include "formats/layout_tags.hpp"

namespace welkin::core {
namespace {

using Kind = ExrLayer::Kind;

Picture picture_of_size(const Imath::Box2i& window) {
  Picture picture;
  picture.resize(1LL + window.max.x - window.min.x, 1LL + window.max.y - window.min.y);
  return picture;
}

// A channel that is stored for only every nth pixel is interpolated between those.
void spread(std::span<const float> samples, const Imf::Channel& channel, size_t c, Picture& picture) {
  const int across = channel.xSampling, down = channel.ySampling;
  const int columns = picture.width / across, rows = picture.height / down;
  const auto at = [&](int x, int y) {
    const int index = std::min(y, rows - 1) * columns + std::min(x, columns - 1);
    return samples[static_cast<size_t>(index)];
  };
  const auto blend = [](float a, float b, int step, int steps) {
    return step == 0 ? a : std::lerp(a, b, static_cast<float>(step) / static_cast<float>(steps));
  };
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const auto along = [&](int row) {
        return blend(at(x / across, row), at(x / across + 1, row), x % across, across);
      };
      picture.rgb[picture.offset(x, y) + c] = blend(along(y / down), along(y / down + 1), y % down, down);
    }
  }
}

// Scan lines or tiles, in any order and of any type; of a mip or rip map, the finest level.
void read_flat(Imf::MultiPartInputFile& file, const ExrLayer& layer, Picture& picture) {
  Imf::InputPart part(file, layer.part);
  const Imath::Box2i window = part.header().dataWindow();
  Imf::FrameBuffer frame;
  std::array<std::vector<float>, 3> sparse;
  for (size_t c = 0; c < 3; ++c) {
    if (layer.channels[c].empty()) continue;
    const Imf::Channel& channel = part.header().channels()[layer.channels[c]];
    if (channel.xSampling == 1 && channel.ySampling == 1) {
      frame.insert(layer.channels[c],
                   Imf::Slice::Make(Imf::FLOAT, &picture.rgb[c], window, 3 * sizeof(float)));
      continue;
    }
    const auto columns = static_cast<size_t>(picture.width / channel.xSampling);
    sparse[c].resize(columns * static_cast<size_t>(picture.height / channel.ySampling));
    frame.insert(layer.channels[c],
                 Imf::Slice::Make(Imf::FLOAT, sparse[c].data(), window, sizeof(float),
                                  columns * sizeof(float), channel.xSampling, channel.ySampling));
  }
  part.setFrameBuffer(frame);
  part.readPixels(window.min.y, window.max.y);
  for (size_t c = 0; c < 3; ++c) {
    if (!sparse[c].empty()) spread(sparse[c], part.header().channels()[layer.channels[c]], c, picture);
  }
}

// RY is (R - Y) / Y and BY is (B - Y) / Y; green is what is left of the luminance.
void rgb_from_chroma(const Imf::Chromaticities& primaries, Picture& picture) {
  const Imath::V3f weights = Imf::RgbaYca::computeYw(primaries);
  for (size_t i = 0; i < picture.rgb.size(); i += 3) {
    float* rgb = &picture.rgb[i];
    const float y = rgb[1], red = (rgb[0] + 1) * y, blue = (rgb[2] + 1) * y;
    const float green = (y - red * weights.x - blue * weights.z) / weights.y;
    std::ranges::copy(std::isinf(y) ? std::array{y, y, y} : std::array{red, green, blue}, rgb);
  }
}

Picture read_data_window(Imf::MultiPartInputFile& file, const ExrLayer& layer) {
  const Imf::Header& header = file.header(layer.part);
  Picture picture = picture_of_size(header.dataWindow());
  const bool deep = header.hasType() && Imf::isDeepData(header.type());
  if (deep || std::ranges::contains(layer.channels, "")) std::ranges::fill(picture.rgb, 0.0F);
  deep ? flatten_deep(file, layer, picture) : read_flat(file, layer, picture);
  if (layer.kind == Kind::kLuminanceChroma)
    rgb_from_chroma(Imf::hasChromaticities(header) ? Imf::chromaticities(header) : Imf::Chromaticities(),
                    picture);
  if (layer.kind == Kind::kGrey) {
    for (size_t i = 0; i < picture.rgb.size(); i += 3)
      picture.rgb[i + 1] = picture.rgb[i + 2] = picture.rgb[i];
  }
  return picture;
}

// The picture is the display window: black where there is no data, and without the data that lie outside.
Picture in_display_window(Picture data, const Imf::Header& header) {
  const Imath::Box2i &stored = header.dataWindow(), &shown = header.displayWindow();
  if (stored == shown) return data;
  Picture picture = picture_of_size(shown);
  std::ranges::fill(picture.rgb, 0.0F);
  const int left = std::max(stored.min.x, shown.min.x), right = std::min(stored.max.x, shown.max.x);
  for (int y = std::max(stored.min.y, shown.min.y); left <= right && y <= std::min(stored.max.y, shown.max.y);
       ++y) {
    std::copy_n(&data.rgb[data.offset(left - stored.min.x, y - stored.min.y)], 3 * (right - left + 1),
                &picture.rgb[picture.offset(left - shown.min.x, y - shown.min.y)]);
  }
  return picture;
}

// A colorInteropID outranks the chromaticities. The parts of a file share those of the first.
void read_colours(const Imf::Header& header, const Imf::Header& first, Kind kind, Picture& picture) {
  if (Imf::hasWhiteLuminance(header)) picture.meaning.state_luminance(Imf::whiteLuminance(header));
  if (kind == Kind::kXyz) {
    picture.meaning.to_rec709 = to_rec709(kCieXyz);
    return;
  }
  std::string id = string_attribute(header, kInteropAttribute);
  if (id.empty()) id = string_attribute(first, kInteropAttribute);
  const bool has_id = !id.empty() && id != "data" && id != "unknown";
  if (!has_id || !apply_interop_id(id, picture)) {
    if (Imf::hasChromaticities(first)) {
      const Imf::Chromaticities& c = Imf::chromaticities(first);
      picture.meaning.to_rec709 = to_rec709(
          {{c.red.x, c.red.y}, {c.green.x, c.green.y}, {c.blue.x, c.blue.y}, {c.white.x, c.white.y}});
    }
    if (has_id) {
      picture.warning = std::format("is in the colour space {}, which is not known, and is read as linear {}",
                                    text::shown(id), picture.meaning.to_rec709 ? "RGB" : "Rec.709");
    }
  }
  if (kind == Kind::kGrey) picture.meaning.to_rec709.reset();
}

Picture decode(const std::string& path) {
  Imf::MultiPartInputFile file(path.c_str(), exr_threads());
  const ExrLayer layer = main_layer(file);
  const Imf::Header& header = file.header(layer.part);
  Picture picture = read_data_window(file, layer);
  // A cube's faces fill the data window.
  if (Imf::hasEnvmap(header) && Imf::envmap(header) == Imf::ENVMAP_CUBE) {
    if (picture.height < 6) throw Error("it is marked as a cube map, but has too few rows for six faces");
    picture.layout = Layout::kOpenExrCube;
  } else {
    picture = in_display_window(std::move(picture), header);
    apply_layout_tags(string_attribute(header, kProjectionTag), string_attribute(header, kAxesTag),
                      !string_attribute(header, kPresetAttribute).empty(), picture);
  }
  picture.pixel_aspect = header.pixelAspectRatio();
  read_colours(header, file.header(0), layer.kind, picture);
  return picture;
}

}  // namespace

std::string string_attribute(const Imf::Header& header, const char* name) {
  const auto* attribute = header.findTypedAttribute<Imf::StringAttribute>(name);
  return attribute ? attribute->value() : std::string();
}

Error exr_error(const std::string& path, const Iex::BaseExc& error) {
  const std::string reason = text::replaced(error.what(), '\n', ' ');
  if (text::lower(reason).contains("unknown compression")) {
    return file_error("read", path,
                      "its compression is newer than OpenEXR " OPENEXR_VERSION_STRING
                      ", which this Welkin uses; save it with ZIP, PIZ, RLE, PXR24, B44, DWA or none");
  }
  return file_error("read", path, std::format("it is truncated or damaged ({})", reason));
}

Picture read_exr(const std::string& path) {
  return reading_exr(path, [&] { return decode(path); });
}

}  // namespace welkin::core
