// Writes EXR images.
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfOutputFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <half.h>

#include <atomic>
#include <bit>
#include <format>

#include "formats/colour_tags.hpp"
#include "formats/exr.hpp"
#include "formats/images.hpp"
#include "formats/layout_tags.hpp"
#include "system/threads.hpp"

namespace welkin::core {
namespace {

// As long as a digest, and with a control character, which no preset has.
constexpr std::string_view kDigestToCome = "digest to come\x01\x01";

// The finaliser of Steele, Lea and Flood's SplitMix64.
uint64_t mixed(uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

// The header is written before the pixels are made.
void fill_in_digest(std::ofstream& stream, const Imf::Header& header, const std::string& digest) {
  Imf::StdOSStream bytes;
  header.writeTo(bytes);
  const auto end = stream.tellp();
  stream.seekp(static_cast<std::streamoff>(kBytesBeforeExrHeader + bytes.str().find(kDigestToCome)))
      << digest;
  stream.seekp(end);
}

std::vector<half> as_halves(const float* values, size_t count) {
  if (const float largest = *std::max_element(values, values + count); largest > HALF_MAX) {
    throw Error(std::format(
        "a pixel of {:.3g} is over the 65504 that half floats hold; leave out `half` or the sun", largest));
  }
  return {values, values + count};
}

}  // namespace

void PixelDigest::add(size_t first, std::span<const float> rgba) {
  std::atomic<uint64_t> total = 0;
  parallel_ranges(rgba.size() / 4, size_t{1} << 14, [&](size_t begin, size_t end) {
    uint64_t sum = 0;
    for (size_t i = begin; i < end; ++i) {
      const auto bits = [&](size_t c) { return uint64_t{std::bit_cast<uint32_t>(rgba[4 * i + c])}; };
      sum += mixed(mixed((first + i) << 32 | bits(0)) + (bits(1) << 32 | bits(2)));
    }
    total += sum;
  });
  sum_ += total;
}

std::string PixelDigest::text(int width) const {
  return std::format("{:016x}", sum_ + mixed(static_cast<uint64_t>(width)));
}

void write_exr(AtomicFile& file, const ImageSource& image, bool half_floats) {
  const Imf::PixelType type = half_floats ? Imf::HALF : Imf::FLOAT;
  const size_t value_bytes = half_floats ? sizeof(half) : sizeof(float);
  Imf::Header header(image.width, image.height);
  for (const char* channel : kExrChannels) header.channels().insert(channel, Imf::Channel(type));
  const auto point = [](Chromaticity c) {
    return Imath::V2f(static_cast<float>(c.x), static_cast<float>(c.y));
  };
  Imf::addChromaticities(header, {point(image.space.red), point(image.space.green), point(image.space.blue),
                                  point(image.space.white)});
  Imf::addWhiteLuminance(header, static_cast<float>(image.luminance_per_unit));
  if (!image.stamp.empty()) header.insert("welkin:frame", Imf::StringAttribute(image.stamp));
  header.insert(kInteropAttribute, Imf::StringAttribute(interop_id(image.space)));
  for (const auto& [name, value] : layout_tags(image)) header.insert(name, Imf::StringAttribute(value));
  if (!image.preset.empty()) header.insert(kPresetAttribute, Imf::StringAttribute(image.preset));
  header.insert(kDigestAttribute, Imf::StringAttribute(std::string(kDigestToCome)));
  PixelDigest digest;
  try {
    Imf::StdOFStream stream(file.stream(), file.path().c_str());
    Imf::OutputFile output(stream, header, exr_threads());
    image.each_strip([&](Rows rows, float* rgba) {
      const Imath::Box2i strip({0, rows.first}, {image.width - 1, rows.end - 1});
      const auto width = static_cast<size_t>(image.width);
      const std::span values(rgba, 4 * width * static_cast<size_t>(rows.end - rows.first));
      const auto halves = half_floats ? as_halves(rgba, values.size()) : std::vector<half>();
      // The digest is of what a reader will find.
      std::ranges::copy(halves, rgba);
      digest.add(width * static_cast<size_t>(rows.first), values);
      Imf::FrameBuffer frame;
      for (size_t c = 0; c < 3; ++c) {
        frame.insert(kExrChannels[c],
                     Imf::Slice::Make(type, half_floats ? static_cast<const void*>(&halves[c]) : rgba + c,
                                      strip, 4 * value_bytes));
      }
      output.setFrameBuffer(frame);
      output.writePixels(rows.end - rows.first);
    });
    fill_in_digest(file.stream(), output.header(), digest.text(image.width));
  } catch (const Iex::BaseExc& error) {
    throw file_error("write", file.path(), error.what());
  }
}

}  // namespace welkin::core
