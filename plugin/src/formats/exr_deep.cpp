// Deep EXR images, in which a pixel is a list of samples at different depths.
#include <ImfChannelList.h>
#include <ImfDeepFrameBuffer.h>
#include <ImfDeepScanLineInputPart.h>
#include <ImfDeepTiledInputPart.h>
#include <ImfHeader.h>
#include <ImfMultiPartInputFile.h>
#include <ImfPartType.h>

#include "formats/exr.hpp"

namespace welkin::core {
namespace {

// Of a band of rows.
constexpr size_t kMostSamples = size_t{1} << 26;

// Three colours, premultiplied; then alpha and depth.
using Sample = std::array<float, 5>;
constexpr size_t kAlpha = 3, kDepth = 4;

// From the front, each sample is dimmed by those before it.
void composite(std::span<Sample> samples, float* rgb) {
  std::ranges::stable_sort(samples, [](const Sample& a, const Sample& b) {
    return std::is_lt(std::weak_order(a[kDepth], b[kDepth]));
  });
  float clear = 1;
  for (const Sample& sample : samples) {
    for (size_t c = 0; c < 3; ++c) rgb[c] += clear * sample[c];
    clear *= 1 - sample[kAlpha];
    if (clear <= 0) break;
  }
}

// Reads bands of `rows` rows. The two functions take a band's first and last row.
void flatten(auto& part, int rows, const ExrLayer& layer, Picture& picture, const auto& read_counts,
             const auto& read_samples) {
  const Imath::Box2i window = part.header().dataWindow();
  const bool own_alpha = part.header().channels().findChannel(layer.prefix + "A") != nullptr;
  const std::array<std::string, 5> names{layer.channels[0], layer.channels[1], layer.channels[2],
                                         own_alpha ? layer.prefix + "A" : "A", "Z"};
  for (int top = 0; top < picture.height; top += rows) {
    const int height = std::min(rows, picture.height - top);
    const Imath::Box2i band({window.min.x, window.min.y + top},
                            {window.max.x, window.min.y + top + height - 1});
    std::vector<unsigned> counts(picture.offset(0, height) / 3);
    std::vector<std::array<float*, 5>> starts(counts.size());
    Imf::DeepFrameBuffer frame;
    frame.insertSampleCountSlice(Imf::Slice::Make(Imf::UINT, counts.data(), band, sizeof(unsigned)));
    for (size_t c = 0; c < names.size(); ++c) {
      if (names[c].empty()) continue;
      const Imf::Slice slice = Imf::Slice::Make(Imf::FLOAT, &starts[0][c], band, sizeof(starts[0]));
      frame.insert(names[c], Imf::DeepSlice(Imf::FLOAT, slice.base, slice.xStride, slice.yStride,
                                            sizeof(Sample), 1, 1, /*fillValue=*/c == kAlpha ? 1 : 0));
    }
    part.setFrameBuffer(frame);
    read_counts(band.min.y, band.max.y);

    const size_t total = std::ranges::fold_left(counts, size_t{0}, std::plus());
    if (total > kMostSamples) throw Error("it has too many deep samples; flatten it");
    std::vector<Sample> samples(total + 1);
    for (size_t i = 0, first = 0; i < counts.size(); first += counts[i++]) {
      for (size_t c = 0; c < names.size(); ++c) starts[i][c] = &samples[first][c];
    }
    read_samples(band.min.y, band.max.y);
    for (size_t i = 0, first = 0; i < counts.size(); first += counts[i++])
      composite(std::span(samples).subspan(first, counts[i]), &picture.rgb[picture.offset(0, top) + 3 * i]);
  }
}

}  // namespace

void flatten_deep(Imf::MultiPartInputFile& file, const ExrLayer& layer, Picture& picture) {
  if (file.header(layer.part).type() == Imf::DEEPSCANLINE) {
    Imf::DeepScanLineInputPart part(file, layer.part);
    return flatten(
        part, 32, layer, picture, [&](int first, int last) { part.readPixelSampleCounts(first, last); },
        [&](int first, int last) { part.readPixels(first, last); });
  }
  Imf::DeepTiledInputPart part(file, layer.part);
  const int rows = static_cast<int>(std::min(part.tileYSize(), static_cast<unsigned>(picture.height)));
  const int last_column = part.numXTiles() - 1;
  const auto tile_row = [&](int y) { return (y - part.header().dataWindow().min.y) / rows; };
  flatten(
      part, rows, layer, picture,
      [&](int first, int last) {
        part.readPixelSampleCounts(0, last_column, tile_row(first), tile_row(last));
      },
      [&](int first, int last) { part.readTiles(0, last_column, tile_row(first), tile_row(last)); });
}

}  // namespace welkin::core
