#include "widgets/workspace.hpp"

#include <format>

#include "text/text.hpp"
#include "tracer/flags.hpp"

namespace welkin::viewer {

Workspace::Workspace(Window& window, Display& display, const CommandLine& line)
    : window_(window),
      display_(display),
      document_(display, line.params),
      picture_(display, document_),
      files_(document_, picture_),
      clock_(document_) {
  picture_.view =
      line.has("--scene") && !line.has("--view")
          ? View::kScene
          : static_cast<View>(line.choice("--view", {"perspective", "fisheye", "latlong", "scene"}));
  picture_.set_scene(std::make_shared<const tracer::Scene>(tracer::scene_of(line)));
  picture_.subject.samples = tracer::samples_of(line, display.device());
  picture_.subject.false_colour = line.has("--false-colour");
  picture_.subject.shot.ground = !line.has("--no-ground");
  picture_.subject.shot.metres_per_unit = tracer::kUnitMetres[line.choice("--unit", tracer::kUnitNames)];
  files_.model_path = line.text("--scene");
  files_.model_y_up = tracer::y_is_up(line);
  document_.mark_saved(line.text("SKY"));
}

void Workspace::toolbar(const Rect& area, const Events& events) {
  begin_fixed("toolbar", area, ImGuiWindowFlags_NoScrollbar);
  const bool listening = !files_.blocking() && !ImGui::GetIO().WantTextInput;
  const auto key = [&](const char* name) { return listening && events.pressed(name); };
  const auto tool = [&](const char* label, const char* shortcut, const char* tip, bool on = false,
                        bool enabled = true) {
    ImGui::BeginDisabled(!enabled);
    const bool clicked = lit_button(label, on, std::format("{} ({})", tip, shortcut).c_str());
    ImGui::EndDisabled();
    ImGui::SameLine();
    return enabled && ((clicked && !files_.blocking()) || key(text::lower(shortcut).c_str()));
  };
  const auto gap = [] { ImGui::SameLine(0, em(1.4F)); };

  if (tool("Open", "Ctrl+O",
           "A preset, an EPW or WEA weather file, an HDR or EXR map, or an OBJ model; or drop one on the "
           "window"))
    files_.choose_to_open();
  if (tool("Save", "Ctrl+S", "As a preset")) files_.choose_to_save();
  if (tool("Export", "Ctrl+E", "For Blender, Mitsuba, USD, LuxCore, pbrt or Radiance"))
    files_.choose_to_export();
  if (tool("Bake", "Ctrl+B", "Into an image")) files_.choose_to_bake();
  if (tool("Copy command", "Ctrl+C", "The command line that bakes this sky")) {
    ImGui::SetClipboardText(document_.command_line().c_str());
    document_.tell("Copied: " + document_.command_line());
  }
  gap();
  if (tool("Undo", "Ctrl+Z", "The last change", false, document_.can_undo())) document_.undo();
  if (tool("Redo", "Ctrl+Y", "What was undone", false, document_.can_redo()) || key("ctrl+shift+z"))
    document_.redo();
  gap();
  int number = 0;
  for (const auto& [label, tip] : {std::pair{"Sky", "Through a camera"},
                                   {"Fisheye", "The whole sky, looking up"},
                                   {"Lat-long", "Every direction, as it is baked"},
                                   {"Scene", "What this light does to things"}}) {
    const auto view = static_cast<View>(number++);
    if (tool(label, std::to_string(number).c_str(), tip, picture_.view == view)) picture_.view = view;
  }
  gap();
  if (tool("Sun path", "P", "For the day and the year, given a place and time",
           picture_.shows_sun_path && document_.has_time(), document_.has_time()))
    picture_.shows_sun_path ^= true;
  if (tool("False colour", "F", "Luminance as colours", picture_.subject.false_colour))
    picture_.subject.false_colour ^= true;
  if (tool("Compare", "C", "Keep this sky on the left, and go on changing the one on the right",
           picture_.comparing()))
    picture_.toggle_comparison();
  if (key("space")) clock_.toggle_playing();
  if (key("s")) picture_.face_the_sun();
  if (key("escape")) document_.tell("");
  if (events.close || key("ctrl+q")) files_.unless_unsaved([this] { leaving_ = true; });
  ImGui::End();
}

// It stays until the next change, a click on it, or Escape.
void Workspace::message(const Rect& area) {
  if (document_.message().empty()) return;
  ImGui::SetNextWindowPos({area.at(0.5F, 0).x, area.top + em(2)}, ImGuiCond_Always, {0.5F, 0});
  ImGui::PushStyleColor(ImGuiCol_WindowBg,
                        document_.message_is_complaint() ? IM_COL32(112, 42, 30, 245) : kCard);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.4F));
  ImGui::Begin("message", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PushTextWrapPos(std::min(em(40), area.width - em(3)));
  ImGui::TextUnformatted(document_.message().c_str());
  ImGui::PopTextWrapPos();
  if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(0)) document_.tell("");
  ImGui::End();
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
}

bool Workspace::run(const Events& events) {
  dropped_.insert(dropped_.end(), events.dropped.begin(), events.dropped.end());
  if (!dropped_.empty() && !files_.blocking()) {
    files_.open(dropped_.front());
    dropped_.pop_front();
  }
  // A key that opens a dialog must not also answer it.
  files_.run(events);
  if (!files_.blocking()) clock_.tick();

  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const float top = std::round(em(2.5F)), left = std::round(em(21)),
              strip = std::round(em(size.y > em(52) ? 6.6F : 5.7F));
  const Rect area{left, top, size.x - left, size.y - top - strip};
  toolbar({0, 0, size.x, top}, events);
  panel({0, top, left, area.height});
  const auto preset =
      filmstrip_.run({0, size.y - strip, size.x, strip}, document_.unsaved() ? "" : document_.name());
  if (preset && !files_.blocking()) files_.open_built_in(*preset);

  const bool gesture = ImGui::IsAnyMouseDown() || clock_.playing();
  picture_.run(area, gesture);
  message(area);
  if (!gesture) document_.settle();
  window_.set_title(std::format("{}{} - Welkin", document_.name().empty() ? "Untitled" : document_.name(),
                                document_.unsaved() ? " *" : ""));
  return !leaving_;
}

}  // namespace welkin::viewer
