// The calls that tell which files may be replaced.
#include "formats/safeguards.hpp"

#include "api/guard.hpp"
#include "formats/checksum.hpp"
#include "formats/stamp.hpp"
#include "welkin/files.h"

using namespace welkin;
using namespace welkin::core;
namespace fs = std::filesystem;

namespace {

bool is_preset(const std::string& path) {
  try {
    welkin_params params;
    return welkin_params_from_json(&params, read_file(path, 1).c_str(), nullptr) == WELKIN_OK;
  } catch (const Error&) {
    return false;
  }
}

bool is_file(const std::string& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

}  // namespace

void core::check_not_input(const welkin_params& params, const std::string& path) {
  // A terminal or a socket may well be read and written at once.
  if (!is_file(path)) return;
  const auto refuse_if_same = [&](const fs::path& input, std::string_view what) {
    if (std::error_code ignored; fs::equivalent(path, input, ignored))
      throw file_error("write", path,
                       std::format("it is {} that is being read; write to another place", what));
  };
  refuse_if_same(params.location(param::map), "the map");
  refuse_if_same(params.location(param::weather), "the weather file");
  for (const std::string& input : params.inputs()) refuse_if_same(input, "a file");
}

void core::check_preset_destination(const welkin_params& params, const std::string& path) {
  if (is_file(path) && !is_preset(path)) check_not_input(params, path);
  const std::string extension = text::lower(fs::path(path).extension().string());
  if (text::has_word(".exr .hdr .pic .png .jpg .jpeg .tif .tiff .epw .wea", extension)) {
    throw file_error(
        "write", path,
        std::format("a preset is JSON, and {} is for images or weather; end its name in .json", extension));
  }
}

welkin_status welkin_params_add_input(welkin_params* params, const char* path) {
  return guarded([&] { required(params, "params")->add_input(required(path, "path")); });
}

const char* welkin_params_input(const welkin_params* params, size_t index) {
  return params && index < params->inputs().size() ? params->inputs()[index].c_str() : nullptr;
}

welkin_status welkin_check_not_input(const welkin_params* params, const char* path) {
  return guarded([&] { check_not_input(*required(params, "params"), required(path, "path")); });
}

welkin_status welkin_params_set_stamp(welkin_params* params, const char* text) {
  return guarded([&] {
    const std::string_view line = required(text, "text");
    if (line.size() > WELKIN_MAX_STAMP_BYTES || line.find_first_of("\r\n") != std::string_view::npos ||
        line.contains("checksum="))
      throw Error(
          std::format("a stamp is one line of up to {} bytes, without 'checksum='", WELKIN_MAX_STAMP_BYTES));
    required(params, "params")->stamp = line;
  });
}

welkin_status welkin_image_stamp(const char* path, const char** text) {
  return guarded([&] {
    const auto stamp = stamp_of(required(path, "path"));
    *required(text, "text") = stamp ? lend(*stamp) : nullptr;
  });
}

welkin_status welkin_image_is_untouched(const char* path, int* untouched) {
  return guarded([&] { *required(untouched, "untouched") = is_untouched_image(required(path, "path")); });
}

welkin_status welkin_file_checksum(const char* path, uint32_t* checksum) {
  return guarded([&] {
    *required(checksum, "checksum") = is_file(required(path, "path")) ? Checksum().add_file(path).value() : 0;
  });
}
