// What goes in and out of the viewer, with the questions that guard the user's work.
#pragma once

#include "widgets/dialog.hpp"
#include "widgets/picture.hpp"

namespace welkin::viewer {

class Files {
 public:
  Files(Document& document, Picture& picture) : document_(document), picture_(picture) {}

  // A preset, a weather file, a map or a model.
  void open(const std::string& path);
  void open_built_in(const std::string& name);
  void open_model(const std::string& path, bool y_up);

  void choose_to_open(const std::string& extensions = ".json .epw .wea .exr .hdr .obj");
  // These two change that one parameter of the sky.
  void choose_weather();
  void choose_map();
  void choose_to_save();
  void choose_to_export();
  void choose_to_bake();
  // Asks first if there are changes that are not saved.
  void unless_unsaved(const std::function<void()>& go_on);

  // Runs the dialog, and ends a job that is over.
  void run(const Events& events);
  // The sky's parameters, with the model's files among their inputs.
  [[nodiscard]] Params inputs() const;
  [[nodiscard]] bool working() const { return job_.running(); }
  [[nodiscard]] bool blocking() const { return job_.running() || dialog_.open(); }

  std::string model_path;  // empty for the built-in scene
  bool model_y_up = true;

 private:
  using Take = std::string (*)(Params&, const std::string& path);
  void choose_source(const std::string& title, const std::string& extensions, Take take);
  void open_sky(const std::string& name, const std::filesystem::path& source);
  void unless_present(const std::filesystem::path& path, bool present, const std::function<void()>& go_on);
  bool complains_of_input(const std::filesystem::path& path);
  // With its folder, so that what is written lies beside what was opened.
  [[nodiscard]] std::string stem() const;

  Document& document_;
  Picture& picture_;
  Dialog dialog_;
  size_t host_ = 0, projection_ = 0, width_ = 2;
  bool y_up_ = false, absolute_ = false, with_sun_ = true;
  Job job_;
};

}  // namespace welkin::viewer
