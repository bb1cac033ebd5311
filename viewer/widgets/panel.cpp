// The workspace's panel: the model's parameters, simple ones first.

#include <format>

#include "text/text.hpp"
#include "tracer/flags.hpp"
#include "widgets/controls.hpp"
#include "widgets/workspace.hpp"

namespace welkin::viewer {
namespace {

void heading(const char* text) {
  ImGui::Spacing();
  ImGui::PushFont(small_font());
  ImGui::TextDisabled("%s", text);
  ImGui::PopFont();
}

}  // namespace

void Workspace::model_row() {
  constexpr std::array<std::array<const char*, 3>, 6> kModels{
      {{"atmosphere", "Atmosphere", "A physical atmosphere: the most accurate, with twilight and altitude"},
       {"preetham", "Preetham", "The classic analytic clear sky"},
       {"all-weather", "All-weather",
        "Perez's skies from overcast to clear, by irradiance or from a weather file"},
       {"cie", "CIE standard", "The 15 standard skies of daylighting"},
       {"environment", "Environment map", "An HDR or EXR image"},
       {"none", "None", "No light"}}};
  const std::string current = document_.params().get("model");
  row_label("Model", "");
  if (!ImGui::BeginCombo(
          "##model", (*std::ranges::find(kModels, current, [](const auto& model) { return model[0]; }))[1]))
    return;
  for (const auto& [name, label, tip] : kModels) {
    const bool needs_map = name == std::string("environment") && !document_.params().is_set("map");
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

void Workspace::parameter_rows(bool simple) {
  const std::string model = document_.params().get("model");
  const bool recorded = document_.params().weather().has_value();
  for (const welkin_parameter& p : parameters(model.c_str())) {
    const bool has_its_own_place = text::has_word("model sun_elevation sun_azimuth exposure", p.name) ||
                                   (p.takes & (WELKIN_TAKES_TEXT | WELKIN_TAKES_COORDINATE));
    if (has_its_own_place || !text::has_word(p.models, model) || (p.simple != 0) != simple ||
        (recorded && text::has_word(p.displaces, "weather")))
      continue;
    (p.takes & WELKIN_TAKES_PATH) ? file_row(p) : parameter_row(document_, p);
  }
}

void Workspace::scene_rows() {
  heading("SCENE");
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
    heading("SUN");
    clock_.run();
  }
  heading("SKY");
  parameter_rows(true);
  parameter_row(document_, parameter_named(document_, "exposure"));
  if (picture_.view == View::kScene) scene_rows();
  ImGui::Spacing();
  if (ImGui::CollapsingHeader("More")) parameter_rows(false);
  status();
  ImGui::End();
}

}  // namespace welkin::viewer
