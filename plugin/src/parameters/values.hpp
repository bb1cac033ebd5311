// A set of parameter values, each checked against the table as it is set.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "numerics/matrix.hpp"
#include "parameters/table.hpp"
#include "welkin/welkin.h"

namespace welkin::core {
struct Map;
struct Weather;
// Nothing, a number, a colour, or a word, path or text.
using Value = std::variant<std::monostate, double, Vector3, std::string>;
// Names, and values as they were typed.
using Settings = std::vector<std::pair<std::string, std::string>>;
}  // namespace welkin::core

struct welkin_params {
  using Parameter = welkin::core::Parameter;
  template <class T>
  using Key = welkin::core::Key<T>;

  // The value, or else its default; nothing for a word that stands in the place of a number.
  [[nodiscard]] double operator[](Key<double> key) const { return std::get<double>(value(key)); }
  [[nodiscard]] std::optional<double> operator[](Key<std::optional<double>> key) const;
  [[nodiscard]] welkin::core::Vector3 operator[](Key<welkin::core::Vector3> key) const;
  [[nodiscard]] std::optional<welkin::core::Vector3> operator[](
      Key<std::optional<welkin::core::Vector3>> key) const;
  [[nodiscard]] std::string operator[](Key<std::string> key) const { return text(key); }

  // Each checks the value, and clears what it displaces.
  void set(Key<double> key, double number) { set_number(key, number); }
  void set(Key<std::optional<double>> key, double number) { set_number(key, number); }
  void set(Key<std::string> key, std::string_view text) { set_typed(key, text); }
  // `name` is how a refusal calls the parameter, if not by its key.
  void set_typed(Parameter parameter, std::string_view typed, std::string_view name = {});
  // Values that were given together: their order does not matter, and two alternatives are refused.
  void set_all(welkin::core::Settings settings);
  void reset(Parameter parameter) { assign(parameter, {}); }
  // Takes another's values and keeps the frame, which belongs to the host.
  void take_values(welkin_params other);
  void set_frame(const welkin::core::Matrix3& east_north_up);
  // Takes the map and the weather that another has read, where both name the same file.
  void reuse_files(const welkin_params& earlier);

  // Its place in model_list.hpp. While `model` is not set, a weather file or a map chooses it.
  [[nodiscard]] size_t model() const;
  [[nodiscard]] bool is_set(Parameter parameter) const { return values_[parameter.index].index() != 0; }
  // Whether the chosen model has this parameter.
  [[nodiscard]] bool uses(Parameter parameter) const;
  // For code that treats all parameters alike. These too give the default of a value that is not set.
  [[nodiscard]] const welkin::core::Value& value(Parameter parameter) const;
  [[nodiscard]] std::string text(Parameter parameter) const;

  [[nodiscard]] const welkin::core::Matrix3& frame() const { return frame_; }

  // Throws if a value is outside the range of the chosen model.
  void check_for_model() const;
  // What the changes since `earlier` have spoilt of its sky. The frame spoils nothing.
  [[nodiscard]] welkin::core::Invalidates changes_since(const welkin_params& earlier) const;

  // The absolute path of the map or the weather file, as it was when that was set. A weather file's outlasts
  // the parameter, whose place one of the file's records may have taken.
  [[nodiscard]] const std::string& location(Parameter file) const {
    return file == welkin::core::param::map ? map_location_ : weather_location_;
  }
  // Other files that no output may replace, as absolute paths: the one that was opened, and those that it
  // named.
  [[nodiscard]] const std::vector<std::string>& inputs() const { return inputs_; }
  void add_input(const std::string& path);

  std::vector<Parameter> idle_keys;  // those of a hand-written preset that had no effect when it was read
  std::string why_a_map;             // a warning yet to be given, for a bake that did not open as its sky
  std::string stamp;                 // see welkin_params_set_stamp
  std::shared_ptr<const welkin::core::Map> map;
  std::shared_ptr<const welkin::core::Weather> weather;

 private:
  void set_number(Parameter parameter, double number);
  void assign(Parameter parameter, welkin::core::Value value);

  std::vector<welkin::core::Value> values_ =
      std::vector<welkin::core::Value>(welkin::core::kParameters.size());
  size_t named_model_ = 0;  // what `model` names, while it is set
  std::string map_location_, weather_location_;
  std::vector<std::string> inputs_;
  welkin::core::Matrix3 frame_ = welkin::core::kIdentity;
};
