// Finds the picture among an EXR's parts, layers and views.
#include <ImfChannelList.h>
#include <ImfMultiPartInputFile.h>
#include <ImfStandardAttributes.h>

#include <map>

#include "formats/exr.hpp"

namespace welkin::core {
namespace {

using Kind = ExrLayer::Kind;
// A layer's channels: their full names, by the last word of those in lower case.
using Channels = std::map<std::string, std::string>;

std::map<std::string, Channels> channels_by_prefix(const Imf::Header& header) {
  std::map<std::string, Channels> layers;
  for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) {
    const std::string name = channel.name();
    const size_t last_word = name.rfind('.') + 1;
    layers[name.substr(0, last_word)].emplace(text::lower(name.substr(last_word)), name);
  }
  return layers;
}

// Nothing for a layer of other data, such as depth, normals or motion.
std::optional<ExrLayer> picture_in(int part, const std::string& prefix, Channels channels) {
  const auto named = [&](std::string_view spellings) {
    for (const auto& [word, name] : channels) {
      if (text::has_word(spellings, word)) return name;
    }
    return std::string();
  };
  const std::array rgb{named("r red"), named("g green"), named("b blue")};
  const std::string y = named("y");
  if (std::ranges::count(rgb, "") <= 1) return ExrLayer{part, prefix, Kind::kRgb, rgb};
  if (!y.empty() && channels.contains("ry") && channels.contains("by"))
    return ExrLayer{part, prefix, Kind::kLuminanceChroma, {named("ry"), y, named("by")}};
  if (!y.empty() && channels.contains("x")) {
    if (!prefix.empty() || !channels.contains("z")) return std::nullopt;
    return ExrLayer{part, prefix, Kind::kXyz, {named("x"), y, named("z")}};
  }
  if (!y.empty()) return ExrLayer{part, prefix, Kind::kGrey, {y}};
  std::erase_if(channels,
                [](const auto& channel) { return text::has_word("a alpha z zback", channel.first); });
  if (channels.size() == 1) return ExrLayer{part, prefix, Kind::kGrey, {channels.begin()->second}};
  return std::nullopt;
}

struct Candidate {
  ExrLayer layer;
  std::string name;
  std::array<bool, 5> merits;  // the weightiest first
};

Candidate candidate(const Imf::Header& header, const ExrLayer& layer) {
  const std::string part_name = header.hasName() ? header.name() : "", full = part_name + "." + layer.prefix;
  const auto words = text::split(full, '.');
  const auto mentions = [&](std::string_view names) {
    return std::ranges::any_of(words, [&](auto word) { return text::has_word(names, text::lower(word)); });
  };
  // The first view is the default. A part names its own, and left is first by custom.
  const bool default_view = header.hasView() ? header.view() == "left"
                                             : Imf::hasMultiView(header) && !Imf::multiView(header).empty() &&
                                                   std::ranges::contains(words, Imf::multiView(header)[0]);
  // Channels with no prefix in the first part are the picture, by the format's own rule. The other names are
  // what renderers call the finished image, with Blender's compositor after its render.
  const bool is_colour = layer.kind != Kind::kGrey && layer.kind != Kind::kXyz;
  return {
      layer,
      layer.prefix.empty() ? part_name : layer.prefix.substr(0, layer.prefix.size() - 1),
      {layer.prefix.empty() && layer.part == 0 && is_colour && !mentions("albedo normal diffuse specular"),
       mentions("composite") && is_colour, mentions("combined beauty rgba rgb color colour image main c"),
       is_colour || (layer.prefix.empty() && layer.part == 0), default_view}};
}

}  // namespace

ExrLayer main_layer(const Imf::MultiPartInputFile& file) {
  std::vector<Candidate> found;
  for (int part = 0; part < file.parts(); ++part) {
    for (const auto& [prefix, channels] : channels_by_prefix(file.header(part))) {
      if (const auto layer = picture_in(part, prefix, channels))
        found.push_back(candidate(file.header(part), *layer));
    }
  }
  if (found.empty())
    throw Error("it has no picture: no layer has the channels R, G and B, or Y, or a single channel of grey");
  const Candidate best = std::ranges::max(found, {}, &Candidate::merits);
  std::vector<std::string> rivals;
  for (const Candidate& other : found) {
    if (other.merits == best.merits) rivals.push_back(other.name);
  }
  if (rivals.size() > 1) {
    throw Error(std::format("any of its layers {} could be the map; save the one that is as R, G and B",
                            text::shown(text::joined(rivals, ", "))));
  }
  return best.layer;
}

}  // namespace welkin::core
