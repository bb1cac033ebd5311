#include "controls.hpp"

#include <fmt/format.h>
#include <imgui.h>

namespace welkin::viewer {
namespace {

std::string label_of(const welkin_parameter& parameter) {
  std::string label = text::replaced(parameter.name, '_', ' ');
  label[0] = static_cast<char>(std::toupper(label[0]));
  return label;
}

// The value that a parameter shows while a word such as `auto`, or an alternative, stands in for it.
float shown_number(const Scene& scene, const welkin_parameter& parameter) {
  const std::string name = parameter.name, value = scene.params().get(name);
  const auto figure = scene.light().figure(name == "exposure" ? "exposure_ev100" : name);
  const auto typed = text::number(value.substr(0, value.find(',')));
  const double otherwise =
      text::number(parameter.default_value).value_or(std::sqrt(parameter.minimum * parameter.maximum));
  return static_cast<float>(scene.params().is_set(name) && typed ? *typed : figure.value_or(otherwise));
}

void set(Scene& scene, const welkin_parameter& parameter, const std::string& value) {
  Params params = scene.params();
  params.set(parameter.name, value);
  // Another model may accept less of a value than the last one did.
  for (const welkin_parameter& other : parameters(params.get("model").c_str())) {
    const auto number =
        (other.takes & WELKIN_TAKES_NUMBER) ? text::number(params.get(other.name)) : std::nullopt;
    if (number && (*number < other.minimum || *number > other.maximum))
      params.set(other.name, std::clamp(*number, other.minimum, other.maximum));
  }
  scene.change(params);
}

void set_number(Scene& scene, const welkin_parameter& parameter, float value) {
  set(scene, parameter,
      fmt::format("{}",
                  std::clamp(std::stod(fmt::format("{:.5g}", value)), parameter.minimum, parameter.maximum)));
}

void choice_widget(Scene& scene, const welkin_parameter& parameter) {
  const std::string current = scene.params().get(parameter.name);
  if (!ImGui::BeginCombo("##choice", current.c_str())) return;
  for (const std::string_view word : text::split(parameter.words, ' ')) {
    if (ImGui::Selectable(std::string(word).c_str(), word == current))
      set(scene, parameter, std::string(word));
  }
  ImGui::EndCombo();
}

void number_widget(Scene& scene, const welkin_parameter& parameter) {
  float value = shown_number(scene, parameter);
  const auto low = static_cast<float>(parameter.minimum), high = static_cast<float>(parameter.maximum);
  if (*parameter.words) {
    bool word = scene.params().get(parameter.name) == parameter.words;
    if (ImGui::Checkbox(parameter.words, &word))
      word ? set(scene, parameter, parameter.words) : set_number(scene, parameter, value);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
  }
  const bool wide = high > 100 * std::max(low, 0.05F) && low >= 0;
  const std::string unit =
      std::string_view(parameter.unit) == "degrees" ? "°" : fmt::format(" {}", parameter.unit);
  const std::string format =
      ((parameter.takes & WELKIN_TAKES_WHOLE_NUMBER) || std::abs(value) >= 300 ? "%.0f" : "%.2f") + unit;
  if (ImGui::SliderFloat("##number", &value, low, high, format.c_str(),
                         wide ? ImGuiSliderFlags_Logarithmic : 0))
    set_number(scene, parameter, value);
}

void parameter_row(Scene& scene, const welkin_parameter& parameter) {
  ImGui::PushID(parameter.name);
  ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted(label_of(parameter).c_str());
  if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", parameter.help);
  ImGui::SameLine(9 * ImGui::GetFontSize());
  ImGui::SetNextItemWidth(-1);
  parameter.takes == 0 ? choice_widget(scene, parameter) : number_widget(scene, parameter);
  ImGui::PopID();
}

void status(const Scene& scene) {
  ImGui::Separator();
  ImGui::TextDisabled("Sun %.4g klx, sky %.4g klx",
                      scene.light().figure("direct_normal_lux").value_or(0) / 1000,
                      scene.light().figure("diffuse_horizontal_lux").value_or(0) / 1000);
  ImGui::PushTextWrapPos();
  ImGui::TextDisabled("Device: %s", scene.canvas().device_name().c_str());
  ImGui::TextDisabled("Display path: %s, frame %.2f ms", scene.canvas().path(), scene.frame_milliseconds());
  ImGui::TextDisabled("Drag to look around, scroll to zoom");
  if (!scene.message().empty()) ImGui::TextColored({1, 0.72F, 0.4F, 1}, "%s", scene.message().c_str());
  ImGui::PopTextWrapPos();
}

void panel(Scene& scene) {
  const float em = ImGui::GetFontSize();
  ImGui::SetNextWindowPos({em, em});
  ImGui::SetNextWindowSizeConstraints({22 * em, 0}, {22 * em, ImGui::GetIO().DisplaySize.y - 2 * em});
  ImGui::Begin("Sky", nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
  const std::string model = scene.params().get("model");
  const auto rows = [&](bool simple) {
    for (const welkin_parameter& parameter : parameters(model.c_str())) {
      const bool has_widget =
          !(parameter.takes & (WELKIN_TAKES_PATH | WELKIN_TAKES_TEXT | WELKIN_TAKES_COORDINATE));
      if (has_widget && text::has_word(parameter.models, model) && (parameter.simple != 0) == simple)
        parameter_row(scene, parameter);
    }
  };
  rows(true);
  if (ImGui::CollapsingHeader("More")) rows(false);
  status(scene);
  ImGui::End();
}

void look_around(Scene& scene) {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.WantCaptureMouse) return;
  const float degrees_per_pixel = scene.field_of_view() / io.DisplaySize.y;
  if (io.MouseDown[0] && !ImGui::IsMouseClicked(0) && (io.MouseDelta.x != 0 || io.MouseDelta.y != 0)) {
    scene.turn(-io.MouseDelta.x * degrees_per_pixel, io.MouseDelta.y * degrees_per_pixel);
  }
  if (io.MouseWheel != 0) scene.zoom(std::pow(0.88F, io.MouseWheel));
}

}  // namespace

void run_controls(Scene& scene) {
  panel(scene);
  look_around(scene);
}

}  // namespace welkin::viewer
