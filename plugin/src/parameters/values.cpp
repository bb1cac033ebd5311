#include "parameters/values.hpp"

#include <filesystem>
#include <format>

#include "parameters/coordinate.hpp"
#include "parameters/table.hpp"
#include "sun/clock.hpp"
#include "text/text.hpp"
#include "welkin/error.hpp"

using namespace welkin;
using namespace welkin::core;

namespace {

std::optional<double> number_in_range(const welkin_parameter& parameter, std::string_view typed) {
  const auto number = (parameter.takes & WELKIN_TAKES_COORDINATE)
                          ? parse_coordinate(typed, hemispheres(parameter))
                          : text::number(typed);
  if (!number || *number < parameter.minimum || *number > parameter.maximum) return std::nullopt;
  if ((parameter.takes & WELKIN_TAKES_WHOLE_NUMBER) && *number != std::floor(*number)) return std::nullopt;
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
Value parse(const welkin_parameter& parameter, std::string_view typed) {
  if (const std::string word = text::lower(text::trimmed(typed)); text::has_word(parameter.words, word))
    return word;
  if ((parameter.takes & WELKIN_TAKES_TIME) && !parse_time(typed)) return {};
  if ((parameter.takes & WELKIN_TAKES_ZONE) && !zone_named(typed)) return {};
  if (parameter.takes & WELKIN_TAKES_TEXT) return std::string(typed);
  if (parameter.takes & WELKIN_TAKES_PATH) {
    return typed.empty() || typed.find('\0') != std::string_view::npos ? Value() : std::string(typed);
  }
  const auto fields = text::split(typed, ',');
  if ((fields.size() == 1 && parameter.takes != 0) || (parameter.takes & WELKIN_TAKES_COORDINATE)) {
    if (const auto number = number_in_range(parameter, typed)) return *number;
  } else if (fields.size() == 3 && (parameter.takes & WELKIN_TAKES_COLOUR) && !has_thousands(fields)) {
    const auto r = number_in_range(parameter, fields[0]), g = number_in_range(parameter, fields[1]),
               b = number_in_range(parameter, fields[2]);
    if (r && g && b) return Vector3{*r, *g, *b};
  }
  return {};
}

Error refusal(std::string_view name, const welkin_parameter& parameter, std::string_view typed) {
  std::string hint;
  if (parameter.takes == 0) {
    hint = text::suggestion(text::lower(typed), text::split(parameter.words, ' '));
  } else if (has_thousands(text::split(typed, ','))) {
    hint = "; write no thousands separator, and decimals with a point";
  } else if (text::split(typed, ',').size() == 2 && text::number(text::replaced(typed, ',', '.'))) {
    hint = "; write decimals with a point";
  }
  return Error(
      std::format("{} must be {}, not {}{}", name, valid_values(parameter), text::shown(typed), hint));
}

const Value& default_of(size_t index) {
  static const auto defaults = [] {
    std::vector<Value> values;
    for (const welkin_parameter& parameter : parameter_table())
      values.push_back(parse(parameter, parameter.default_value));
    return values;
  }();
  return defaults[index];
}

// So that a file is still known after the working directory has changed.
std::string absolute(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::absolute(path, ignored).string();
}

}  // namespace

welkin_params::welkin_params() : values_(parameter_table().size()) {}

void welkin_params::assign(size_t index, Value value) {
  // A map from memory has no path, and goes when that is reset.
  const auto* path = std::get_if<std::string>(&value);
  if (index == parameter_index("map") && (value != values_[index] || !path)) {
    map.reset();
    map_location_ = path ? absolute(*path) : "";
  }
  if (index == parameter_index("weather") && value != values_[index]) {
    weather.reset();
    if (path) weather_location_ = absolute(*path);
  }
  values_[index] = std::move(value);
}

void welkin_params::set(std::string_view name, std::string_view typed) {
  const size_t index = parameter_index(name);
  const welkin_parameter& parameter = parameter_table()[index];
  Value value = parse(parameter, typed);
  if (value == Value()) throw refusal(name, parameter, typed);
  for (const std::string_view alternative : text::split(parameter.displaces, ' ')) reset(alternative);
  assign(index, std::move(value));
}

void welkin_params::set_all(Settings settings) {
  // In the table's order, a parameter that another clears without being its alternative comes after it.
  std::ranges::sort(settings, {}, [](const auto& setting) { return parameter_index(setting.first); });
  welkin_params changed = *this;
  bool model_chosen = false;
  std::vector<std::pair<std::string_view, const welkin_parameter*>> given;
  for (const auto& [name, typed] : settings) {
    const welkin_parameter& parameter = parameter_table()[parameter_index(name)];
    for (const auto& [earlier, other] : given) {
      if (other == &parameter) throw Error(std::format("{} is given twice", name));
      if (text::has_word(parameter.displaces, other->name))
        throw Error(std::format("{} and {} are alternatives; give one", earlier, name));
    }
    given.emplace_back(name, &parameter);
    changed.set(name, typed);
    // A file chooses the one model that reads it.
    if ((parameter.takes & WELKIN_TAKES_PATH) && !model_chosen) changed.set("model", parameter.models);
    model_chosen |= (parameter.takes & WELKIN_TAKES_PATH) || parameter.name == std::string_view("model");
  }
  *this = std::move(changed);
}

void welkin_params::reset(std::string_view name) { assign(parameter_index(name), {}); }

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

bool welkin_params::is_set(std::string_view name) const {
  return values_[parameter_index(name)].index() != 0;
}

const Value& welkin_params::value(std::string_view name) const {
  const size_t index = parameter_index(name);
  if (values_[index].index() != 0) return values_[index];
  static const Value all_weather = "all-weather";
  return index == parameter_index("model") && is_set("weather") ? all_weather : default_of(index);
}

double welkin_params::number_or(std::string_view name, double otherwise) const {
  const double* number = std::get_if<double>(&value(name));
  return number ? *number : otherwise;
}

bool welkin_params::uses(std::string_view name) const {
  return text::has_word(parameter_table()[parameter_index(name)].models,
                        std::get<std::string>(value("model")));
}

Vector3 welkin_params::colour(std::string_view name) const {
  const double* grey = std::get_if<double>(&value(name));
  return grey ? Vector3{*grey, *grey, *grey} : std::get<Vector3>(value(name));
}

std::string welkin_params::text(std::string_view name) const {
  const Value& held = value(name);
  if (const auto* number = std::get_if<double>(&held)) return text::decimal(*number);
  if (const auto* rgb = std::get_if<Vector3>(&held)) return text::joined(*rgb, ",");
  const auto* word = std::get_if<std::string>(&held);
  return word ? *word : std::string();
}

void welkin_params::check_for_model() const {
  const std::string model = text("model");
  for (size_t i = 0; i < values_.size(); ++i) {
    const welkin_parameter parameter = narrowed(parameter_table()[i], model);
    const double* number = std::get_if<double>(&values_[i]);
    if (number && (*number < parameter.minimum || *number > parameter.maximum)) {
      throw Error(std::format("{} must be {} for the {} model, not {}", parameter.name,
                              valid_values(parameter), model, text::decimal(*number)));
    }
  }
}

bool welkin_params::same_but_for(const welkin_params& other, std::string_view names) const {
  for (size_t i = 0; i < values_.size(); ++i) {
    if (values_[i] != other.values_[i] && !text::has_word(names, parameter_table()[i].name)) return false;
  }
  return map == other.map && weather == other.weather;
}
