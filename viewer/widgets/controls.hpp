// The widgets of the parameters, which come from their table.
#pragma once

#include "document/document.hpp"

namespace welkin::viewer {

// A row of the table, and how to show it.
struct Parameter : welkin_parameter {
  welkin_control control;
};

// With the ranges of the document's model.
std::vector<Parameter> parameters_of(const Document& document);
Parameter parameter_named(const Document& document, std::string_view name);
void parameter_row(Document& document, const Parameter& parameter);
// A field whose text is handed over when the user leaves it or presses Enter.
std::optional<std::string> text_field(const char* id, std::string text, const char* hint = "");
// Takes another model, with each value held to what that accepts.
void choose_model(Document& document, const std::string& model);

}  // namespace welkin::viewer
