#include "formats/stamp.hpp"

#include <ImfHeader.h>
#include <ImfInputFile.h>

#include "formats/checksum.hpp"

namespace welkin::core {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

constexpr std::string_view kOpening = "welkin stamp: ", kClosing = "; checksum=";
constexpr std::string_view kPngSignature = "\x89PNG", kExrSignature = "\x76\x2f\x31\x01";
// A PNG chunk ends in a CRC of its own, which changes with the stamp's checksum and so cannot be part of it.
constexpr size_t kChunkCrcBytes = 4;

// The start of a file, where each format has the stamp. Empty for anything but a readable, regular file.
std::string head_of(const fs::path& path) {
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return "";
  std::string head(8192, '\0');
  head.resize(static_cast<size_t>(std::ifstream(path, std::ios::binary).read(head.data(), 8192).gcount()));
  return head;
}

// Where a stamp's parts lie in a file's head.
struct Place {
  size_t line, text, digits;
};

std::optional<Place> find_stamp(std::string_view head) {
  const size_t line = head.find(kOpening), closing = head.find(kClosing, line);
  if (closing == std::string_view::npos || closing + kClosing.size() + Checksum::kDigits > head.size())
    return std::nullopt;
  return Place{line, line + kOpening.size(), closing + kClosing.size()};
}

std::string checksum_around(const Place& place, std::string_view head, const fs::path& path) {
  const size_t after =
      place.digits + Checksum::kDigits + (head.starts_with(kPngSignature) ? kChunkCrcBytes : 0);
  return Checksum().add(head.substr(0, place.digits)).add_file(path, after).digits();
}

// Programs that save an EXR again add attributes of their own, or drop these.
bool has_our_attributes(const fs::path& path) {
  constexpr std::string_view kOurs =
      "channels chromaticities colorInteropID compression dataWindow displayWindow lineOrder "
      "pixelAspectRatio "
      "screenWindowCenter screenWindowWidth type whiteLuminance";
  try {
    const Imf::InputFile file(path.c_str(), 0);
    const Imf::Header& header = file.header();
    for (auto attribute = header.begin(); attribute != header.end(); ++attribute) {
      const std::string_view name = attribute.name();
      if (!text::has_word(kOurs, name) && !name.starts_with("welkin:")) return false;
    }
    return header.find("whiteLuminance") != header.end() && header.find("chromaticities") != header.end();
  } catch (const Iex::BaseExc&) {
    return false;
  }
}

// Radiance's tools add their command lines to a header, and other programs write a new one.
bool has_our_lines(std::string_view head) {
  return std::ranges::all_of(std::array{"#?RADIANCE", "SOFTWARE=Welkin ",
                                        "# luminance_per_unit=", "EXPOSURE=", "PRIMARIES=", "FORMAT="},
                             [&](const char* start) { return text::take_line(head).starts_with(start); }) &&
         text::take_line(head).empty();
}

// 8-bit RGB, an sRGB chunk and no other, and then pixels whose zlib header says "fast" (RFC 1950's FLEVEL 1).
bool has_our_chunks(std::string_view head) {
  return head.size() > 55 && head.substr(24, 5) == "\x08\x02\0\0\0"sv && head.substr(37, 5) == "sRGB\0"sv &&
         head.substr(50, 4) == "IDAT" && static_cast<unsigned char>(head[55]) >> 6 == 1;
}

bool has_our_header(std::string_view head, const fs::path& path) {
  if (head.starts_with(kExrSignature)) return has_our_attributes(path);
  return head.starts_with(kPngSignature) ? has_our_chunks(head) : has_our_lines(head);
}

}  // namespace

std::string blank_stamp(const std::string& text) {
  return text.empty() ? "" : std::format("{}{}{}{}", kOpening, text, kClosing, Checksum().digits());
}

void complete_stamp(AtomicFile& file) {
  file.stream().flush();
  file.check();
  const std::string head = head_of(file.temporary());
  const std::optional<Place> place = find_stamp(head);
  if (!place) throw file_error("write", file.path(), "it does not read back as it was written");
  std::string patch = checksum_around(*place, head, file.temporary());
  if (head.starts_with(kPngSignature)) {
    // Of the chunk's type and data, with the highest byte first.
    const size_t chunk = head.rfind("tEXt", place->line);
    const uint32_t crc = Checksum().add(head.substr(chunk, place->digits - chunk)).add(patch).value();
    for (const int shift : {24, 16, 8, 0}) patch += static_cast<char>(crc >> shift);
  }
  file.stream().seekp(static_cast<std::streamoff>(place->digits)) << patch;
}

std::optional<std::string> stamp_of(const fs::path& path) {
  const std::string head = head_of(path);
  if (const auto place = find_stamp(head))
    return head.substr(place->text, place->digits - kClosing.size() - place->text);
  return has_our_header(head, path) ? std::optional("") : std::nullopt;
}

bool is_untouched_image(const fs::path& path) {
  const std::string head = head_of(path);
  const auto place = find_stamp(head);
  return place ? head.substr(place->digits, Checksum::kDigits) == checksum_around(*place, head, path)
               : has_our_header(head, path);
}

}  // namespace welkin::core
