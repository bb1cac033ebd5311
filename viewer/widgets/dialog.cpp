#include "widgets/dialog.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <utility>

#include "gl/style.hpp"
#include "system/files.hpp"
#include "text/text.hpp"

namespace welkin::viewer {

namespace fs = std::filesystem;

void Dialog::ask(std::string question, std::string action, std::function<void()> accept) {
  question_ = {std::move(question), std::move(action), std::move(accept)};
}

void Dialog::choose_file(FileRequest request) {
  file_ = std::move(request);
  const fs::path proposed = file_.name;
  file_.name = proposed.filename().string();
  enter(proposed.has_parent_path() ? proposed.parent_path() : folder_.empty() ? "." : folder_);
}

void Dialog::enter(const fs::path& folder) {
  std::error_code ignored;
  folder_ = fs::weakly_canonical(fs::absolute(folder, ignored), ignored);
  entries_.clear();
  for (const auto& entry : fs::directory_iterator(folder_, ignored)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with('.')) continue;
    if (entry.is_directory(ignored)) {
      entries_.push_back(name + "/");
    } else if (text::has_word(file_.extensions, text::lower(entry.path().extension().string()))) {
      entries_.push_back(name);
    }
  }
  std::ranges::sort(entries_, {}, [](const std::string& name) {
    return std::pair(!name.ends_with('/'), text::lower(name));
  });
  entries_.insert(entries_.begin(), "../");
  focus_ = true;
}

Dialog::Answer Dialog::buttons(const std::string& action, const Events& events) {
  ImGui::Spacing();
  const bool yes = lit_button(action.c_str(), true, "", em(7)) || events.pressed("enter");
  ImGui::SameLine();
  const bool no = ImGui::Button("Cancel", {em(7), 0}) || events.pressed("escape");
  return no ? Answer::kNo : yes ? Answer::kYes : Answer::kNone;
}

void Dialog::run_question(const Events& events) {
  ImGui::TextWrapped("%s", question_.text.c_str());
  const Answer answer = buttons(question_.action, events);
  if (answer == Answer::kNone) return;
  const Question question = std::exchange(question_, {});
  focus_ = true;
  if (answer == Answer::kNo) return;
  file_ = {};
  question.accept();
}

void Dialog::run_chooser(const Events& events) {
  ImGui::TextUnformatted(file_.title.c_str());
  ImGui::TextDisabled("%s", folder_.c_str());
  std::string opened;
  ImGui::BeginChild("entries", {0, std::min(em(12), ImGui::GetIO().DisplaySize.y / 4)}, true);
  for (const std::string& entry : entries_) {
    // The name is drawn apart, because ImGui would read marks in a label.
    ImGui::PushID(&entry);
    if (ImGui::Selectable("##entry", entry == file_.name,
                          ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups)) {
      if (!entry.ends_with('/')) file_.name = entry;
      if (ImGui::IsMouseDoubleClicked(0)) opened = entry;
    }
    ImGui::PopID();
    ImGui::SameLine();
    ImGui::TextUnformatted(entry.c_str());
  }
  ImGui::EndChild();
  if (file_.options) file_.options();
  row_label("Name", "Or a whole path");
  if (std::exchange(focus_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::InputText("##name", &file_.name, ImGuiInputTextFlags_AutoSelectAll);
  const Answer answer = buttons(file_.action, events);
  if (answer == Answer::kNo) file_ = {};
  if (opened.ends_with('/')) return enter(folder_ / opened);
  if ((answer != Answer::kYes && opened.empty()) || file_.name.empty()) return;

  const fs::path home = core::home_folder();
  const fs::path path =
      file_.name.starts_with("~/") && !home.empty() ? home / file_.name.substr(2) : folder_ / file_.name;
  std::error_code ignored;
  if (!file_.extensions.empty() && fs::is_directory(path, ignored)) {
    file_.name.clear();
    return enter(path);
  }
  const auto accept = file_.accept;
  accept(path);
  if (!question_.accept) file_ = {};
}

void Dialog::run(const Events& events, Job& job) {
  const bool wanted = open() || job.slow();
  if (wanted) ImGui::OpenPopup("dialog");
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({window.x / 2, window.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({em(30), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(), em()});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.5F));
  const bool shown = ImGui::BeginPopupModal(
      "dialog", nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar(2);
  if (!shown) return;
  if (job.slow()) {
    ImGui::TextWrapped("%s", job.label().c_str());
    if (job.fraction() > 0) ImGui::ProgressBar(job.fraction());
    if (ImGui::Button("Cancel", {em(7), 0}) || events.pressed("escape")) job.cancel();
  } else if (question_.accept) {
    run_question(events);
  } else if (file_.accept) {
    run_chooser(events);
  }
  if (!wanted) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace welkin::viewer
