#include "widgets/controls.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <format>
#include <ranges>

#include "document/sources.hpp"
#include "gl/style.hpp"
#include "text/text.hpp"

namespace welkin::viewer {
namespace {

std::string label_of(std::string_view name) {
  for (const auto& [key, label] : {std::pair{"dni", "Direct (DNI)"},
                                   {"dhi", "Diffuse (DHI)"},
                                   {"cie_type", "CIE type"},
                                   {"angstrom", "Ångström"},
                                   {"aerosol_asymmetry", "Asymmetry"},
                                   {"timezone", "Time zone"},
                                   {"color_space", "Colour space"}}) {
    if (name == key) return label;
  }
  std::string label = text::replaced(name, '_', ' ');
  label[0] = static_cast<char>(std::toupper(label[0]));
  return label;
}

// The value that a parameter shows, also while a word such as `auto`, or an alternative, stands in for it.
float shown_number(const Document& document, const Parameter& parameter) {
  const std::string name = parameter.name, value = document.params().get(name);
  const auto typed = text::number(value.substr(0, value.find(',')));
  if (typed && document.params().is_set(name)) return static_cast<float>(*typed);
  const std::string figure = name == "exposure"          ? "exposure_ev100"
                             : name == "illuminance"     ? "diffuse_horizontal_lux"
                             : name == "sun_illuminance" ? "direct_normal_lux"
                                                         : name;
  return static_cast<float>(document.light().figure(figure).value_or(parameter.control.start));
}

void set_numbers(Document& document, const Parameter& parameter, std::span<const float> values) {
  std::vector<double> rounded;
  for (const float value : values) {
    const double number = (parameter.takes & WELKIN_TAKES_WHOLE_NUMBER)
                              ? std::round(value)
                              : text::number(std::format("{:.4g}", value)).value_or(0);
    rounded.push_back(std::clamp(number, parameter.minimum, parameter.maximum));
  }
  document.edit([&](Params& params) { params.set(parameter.name, text::joined(rounded, ",")); });
}

void choice_widget(Document& document, const Parameter& parameter) {
  const std::string current = document.params().get(parameter.name);
  if (!ImGui::BeginCombo("##choice", current.c_str())) return;
  for (const std::string_view word : text::split(parameter.words, ' ')) {
    if (ImGui::Selectable(std::string(word).c_str(), word == current))
      document.edit([&](Params& params) { params.set(parameter.name, std::string(word)); });
  }
  ImGui::EndCombo();
}

std::string format_of(const Parameter& parameter, float value) {
  const std::string unit = parameter.unit;
  const char* digits = (parameter.takes & WELKIN_TAKES_WHOLE_NUMBER) ||
                               (std::abs(value) >= 200 && unit != "degrees") || unit == "m"
                           ? "%.0f"
                       : unit == "degrees" && parameter.maximum > 30 ? "%.1f"
                       : parameter.control.slider_maximum < 0.5      ? "%.3f"
                                                                     : "%.2f";
  return digits + (unit == "degrees"      ? "°"
                   : unit == "Celsius"    ? " °C"
                   : unit == "EV100"      ? " EV"
                   : unit.ends_with("m2") ? " " + unit.substr(0, unit.size() - 1) + "²"
                                          : " " + unit);
}

void number_widget(Document& document, const Parameter& parameter) {
  float value = shown_number(document, parameter);
  if (*parameter.words) {
    const bool word = document.params().get(parameter.name) == parameter.words;
    if (lit_button(label_of(parameter.words).c_str(), word, "", em(3.2F))) {
      word ? set_numbers(document, parameter, {&value, 1})
           : document.edit([&](Params& params) { params.set(parameter.name, parameter.words); });
    }
    ImGui::SameLine();
  }
  if ((parameter.takes & WELKIN_TAKES_COLOUR) && parameter.maximum == 1) {
    Vec3 rgb{};
    check(welkin_params_ground(document.params().handle(), rgb.data()));
    if (ImGui::ColorEdit3("##colour", rgb.data(), ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_Float))
      set_numbers(document, parameter, rgb);
    ImGui::SameLine();
  }
  ImGui::SetNextItemWidth(-1);
  const welkin_control& control = parameter.control;
  if (ImGui::SliderFloat("##number", &value, static_cast<float>(control.slider_minimum),
                         static_cast<float>(control.slider_maximum), format_of(parameter, value).c_str(),
                         control.logarithmic ? ImGuiSliderFlags_Logarithmic : 0))
    set_numbers(document, parameter, {&value, 1});
  tooltip(std::format("{}. Ctrl-click to type; right-click to reset.", parameter.help));
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right))
    document.edit([&](Params& params) { params.reset(parameter.name); });
}

}  // namespace

std::vector<Parameter> parameters_of(const Document& document) {
  const std::string model = document.params().get("model");
  std::vector<Parameter> table;
  for (const auto& [parameter, control] : std::views::zip(parameters(model.c_str()), controls(model.c_str())))
    table.push_back({parameter, control});
  return table;
}

Parameter parameter_named(const Document& document, std::string_view name) {
  const auto table = parameters_of(document);
  return *std::ranges::find(table, name, &Parameter::name);
}

void parameter_row(Document& document, const Parameter& parameter) {
  ImGui::PushID(parameter.name);
  row_label(label_of(parameter.name), parameter.help);
  parameter.takes == 0 ? choice_widget(document, parameter) : number_widget(document, parameter);
  ImGui::PopID();
}

std::optional<std::string> text_field(const char* id, std::string text, const char* hint) {
  static std::string edited;  // only one field is active at a time
  if (ImGui::InputTextWithHint(id, hint, &text, ImGuiInputTextFlags_AutoSelectAll)) edited = text;
  return ImGui::IsItemDeactivatedAfterEdit() ? std::optional(edited) : std::nullopt;
}

void choose_model(Document& document, const std::string& model) {
  document.edit([&](Params& params) {
    leave_weather(params);
    params.set("model", model);
    for (const welkin_parameter& other : parameters(model.c_str())) {
      const auto number =
          (other.takes & WELKIN_TAKES_NUMBER) ? text::number(params.get(other.name)) : std::nullopt;
      if (number && (*number < other.minimum || *number > other.maximum))
        params.set(other.name, std::clamp(*number, other.minimum, other.maximum));
    }
    if (model != "all-weather" || !params.is_set("time")) params.reset("weather");
  });
}

}  // namespace welkin::viewer
