#include "parameters/values.hpp"

#include <filesystem>
#include <format>

#include "parameters/coordinate.hpp"
#include "sun/clock.hpp"
#include "text/text.hpp"
#include "welkin/error.hpp"

using namespace welkin;
using namespace welkin::core;

namespace {

std::optional<double> number_in_range(const Entry& entry, std::string_view typed) {
  const auto number = (entry.takes & WELKIN_TAKES_COORDINATE) ? parse_coordinate(typed, entry.hemispheres)
                                                              : text::number(typed);
  if (!number || *number < entry.range.minimum || *number > entry.range.maximum) return std::nullopt;
  if ((entry.takes & WELKIN_TAKES_WHOLE_NUMBER) && *number != std::floor(*number)) return std::nullopt;
  return number;
}

// As in 10,000 or 1,500,000, but not in a colour such as 255,128,128.
bool has_thousands(const std::vector<std::string_view>& fields) {
  const auto is_group = [](std::string_view field) {
    return field.size() == 3 && field.find_first_not_of("0123456789") == std::string_view::npos;
  };
  return fields.size() > 1 && fields[0] != "0" && std::all_of(fields.begin() + 1, fields.end(), is_group) &&
         (fields.size() != 3 || fields[1][0] == '0' || fields[2][0] == '0');
}

// Nothing if the parameter does not take it.
Value parse(const Entry& entry, std::string_view typed) {
  if (std::string word = text::lower(text::trimmed(typed)); text::has_word(entry.words, word)) return word;
  if ((entry.takes & WELKIN_TAKES_TIME) && !parse_time(typed)) return {};
  if ((entry.takes & WELKIN_TAKES_ZONE) && !zone_named(typed)) return {};
  if (entry.takes & WELKIN_TAKES_TEXT) return std::string(typed);
  if (entry.takes & WELKIN_TAKES_PATH) {
    return typed.empty() || typed.find('\0') != std::string_view::npos ? Value() : std::string(typed);
  }
  const auto fields = text::split(typed, ',');
  if ((fields.size() == 1 && entry.takes != 0) || (entry.takes & WELKIN_TAKES_COORDINATE)) {
    if (const auto number = number_in_range(entry, typed)) return *number;
  } else if (fields.size() == 3 && (entry.takes & WELKIN_TAKES_COLOUR) && !has_thousands(fields)) {
    const auto r = number_in_range(entry, fields[0]), g = number_in_range(entry, fields[1]),
               b = number_in_range(entry, fields[2]);
    if (r && g && b) return Vector3{*r, *g, *b};
  }
  return {};
}

Error refusal(std::string_view name, const Entry& entry, std::string_view typed) {
  std::string hint;
  if (entry.takes == 0) {
    hint = text::suggestion(text::lower(typed), text::split(entry.words, ' '));
  } else if (has_thousands(text::split(typed, ','))) {
    hint = "; write no thousands separator, and decimals with a point";
  } else if (text::split(typed, ',').size() == 2 && text::number(text::replaced(typed, ',', '.'))) {
    hint = "; write decimals with a point";
  }
  return Error(std::format("{} must be {}, not {}{}", name, valid_values(entry), text::shown(typed), hint));
}

const Value& default_of(Parameter parameter) {
  static const auto defaults = [] {
    std::vector<Value> values;
    for (const Entry& entry : kParameterTable) values.push_back(parse(entry, entry.default_value));
    return values;
  }();
  return defaults[parameter.index];
}

const Value& name_of_model(size_t model) {
  static const auto names = [] {
    std::vector<Value> values;
    for (const std::string_view name : kModelNames) values.emplace_back(std::string(name));
    return values;
  }();
  return names[model];
}

std::optional<Vector3> colour_of(const Value& value) {
  if (const double* grey = std::get_if<double>(&value)) return Vector3{*grey, *grey, *grey};
  const auto* rgb = std::get_if<Vector3>(&value);
  return rgb ? std::optional(*rgb) : std::nullopt;
}

// So that a file is still known after the working directory has changed.
std::string absolute(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::absolute(path, ignored).string();
}

}  // namespace

void welkin_params::assign(Parameter parameter, Value value) {
  Value& held = values_[parameter.index];
  const auto* words = std::get_if<std::string>(&value);
  // A map from memory has no path, and goes when that is reset.
  if (parameter == param::map && (value != held || !words)) {
    map.reset();
    map_location_ = words ? absolute(*words) : "";
  }
  if (parameter == param::weather && value != held) {
    weather.reset();
    if (words) weather_location_ = absolute(*words);
  }
  if (parameter == param::model && words)
    named_model_ = static_cast<size_t>(std::ranges::find(kModelNames, *words) - kModelNames.begin());
  held = std::move(value);
}

void welkin_params::set_typed(Parameter parameter, std::string_view typed, std::string_view name) {
  Value value = parse(*parameter, typed);
  if (value == Value()) throw refusal(name.empty() ? parameter->name : name, *parameter, typed);
  for (const Parameter other : kParameters) {
    if (parameter.displaces(other)) reset(other);
  }
  assign(parameter, std::move(value));
}

void welkin_params::set_number(Parameter parameter, double number) {
  set_typed(parameter, std::format("{}", number));
}

void welkin_params::set_all(Settings settings) {
  // In the table's order, a parameter that another clears without being its alternative comes after it.
  std::ranges::sort(settings, {}, [](const auto& setting) { return parameter_named(setting.first); });
  welkin_params changed = *this;
  bool model_chosen = false;
  std::vector<std::pair<std::string_view, Parameter>> given;
  for (const auto& [name, typed] : settings) {
    const Parameter parameter = parameter_named(name);
    for (const auto& [earlier, other] : given) {
      if (other == parameter) throw Error(std::format("{} is given twice", name));
      if (parameter.displaces(other))
        throw Error(std::format("{} and {} are alternatives; give one", earlier, name));
    }
    given.emplace_back(name, parameter);
    changed.set_typed(parameter, typed, name);
    // A file chooses the one model that reads it.
    if (parameter->is_path() && !model_chosen) changed.set(param::model, parameter->models);
    model_chosen |= parameter->is_path() || parameter == param::model;
  }
  *this = std::move(changed);
}

void welkin_params::reuse_files(const welkin_params& earlier) {
  const auto is_same = [&](Parameter file) {
    return is_set(file) && earlier.is_set(file) && location(file) == earlier.location(file);
  };
  if (!map && is_same(param::map)) map = earlier.map;
  if (!weather && is_same(param::weather)) weather = earlier.weather;
}

void welkin_params::add_input(const std::string& path) {
  if (!std::ranges::contains(inputs_, absolute(path))) inputs_.push_back(absolute(path));
}

void welkin_params::take_values(welkin_params other) {
  other.frame_ = frame_;
  *this = std::move(other);
}

void welkin_params::set_frame(const Matrix3& east_north_up) {
  Matrix3 exact = east_north_up;
  for (size_t i = 0; i < 3; ++i) {
    for (size_t j = 0; j <= i; ++j) {
      const double overlap = dot(exact[i], exact[j]);
      if (!(std::abs(overlap - kIdentity[i][j]) < 1e-3))
        throw Error("east, north and up must be unit vectors at right angles");
      // Gram-Schmidt removes the host's rounding, which would otherwise move the sun's rim.
      const Vector3 axis = exact[j];
      for (size_t k = 0; k < 3; ++k)
        exact[i][k] = j < i ? exact[i][k] - overlap * axis[k] : axis[k] / std::sqrt(overlap);
    }
  }
  frame_ = exact;
}

size_t welkin_params::model() const {
  if (is_set(param::model)) return named_model_;
  if (is_set(param::weather)) return param::weather.first_model();
  return is_set(param::map) || map ? param::map.first_model() : 0;
}

bool welkin_params::uses(Parameter parameter) const { return parameter.is_used_by(model()); }

const Value& welkin_params::value(Parameter parameter) const {
  if (is_set(parameter)) return values_[parameter.index];
  return parameter == param::model ? name_of_model(model()) : default_of(parameter);
}

std::optional<double> welkin_params::operator[](Key<std::optional<double>> key) const {
  const double* number = std::get_if<double>(&value(key));
  return number ? std::optional(*number) : std::nullopt;
}

Vector3 welkin_params::operator[](Key<Vector3> key) const {
  return colour_of(value(key)).value_or(Vector3{});
}

std::optional<Vector3> welkin_params::operator[](Key<std::optional<Vector3>> key) const {
  return colour_of(value(key));
}

std::string welkin_params::text(Parameter parameter) const {
  const Value& held = value(parameter);
  if (const auto* number = std::get_if<double>(&held)) return text::decimal(*number);
  if (const auto* rgb = std::get_if<Vector3>(&held)) return text::joined(*rgb, ",");
  const auto* word = std::get_if<std::string>(&held);
  return word ? *word : std::string();
}

void welkin_params::check_for_model() const {
  const std::string_view chosen = kModelNames[model()];
  for (const Parameter parameter : kParameters) {
    const double* number = std::get_if<double>(&values_[parameter.index]);
    if (!number) continue;
    const Entry entry = narrowed(*parameter, chosen);
    if (*number < entry.range.minimum || *number > entry.range.maximum) {
      throw Error(std::format("{} must be {} for the {} model, not {}", entry.name, valid_values(entry),
                              chosen, text::decimal(*number)));
    }
  }
}

Invalidates welkin_params::changes_since(const welkin_params& earlier) const {
  if (map != earlier.map || weather != earlier.weather) return Invalidates::kEverything;
  Invalidates most = Invalidates::kNothing;
  for (const Parameter parameter : kParameters) {
    if (values_[parameter.index] != earlier.values_[parameter.index])
      most = std::max(most, parameter->invalidates);
  }
  return most;
}
