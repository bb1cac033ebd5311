#include "formats/stamp.hpp"

#include "formats/baked_sky.hpp"
#include "formats/checksum.hpp"
#include "formats/file_start.hpp"

namespace welkin::core {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

constexpr std::string_view kOpening = "welkin stamp: ", kClosing = "; checksum=";
// A PNG chunk ends in a CRC of its own, which changes with the stamp's checksum and so cannot be part of it.
constexpr size_t kChunkCrcBytes = 4;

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
  const size_t after = place.digits + Checksum::kDigits + (head.starts_with(kPngMagic) ? kChunkCrcBytes : 0);
  return Checksum().add(head.substr(0, place.digits)).add_file(path, after).digits();
}

// Radiance's tools add their command lines to a header, and other programs write a new one.
bool has_our_lines(std::string_view head) {
  if (text::take_line(head) != "#?RADIANCE") return false;
  while (head.starts_with("# welkin:")) text::take_line(head);
  return std::ranges::all_of(
             std::array{"SOFTWARE=Welkin ", "# luminance_per_unit=", "EXPOSURE=", "PRIMARIES=", "FORMAT="},
             [&](const char* start) { return text::take_line(head).starts_with(start); }) &&
         text::take_line(head).empty();
}

// 8-bit RGB, an sRGB chunk and no other, and then pixels whose zlib header says "fast" (RFC 1950's FLEVEL 1).
bool has_our_chunks(std::string_view head) {
  return head.size() > 55 && head.substr(24, 5) == "\x08\x02\0\0\0"sv && head.substr(37, 5) == "sRGB\0"sv &&
         head.substr(50, 4) == "IDAT" && static_cast<unsigned char>(head[55]) >> 6 == 1;
}

bool is_ours_without_stamp(std::string_view head, const fs::path& path) {
  if (head.starts_with(kExrMagic)) return is_untouched_exr(path);
  return head.starts_with(kPngMagic) ? has_our_chunks(head) : has_our_lines(head);
}

}  // namespace

std::string blank_stamp(const std::string& text) {
  return text.empty() ? "" : std::format("{}{}{}{}", kOpening, text, kClosing, Checksum().digits());
}

void complete_stamp(AtomicFile& file) {
  file.stream().flush();
  file.check();
  const std::string head = first_bytes(file.temporary());
  const std::optional<Place> place = find_stamp(head);
  if (!place) throw file_error("write", file.path(), "it does not read back as it was written");
  std::string patch = checksum_around(*place, head, file.temporary());
  if (head.starts_with(kPngMagic)) {
    // Of the chunk's type and data, with the highest byte first.
    const size_t chunk = head.rfind("tEXt", place->line);
    const uint32_t crc = Checksum().add(head.substr(chunk, place->digits - chunk)).add(patch).value();
    for (const int shift : {24, 16, 8, 0}) patch += static_cast<char>(crc >> shift);
  }
  file.stream().seekp(static_cast<std::streamoff>(place->digits)) << patch;
}

std::optional<std::string> stamp_of(const fs::path& path) {
  const std::string head = first_bytes(path);
  if (const auto place = find_stamp(head))
    return head.substr(place->text, place->digits - kClosing.size() - place->text);
  return is_ours_without_stamp(head, path) ? std::optional("") : std::nullopt;
}

bool is_untouched_image(const fs::path& path) {
  const std::string head = first_bytes(path);
  const auto place = find_stamp(head);
  return place ? head.substr(place->digits, Checksum::kDigits) == checksum_around(*place, head, path)
               : is_ours_without_stamp(head, path);
}

}  // namespace welkin::core
