// The modal dialogs: a question, a file to choose, and a job's progress.
#pragma once

#include <filesystem>
#include <functional>

#include "document/job.hpp"
#include "gl/window.hpp"

namespace welkin::viewer {

struct FileRequest {
  std::string title, action;
  std::string name;        // the one proposed, with or without a folder to start in; empty to open a file
  std::string extensions;  // of the files to list, separated by spaces
  std::function<void()> options;  // more widgets; may be empty
  std::function<void(const std::filesystem::path&)> accept;
};

class Dialog {
 public:
  void ask(std::string question, std::string action, std::function<void()> accept);
  void choose_file(FileRequest request);
  void run(const Events& events, Job& job);

  [[nodiscard]] bool open() const { return question_.accept || file_.accept; }

 private:
  struct Question {
    std::string text, action;
    std::function<void()> accept;
  };
  enum class Answer { kNone, kYes, kNo };

  static Answer buttons(const std::string& action, const Events& events);
  void enter(const std::filesystem::path& folder);
  void run_question(const Events& events);
  void run_chooser(const Events& events);

  Question question_;  // it may come up over the chooser, which is there again after a no
  FileRequest file_;
  std::filesystem::path folder_;
  std::vector<std::string> entries_;  // a folder's ends in a slash
  bool focus_ = false;
};

}  // namespace welkin::viewer
