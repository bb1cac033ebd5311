// The sky being edited, with its history.
#pragma once

#include <deque>
#include <filesystem>
#include <functional>

#include "gl/display.hpp"
#include "welkin/welkin.hpp"

namespace welkin::viewer {

class Document {
 public:
  Document(Display& display, const Params& params);

  // Takes the parameters if they make a sky; otherwise keeps the one it has, and tells why.
  bool change(Params params, const Light* prepared = nullptr);
  // The same for an edit of the present ones, which may throw.
  template <class Edit>
  void edit(Edit&& apply) {
    try {
      Params params = params_;
      apply(params);
      change(params);
    } catch (const Error& error) {
      complain(error.what());
    }
  }
  std::function<void()> before_preparing = [] {};

  // Ends a gesture: all changes since the last call become one step of the history.
  void settle();
  void undo() { step(undo_, redo_); }
  void redo() { step(redo_, undo_); }
  // Notes that the sky as it stands is this file or built-in preset.
  void mark_saved(const std::filesystem::path& source);

  void tell(const std::string& text) { message_ = text, is_complaint_ = false; }
  void complain(const std::string& text) { message_ = text, is_complaint_ = true; }

  [[nodiscard]] const Params& params() const { return params_; }
  [[nodiscard]] const Light& light() const { return light_; }
  [[nodiscard]] bool has_sun() const { return light_.figure("sun_elevation").has_value(); }
  [[nodiscard]] bool has_time() const { return has_sun() && params_.is_set("time"); }
  // A file's is absolute, and a built-in preset's is only its name.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::string name() const { return path_.filename().string(); }
  [[nodiscard]] bool unsaved() const { return values_of(params_) != saved_; }
  [[nodiscard]] bool can_undo() const { return !undo_.empty(); }
  [[nodiscard]] bool can_redo() const { return !redo_.empty(); }
  [[nodiscard]] const std::string& message() const { return message_; }
  [[nodiscard]] bool message_is_complaint() const { return is_complaint_; }
  [[nodiscard]] double prepare_milliseconds() const { return prepare_milliseconds_; }
  // The `welkin bake` that gives this sky, for a POSIX shell.
  [[nodiscard]] std::string command_line() const;

 private:
  static std::vector<std::string> values_of(const Params& params);
  void step(std::deque<Params>& from, std::deque<Params>& to);

  Display& display_;
  Params params_, settled_;
  Light light_;
  std::deque<Params> undo_, redo_;
  bool changed_ = false, is_complaint_ = false;
  std::vector<std::string> saved_;
  std::filesystem::path path_;
  std::string message_;
  double prepare_milliseconds_ = 0;
};

}  // namespace welkin::viewer
