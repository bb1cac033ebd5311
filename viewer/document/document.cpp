#include "document/document.hpp"

#include <format>

#include "document/sources.hpp"
#include "gl/stopwatch.hpp"
#include "text/text.hpp"
#include "welkin/files.h"

namespace welkin::viewer {
namespace {

std::string for_shell(const std::string& word) {
  const auto plain = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) ||
           std::string_view("+-.,:/_").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

}  // namespace

Document::Document(Display& display, const Params& params)
    : display_(display),
      params_(with_a_recorded_time(params)),
      settled_(params_),
      light_(params_),
      saved_(values_of(params_)) {}

std::vector<std::string> Document::values_of(const Params& params) {
  std::vector<std::string> values;
  for (const welkin_parameter& parameter : parameters()) values.push_back(params.get(parameter.name));
  return values;
}

bool Document::change(Params params, const Light* prepared) {
  try {
    const char* warning = nullptr;
    check(welkin_params_read_files(params.handle(), &warning));
    complain(warning);
    const Stopwatch watch;
    before_preparing();
    display_.run([&] { light_ = Light(params, prepared ? prepared : &light_, display_.device().get()); });
    prepare_milliseconds_ = watch.milliseconds();
    params_ = params;
    return changed_ = true;
  } catch (const Error& error) {
    complain(error.what());
    return false;
  }
}

void Document::settle() {
  constexpr size_t kMostSteps = 200;
  if (!std::exchange(changed_, false) || values_of(params_) == values_of(settled_)) return;
  undo_.push_back(std::exchange(settled_, params_));
  if (undo_.size() > kMostSteps) undo_.pop_front();
  redo_.clear();
}

void Document::step(std::deque<Params>& from, std::deque<Params>& to) {
  settle();
  if (from.empty() || !change(from.back())) return;
  from.pop_back();
  to.push_back(std::exchange(settled_, params_));
}

void Document::mark_saved(const std::filesystem::path& source) {
  std::error_code ignored;
  path_ = std::filesystem::is_regular_file(source, ignored) ? std::filesystem::absolute(source) : source;
  saved_ = values_of(params_);
}

std::string Document::command_line() const {
  std::string line = "welkin bake";
  for (const welkin_parameter& p : parameters()) {
    const bool placeless =
        (p.takes & (WELKIN_TAKES_COORDINATE | WELKIN_TAKES_ZONE)) && !params_.is_set("time");
    if (!params_.is_set(p.name) || !text::has_word(p.models, params_.get("model")) || placeless ||
        p.name == std::string("description"))
      continue;
    const std::string value = params_.get(p.name);
    line += std::format(
        " --{} {}", text::replaced(p.name, '_', '-'),
        for_shell((p.takes & WELKIN_TAKES_PATH) ? std::filesystem::absolute(value).string() : value));
  }
  return line + " -o sky.exr";
}

}  // namespace welkin::viewer
