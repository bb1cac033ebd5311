#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>
#include <half.h>

#include <format>

#include "cpu/threads.hpp"
#include "formats/images.hpp"
#include "parameters/read_file.hpp"
#include "welkin/text.hpp"

namespace welkin::core {
namespace {

constexpr std::array kChannels{"R", "G", "B"};
constexpr const char* kPresetAttribute = "welkin:preset";

// OpenEXR has one pool for the whole process; one that a host has sized is left alone.
int exr_threads() {
  const int wanted = thread_count() > 1 ? thread_count() : 0;
  if (Imf::globalThreadCount() == 0) Imf::setGlobalThreadCount(wanted);
  return wanted;
}

Picture decode(const std::string& path) {
  Imf::InputFile file(path.c_str(), exr_threads());
  const Imf::Header& header = file.header();
  const Imath::Box2i window = header.dataWindow();
  if (window != header.displayWindow()) throw Error("its data window is not the whole picture");
  if (Imf::hasEnvmap(header) && Imf::envmap(header) != Imf::ENVMAP_LATLONG)
    throw Error("it is a cube map, not a lat-long map");
  check_map_size(1LL + window.max.x - window.min.x, 1LL + window.max.y - window.min.y);
  const auto has = [&](const char* channel) { return header.channels().findChannel(channel) != nullptr; };
  const bool grey = has("Y") && !has("RY") && !has("R");
  if (!grey && !std::ranges::all_of(kChannels, has))
    throw Error("it needs the channels R, G and B, or Y alone");

  Picture picture{window.size().x + 1, window.size().y + 1, {}};
  picture.rgb.resize(3 * static_cast<size_t>(picture.width) * static_cast<size_t>(picture.height));
  Imf::FrameBuffer frame;
  for (size_t c = 0; c < (grey ? 1 : 3); ++c) {
    frame.insert(grey ? "Y" : kChannels[c],
                 Imf::Slice::Make(Imf::FLOAT, &picture.rgb[c], window, 3 * sizeof(float)));
  }
  file.setFrameBuffer(frame);
  file.readPixels(window.min.y, window.max.y);
  if (grey) {
    for (size_t i = 0; i < picture.rgb.size(); i += 3)
      picture.rgb[i + 1] = picture.rgb[i + 2] = picture.rgb[i];
  } else if (Imf::hasChromaticities(header) && Imf::chromaticities(header) != Imf::Chromaticities()) {
    const Imf::Chromaticities& c = Imf::chromaticities(header);
    picture.convert_from(
        {{c.red.x, c.red.y}, {c.green.x, c.green.y}, {c.blue.x, c.blue.y}, {c.white.x, c.white.y}});
  }
  return picture;
}

std::vector<half> as_halves(const float* values, size_t count) {
  if (const float largest = *std::max_element(values, values + count); largest > HALF_MAX) {
    throw Error(std::format(
        "a pixel of {:.3g} is over the 65504 that half floats hold; leave out `half` or the sun", largest));
  }
  return {values, values + count};
}

template <class Read>
auto reading(const std::string& path, Read&& read) {
  open_to_read(path);
  try {
    return read();
  } catch (const Error& error) {
    throw file_error("read", path, error.what());
  } catch (const Iex::BaseExc& error) {
    throw file_error("read", path,
                     std::format("it is truncated, damaged or not an EXR image ({})",
                                 text::replaced(error.what(), '\n', ' ')));
  }
}

}  // namespace

Picture read_exr(const std::string& path) {
  return reading(path, [&] { return decode(path); });
}

std::string read_exr_preset(const std::string& path) {
  return reading(path, [&] {
    const Imf::InputFile file(path.c_str(), 0);
    const auto* preset = file.header().findTypedAttribute<Imf::StringAttribute>(kPresetAttribute);
    return preset ? preset->value() : std::string();
  });
}

void write_exr(AtomicFile& file, const ImageSource& image, bool half_floats) {
  const Imf::PixelType type = half_floats ? Imf::HALF : Imf::FLOAT;
  const size_t value_bytes = half_floats ? sizeof(half) : sizeof(float);
  Imf::Header header(image.width, image.height);
  for (const char* channel : kChannels) header.channels().insert(channel, Imf::Channel(type));
  const auto point = [](Chromaticity c) {
    return Imath::V2f(static_cast<float>(c.x), static_cast<float>(c.y));
  };
  Imf::addChromaticities(header, {point(image.space.red), point(image.space.green), point(image.space.blue),
                                  point(image.space.white)});
  Imf::addWhiteLuminance(header, static_cast<float>(image.luminance_per_unit));
  if (!image.stamp.empty()) header.insert("welkin:frame", Imf::StringAttribute(image.stamp));
  if (!image.preset.empty()) header.insert(kPresetAttribute, Imf::StringAttribute(image.preset));
  try {
    Imf::StdOFStream stream(file.stream(), file.path().c_str());
    Imf::OutputFile output(stream, header, exr_threads());
    image.each_strip([&](Rows rows, float* rgba) {
      const Imath::Box2i strip({0, rows.first}, {image.width - 1, rows.end - 1});
      const auto halves =
          half_floats ? as_halves(rgba, 4 * static_cast<size_t>(image.width * (rows.end - rows.first)))
                      : std::vector<half>();
      Imf::FrameBuffer frame;
      for (size_t c = 0; c < 3; ++c) {
        frame.insert(kChannels[c],
                     Imf::Slice::Make(type, half_floats ? static_cast<const void*>(&halves[c]) : rgba + c,
                                      strip, 4 * value_bytes));
      }
      output.setFrameBuffer(frame);
      output.writePixels(rows.end - rows.first);
    });
  } catch (const Iex::BaseExc& error) {
    throw file_error("write", file.path(), error.what());
  }
}

}  // namespace welkin::core
