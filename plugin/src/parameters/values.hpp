// A set of parameter values, each checked against the table as it is set.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "numerics/matrix.hpp"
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
  welkin_params();

  void set(std::string_view name, std::string_view typed);
  // Values that were given together: their order does not matter, and two alternatives are refused.
  void set_all(welkin::core::Settings settings);
  void reset(std::string_view name);
  // Takes another's values and keeps the frame, which belongs to the host.
  void take_values(welkin_params other);
  void set_frame(const welkin::core::Matrix3& east_north_up);

  [[nodiscard]] bool is_set(std::string_view name) const;
  // Whether the chosen model has this parameter.
  [[nodiscard]] bool uses(std::string_view name) const;
  // These give the default of a value that is not set.
  [[nodiscard]] const welkin::core::Value& value(std::string_view name) const;
  [[nodiscard]] double number(std::string_view name) const { return std::get<double>(value(name)); }
  // For a parameter that may hold a word such as `auto`.
  [[nodiscard]] double number_or(std::string_view name, double otherwise) const;
  [[nodiscard]] welkin::core::Vector3 colour(std::string_view name) const;
  [[nodiscard]] std::string text(std::string_view name) const;

  [[nodiscard]] const welkin::core::Matrix3& frame() const { return frame_; }

  // Throws if a value is outside the range of the chosen model.
  void check_for_model() const;
  // Whether the two are the same in all but the named parameters and the frame.
  [[nodiscard]] bool same_but_for(const welkin_params& other, std::string_view names) const;

  // The absolute path of the map or the weather file, as it was when that was set. A weather file's outlasts
  // the parameter, whose place one of the file's records may have taken.
  [[nodiscard]] const std::string& location(std::string_view name) const {
    return name == "map" ? map_location_ : weather_location_;
  }
  // Other files that no output may replace, as absolute paths: the one that was opened, and those that it
  // named.
  [[nodiscard]] const std::vector<std::string>& inputs() const { return inputs_; }
  void add_input(const std::string& path);

  std::vector<std::string> idle_keys;  // those of a hand-written preset that had no effect when it was read
  std::string stamp;                   // see welkin_params_set_stamp
  std::shared_ptr<const welkin::core::Map> map;
  std::shared_ptr<const welkin::core::Weather> weather;

 private:
  void assign(size_t index, welkin::core::Value value);

  std::vector<welkin::core::Value> values_;
  std::string map_location_, weather_location_;
  std::vector<std::string> inputs_;
  welkin::core::Matrix3 frame_ = welkin::core::kIdentity;
};
