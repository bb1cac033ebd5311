// The workspace's panel: the model's parameters, simple ones first.

#include <format>

#include "text/text.hpp"
#include "tracer/flags.hpp"
#include "widgets/controls.hpp"
#include "widgets/workspace.hpp"

namespace welkin::viewer {
namespace {

void heading(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::toupper(letter));
  ImGui::Spacing();
  ImGui::PushFont(small_font());
  ImGui::TextDisabled("%s", text.c_str());
  ImGui::PopFont();
}

}  // namespace

void Workspace::model_row() {
  static constexpr std::array<std::array<const char*, 3>, 6> kModels{
      {{"atmosphere", "Atmosphere", "A physical atmosphere: the most accurate, with twilight and altitude"},
       {"preetham", "Preetham", "The classic analytic clear sky"},
       {"all-weather", "All-weather",
        "Perez's skies from overcast to clear, by irradiance or from a weather file"},
       {"cie", "CIE standard", "The 15 standard skies of daylighting"},
       {"environment", "Environment map", "An HDR or EXR image"},
       {"none", "None", "No light"}}};
  // A model that is not described above goes by its name.
  const auto described = [&](const std::string& name) {
    const auto* found = std::ranges::find(kModels, name, [](const auto& model) { return model[0]; });
    return found != kModels.end() ? std::pair{(*found)[1], (*found)[2]} : std::pair{name.c_str(), ""};
  };
  const std::string current = document_.params().get("model");
  row_label("Model", "");
  if (!ImGui::BeginCombo("##model", described(current).first)) return;
  for (const std::string_view word : text::split(parameter_named(document_, "model").words, ' ')) {
    const std::string name(word);
    const auto [label, tip] = described(name);
    const bool needs_map = name == "environment" && !document_.params().is_set("map");
    if (ImGui::Selectable(label, name == current) && name != current)
      needs_map ? files_.choose_map() : choose_model(document_, name);
    tooltip(tip);
  }
  ImGui::EndCombo();
}

void Workspace::file_row(const welkin_parameter& parameter) {
  const bool weather = parameter.name == std::string("weather");
  const std::string name = std::filesystem::path(document_.params().get(parameter.name)).filename().string();
  row_label(weather ? "Weather" : "Map", parameter.help);
  if (weather && !name.empty()) {
    if (lit_button("Close", false, "Keep the site and this hour's light, and edit them", em(3.2F))) {
      document_.edit([&](Params& params) {
        params.set_all({{"dni", text::of_numbers({document_.light().figure("dni").value_or(0)})}});
      });
    }
    ImGui::SameLine();
  }
  if (lit_button(name.empty() ? "Open a file" : name.c_str(), false, parameter.help, -1))
    weather ? files_.choose_weather() : files_.choose_map();
}

// The simple ones under the caller's heading, or else the others under their groups'.
void Workspace::parameter_rows(bool simple) {
  const std::string model = document_.params().get("model");
  const bool recorded = document_.params().weather().has_value();
  std::vector<std::string_view> groups;
  std::vector<Parameter> shown;
  for (const Parameter& p : parameters_of(document_)) {
    const std::string_view group = p.control.group;
    if (!std::ranges::contains(groups, group)) groups.push_back(group);
    // The clock's controls hold the sun's simple parameters.
    const bool has_its_own_place =
        p.name == std::string_view("model") || (p.simple && group == "sun") || (p.takes & WELKIN_TAKES_TEXT);
    if (!has_its_own_place && text::has_word(p.models, model) && (p.simple != 0) == simple &&
        !(recorded && text::has_word(p.displaces, "weather")))
      shown.push_back(p);
  }
  std::ranges::stable_sort(shown, {}, [&](const Parameter& p) {
    return std::ranges::find(groups, std::string_view(p.control.group));
  });
  std::string_view group;
  for (const Parameter& p : shown) {
    if (!simple && std::exchange(group, p.control.group) != p.control.group) heading(p.control.group);
    (p.takes & WELKIN_TAKES_PATH) ? file_row(p) : parameter_row(document_, p);
  }
}

void Workspace::scene_rows() {
  heading("scene");
  tracer::Shot& shot = picture_.subject.shot;
  row_label("Model", "");
  if (!files_.model_path.empty()) {
    if (lit_button("Close##model", false, "Back to the built-in scene", em(3.2F)))
      files_.open_model("", true);
    ImGui::SameLine();
  }
  if (lit_button(files_.model_path.empty() ? "Open an OBJ" : picture_.subject.scene->name.c_str(), false,
                 "Or drop one on the window", -1))
    files_.choose_to_open(".obj");
  if (files_.model_path.empty()) return;
  row_label("Up", "The model's vertical axis");
  for (const bool y_up : {true, false}) {
    if (lit_button(y_up ? "Y" : "Z", files_.model_y_up == y_up, "") && !files_.blocking())
      files_.open_model(files_.model_path, y_up);
    ImGui::SameLine();
  }
  ImGui::Checkbox("Ground", &shot.ground);
  row_label("Unit", "The model's unit of length, for the air in front of it");
  for (size_t i = 0; i < tracer::kUnitNames.size(); ++i) {
    if (i > 0) ImGui::SameLine(0, em(0.15F));
    if (lit_button(tracer::kUnitNames[i].c_str(), shot.metres_per_unit == tracer::kUnitMetres[i], ""))
      shot.metres_per_unit = tracer::kUnitMetres[i];
  }
}

void Workspace::status() {
  ImGui::PushFont(small_font());
  const bool scene = picture_.view == View::kScene;
  const std::string work =
      scene && picture_.pane().building() ? "building the kernels"
      : scene
          ? std::format("{} of {} samples", picture_.pane().samples(), picture_.subject.samples)
          : std::format("frame {:.2f} ms", document_.prepare_milliseconds() + picture_.pane().milliseconds());
  const std::string text = std::format(
      "{}\n{}{}, {}",
      scene ? "Drag to orbit, Shift-drag to pan, scroll to zoom. Right-drag puts the sun anywhere."
      : picture_.view == View::kPerspective
          ? "Drag the sun, or right-drag to put it anywhere. Drag the sky to look around; S finds the sun."
          : "Drag to move the sun.",
      display_.name(), display_.device() ? std::format(" by {}", display_.path()) : "", work);
  ImGui::Dummy(
      {0, std::max(ImGui::GetContentRegionAvail().y -
                       ImGui::CalcTextSize(text.c_str(), nullptr, false, ImGui::GetContentRegionAvail().x).y -
                       em(0.7F),
                   0.0F)});
  ImGui::PushTextWrapPos();
  ImGui::TextDisabled("%s", text.c_str());
  ImGui::PopTextWrapPos();
  ImGui::PopFont();
}

void Workspace::panel(const Rect& area) {
  begin_fixed("panel", area);
  model_row();
  if (document_.has_sun()) {
    heading("sun");
    clock_.run();
  }
  heading("sky");
  parameter_rows(true);
  if (picture_.view == View::kScene) scene_rows();
  ImGui::Spacing();
  if (ImGui::CollapsingHeader("More")) parameter_rows(false);
  status();
  ImGui::End();
}

}  // namespace welkin::viewer
