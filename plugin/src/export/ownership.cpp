#include "export/ownership.hpp"

#include <ranges>

#include "export/unsealed.hpp"
#include "formats/checksum.hpp"
#include "formats/stamp.hpp"

namespace welkin::core {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSeal = "Welkin exports over these files only while they have these checksums:";
constexpr size_t kMostMegabytes = 1;

// Without carriage returns, which version control may add. Empty for what cannot be a text of ours.
std::string text_of(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored) || fs::file_size(path, ignored) > kMostMegabytes << 20) return "";
  std::string text = read_file(path.string(), kMostMegabytes);
  std::erase(text, '\r');
  return text;
}

std::string entry(std::string_view name, const Checksum& checksum) {
  return std::format(" {}={}", name, checksum.digits());
}

// Ends the open comment that `text` ends in with the checksum of all that comes before.
std::string closed(std::string_view name, const std::string& text) {
  return text + entry(name, Checksum().add(text)) + (name.ends_with(".xml") ? " -->\n" : "\n");
}

bool is_sealed_and_untouched(std::string_view name, const std::string& text) {
  return text.contains(kSeal) && text == closed(name, text.substr(0, text.rfind(std::format(" {}=", name))));
}

fs::path copy_of(fs::path file) { return file += ".old"; }

}  // namespace

void seal(std::vector<TextFile>& scene, const Host& host, const fs::path& image) {
  TextFile& last = scene.back();
  std::string comment = std::format("{} {}{}", std::string_view(last.name).ends_with(".xml") ? "<!--" : "#",
                                    kSeal, entry(host.image, Checksum().add_file(image)));
  for (const TextFile& file : std::span(scene).first(scene.size() - 1))
    comment += entry(file.name, Checksum().add(file.text));
  last.text = closed(last.name, last.text + comment);
}

std::vector<fs::path> check_replaceable(const Host& host, const std::vector<TextFile>& scene,
                                        const fs::path& directory) {
  std::error_code ignored;
  const auto refusal = [&](const fs::path& path) {
    return file_error(
        "write", path.string(),
        std::format("it has been changed, or is not from an export for {}; move it away, or give "
                    "another directory",
                    host.name));
  };
  const std::string last = text_of(directory / scene.back().name);
  const bool sealed = is_sealed_and_untouched(scene.back().name, last);
  const std::string_view checksums = sealed ? std::string_view(last).substr(last.rfind(kSeal)) : "";

  std::vector<fs::path> doubtful;
  // From the last, so that a change to the seal is not blamed on a file that it vouched for.
  for (const TextFile& file : scene | std::views::reverse | std::views::drop(sealed ? 1 : 0)) {
    const fs::path path = directory / file.name;
    if (!fs::exists(path, ignored)) continue;
    const std::string text = text_of(path);
    if (sealed ? !checksums.contains(entry(file.name, Checksum().add(text)))
               : !is_unsealed_export(file.name, text))
      throw refusal(path);
    if (!sealed) doubtful.push_back(path);
  }

  // The hosts' images share a name but not a layout, so only this host's text can vouch for one.
  if (const fs::path image = directory / host.image; fs::exists(image, ignored)) {
    if (sealed ? !fs::is_regular_file(image, ignored) ||
                     !checksums.contains(entry(host.image, Checksum().add_file(image)))
               : doubtful.empty() || !is_untouched_image(image))
      throw refusal(image);
    if (!sealed) doubtful.push_back(image);
  }
  for (const fs::path& file : doubtful) {
    if (fs::exists(fs::symlink_status(copy_of(file), ignored))) throw refusal(copy_of(file));
  }
  return doubtful;
}

void keep_copies(const std::vector<fs::path>& files) {
  for (const fs::path& file : files) {
    if (std::error_code error; !fs::copy_file(file, copy_of(file), error))
      throw file_error("write", copy_of(file).string(), error.message());
  }
}

}  // namespace welkin::core
