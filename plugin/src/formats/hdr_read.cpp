// Reads Radiance pictures, after Ward's "Real Pixels" (Graphics Gems II) and Radiance's "File Formats".
#include <fstream>

#include "formats/colour_tags.hpp"
#include "formats/layout_tags.hpp"
#include "system/read_file.hpp"

namespace welkin::core {
namespace {

constexpr double kLumensPerWatt = 179;  // Radiance's own convention
constexpr size_t kMostHeaderBytes = size_t{1} << 20;
constexpr int kMostBands = 1024;

using Words = std::vector<std::string_view>;

Words words_of(std::string_view line) {
  Words words;
  text::split_row(line, ' ', words);
  return words;
}

class Bytes {
 public:
  explicit Bytes(const std::string& path) {
    if (!file_.open(path, std::ios::in | std::ios::binary))
      throw Error(std::generic_category().message(errno));
  }

  uint8_t next() {
    const int byte = file_.sbumpc();
    if (byte == EOF) throw Error("it is truncated");
    return static_cast<uint8_t>(byte);
  }
  void fill(std::span<uint8_t> bytes) {
    for (uint8_t& byte : bytes) byte = next();
  }
  // Of the header, with tabs as blanks and without its ending.
  std::string line() {
    std::string line;
    for (char c = 0; (c = static_cast<char>(next())) != '\n';) {
      if (++header_bytes_ > kMostHeaderBytes) throw Error("its header is over the limit of 1 MB");
      if (c != '\r') line += c == '\t' ? ' ' : c;
    }
    return line;
  }

 private:
  std::filebuf file_;
  size_t header_bytes_ = 0;
};

// A line that is indented describes an input of the program that made the picture, and so counts for nothing.
struct Header {
  std::string format = "32-bit_rle_rgbe";
  // What the pixels have been multiplied by. Each program that does so adds a line.
  double exposure = 1;
  Vector3 colour_correction{1, 1, 1};
  double pixel_height = 1;  // over its width
  std::optional<ColourSpace> primaries;
  // A spectral picture's bands run evenly from the first wavelength to the last; the others divide red,
  // green and blue.
  double bands = 3;
  std::array<double, 4> wavelength_splits{780, 588, 480, 380};
  // Paint programs also write the format, with no unit in mind, and some of them with EXPOSURE=1.
  bool in_watts = false;
  bool one_is_a_watt = false;  // by Welkin's comment
  bool from_welkin = false;
  std::string projection, axes;  // see layout_tags.hpp

  [[nodiscard]] bool is_xyz() const { return format == "32-bit_rle_xyze"; }
  [[nodiscard]] bool is_spectral() const { return format == "Radiance_spectra"; }
  void take(std::string_view line);
  [[nodiscard]] TexelMeaning meaning() const;
};

void Header::take(std::string_view line) {
  const size_t equals = line.find('=');
  if (equals == std::string_view::npos) return;
  const std::string_view key = line.substr(0, equals), value = text::trimmed(line.substr(equals + 1));
  std::vector<double> n;
  for (const std::string_view word : words_of(value)) n.push_back(text::cell_number(word).value_or(NAN));
  // Some programs write 0 for a factor that they do not know.
  const auto factor = [&](size_t i) { return i < n.size() && n[i] > 0 ? n[i] : 1; };
  if (key == "FORMAT") format = value;
  if (key == "EXPOSURE") exposure *= factor(0);
  if (key == "PIXASPECT") pixel_height *= factor(0);
  if (key == "COLORCORR") {
    for (size_t c = 0; c < 3; ++c) colour_correction[c] *= factor(c);
  }
  if (key == "PRIMARIES" && n.size() == 8)
    primaries = {{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}, {n[6], n[7]}};
  if (key == "NCOMP" && n.size() == 1) bands = n[0];
  if (key == "WAVELENGTH_SPLITS" && n.size() == 4) wavelength_splits = {n[0], n[1], n[2], n[3]};
  if (key == std::format("# {}", kProjectionTag)) projection = value;
  if (key == std::format("# {}", kAxesTag)) axes = value;
  from_welkin |= key == "SOFTWARE" && value.starts_with("Welkin");
  // Radiance's renderers and its calibrated photographs state a view.
  in_watts |= from_welkin || key == "VIEW" || (key == "SOFTWARE" && value.starts_with("RADIANCE"));
  one_is_a_watt |= line == "# luminance_per_unit=179 cd/m2";
}

TexelMeaning Header::meaning() const {
  // Two of Welkin's pictures are in Radiance's own unit: an export, which has Radiance's equal-energy white,
  // and a sum over weather, whose watt-hours are no luminance.
  const bool is_sum = one_is_a_watt && primaries && primaries->white.x != primaries->white.y;
  TexelMeaning meaning;
  // Y is in cd/m2 as it stands.
  meaning.state_luminance((in_watts && !is_xyz() && !is_sum ? kLumensPerWatt : 1) / exposure);
  if (is_xyz() || primaries) meaning.to_rec709 = to_rec709(is_xyz() ? kCieXyz : *primaries);
  return meaning;
}

Header read_header(Bytes& bytes) {
  Header header;
  for (std::string line; !(line = bytes.line()).empty();) header.take(line);
  if (!header.is_spectral() && !header.is_xyz() && header.format != "32-bit_rle_rgbe") {
    throw Error(std::format("its FORMAT is {}, and a Radiance picture's is RGBE, XYZE or spectra",
                            text::shown(header.format)));
  }
  const auto& splits = header.wavelength_splits;
  if (header.is_spectral() && !(header.bands >= 3 && header.bands <= kMostBands && splits[0] > splits[1] &&
                                splits[1] > splits[2] && splits[2] > splits[3])) {
    throw Error(std::format("its spectra need from 3 to {} bands, and four falling wavelengths", kMostBands));
  }
  return header;
}

// One half of a line such as "-Y 512 +X 1024", which gives the direction in which scan lines follow each
// other, and then that of each. X runs to the right and Y up.
struct Axis {
  bool is_x, rising;
  long long count;

  Axis(std::string_view name, std::string_view size)
      : is_x(name.ends_with('X')),
        rising(name.starts_with('+')),
        count(static_cast<long long>(std::clamp(text::number(size).value_or(0), 0.0, 1e9))) {}

  // What the ith step along it adds to a pixel's offset.
  [[nodiscard]] size_t offset(const Picture& picture, int i) const {
    const int place = rising == is_x ? i : static_cast<int>(count) - 1 - i;
    return is_x ? picture.offset(place, 0) : picture.offset(0, place);
  }
};

std::pair<Axis, Axis> read_axes(Bytes& bytes) {
  const std::string line = bytes.line();
  const Words words = words_of(line);
  const auto is_axis = [](std::string_view word) { return text::has_word("+X -X +Y -Y", word); };
  if (words.size() != 4 || !is_axis(words[0]) || !is_axis(words[2]) || words[0][1] == words[2][1])
    throw Error(std::format("its size must be like '-Y 512 +X 1024', not {}", text::shown(line)));
  return {{words[0], words[1]}, {words[2], words[3]}};
}

Error bad_run() { return Error("it is damaged: a run of pixels does not fit its scan line"); }

// Each of the four bytes in turn, for the whole line: a count over 128 repeats a byte, and another is
// followed by that many.
void read_new_runs(Bytes& bytes, std::span<uint8_t> line) {
  for (size_t c = 0; c < 4; ++c) {
    for (size_t at = c; at < line.size();) {
      const size_t code = bytes.next(), count = code > 128 ? code - 128 : code;
      if (at + 4 * count > line.size() + c) throw bad_run();
      const uint8_t repeated = code > 128 ? bytes.next() : 0;
      for (size_t i = 0; i < count; ++i, at += 4) line[at] = code > 128 ? repeated : bytes.next();
    }
  }
}

// Plain pixels, except that 1, 1, 1, n repeats the last one n times; or 256 n times after another such.
void read_old_runs(Bytes& bytes, std::array<uint8_t, 4> pixel, std::span<uint8_t> line) {
  size_t scale = 1;
  for (size_t at = 0;; bytes.fill(pixel)) {
    if (pixel[0] == 1 && pixel[1] == 1 && pixel[2] == 1) {
      const size_t end = at + 4 * pixel[3] * scale;
      if (end > line.size() || scale > 65536) throw bad_run();
      // At the start of a line, the last pixel is still there from the line before.
      for (; at < end; ++at) line[at] = line[(at + line.size() - 4) % line.size()];
      scale *= 256;
    } else {
      std::ranges::copy(pixel, &line[at]);
      at += 4;
      scale = 1;
    }
    if (at == line.size()) return;
  }
}

// New runs are marked by 2, 2 and the line's length, which cannot be a pixel.
void read_line(Bytes& bytes, std::span<uint8_t> line) {
  const size_t length = line.size() / 4;
  std::array<uint8_t, 4> first{};
  bytes.fill(first);
  const bool marked = first[0] == 2 && first[1] == 2 && first[2] < 128;
  if (marked && size_t{256} * first[2] + first[3] == length) return read_new_runs(bytes, line);
  if (marked && length >= 8 && length < 32768) throw Error("it is damaged: a scan line has the wrong length");
  read_old_runs(bytes, first, line);
}

// As Radiance does, each colour is the mean of the bands whose middles lie in its part of the spectrum.
std::vector<welkin_vec3> band_weights(const Header& header) {
  const auto& splits = header.wavelength_splits;
  const auto bands = static_cast<size_t>(header.bands);
  std::vector<size_t> colours;
  for (size_t band = 0; band < bands; ++band) {
    const double nm = std::lerp(splits[0], splits[3], (static_cast<double>(band) + 0.5) / header.bands);
    colours.push_back(bands == 3 ? band : nm > splits[1] ? 0 : nm > splits[2] ? 1 : 2);
  }
  std::vector<welkin_vec3> weights;
  for (const size_t colour : colours) {
    Vector3 weight{};
    weight[colour] = 1.0 / static_cast<double>(std::ranges::count(colours, colour));
    weights.push_back(narrowed(weight));
  }
  return weights;
}

Picture decode(const std::string& path) {
  Bytes bytes(path);
  const Header header = read_header(bytes);
  const auto [lines, along] = read_axes(bytes);
  Picture picture;
  picture.resize((along.is_x ? along : lines).count, (along.is_x ? lines : along).count);
  picture.meaning = header.meaning();
  picture.pixel_aspect = 1 / header.pixel_height;

  // A pixel is a byte for each band, and an exponent that they share. An exponent of 0 is black.
  std::array<welkin_vec3, 256> scales{};
  for (size_t exponent = 1; exponent < scales.size(); ++exponent) {
    const double step = std::ldexp(1.0, static_cast<int>(exponent) - 136);
    const auto& [r, g, b] = header.colour_correction;
    scales[exponent] = narrowed({step / r, step / g, step / b});
  }
  const auto weights = header.is_spectral() ? band_weights(header) : std::vector<welkin_vec3>();
  const size_t bands = header.is_spectral() ? weights.size() : 3;
  std::vector<uint8_t> line((bands + 1) * static_cast<size_t>(along.count));
  for (int i = 0; i < lines.count; ++i) {
    bands == 3 ? read_line(bytes, line) : bytes.fill(line);
    float* out = &picture.rgb[lines.offset(picture, i)];
    const uint8_t* pixel = line.data();
    for (int j = 0; j < along.count; ++j, pixel += bands + 1) {
      welkin_vec3 sum = bands == 3 ? welkin_v3(pixel[0], pixel[1], pixel[2]) : welkin_zero3();
      for (size_t band = 0; bands > 3 && band < bands; ++band) sum = sum + weights[band] * pixel[band];
      store(widened(sum * scales[pixel[bands]]), out + along.offset(picture, j));
    }
  }
  apply_layout_tags(header.projection, header.axes, header.from_welkin, picture);
  return picture;
}

}  // namespace

Picture read_hdr(const std::string& path) {
  try {
    return decode(path);
  } catch (const Error& error) {
    throw file_error("read", path, error.what());
  }
}

}  // namespace welkin::core
