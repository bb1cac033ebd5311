// The parameter table, and a typed key for each of its rows: `params[param::turbidity]`.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "numerics/matrix.hpp"
#include "parameters/entry.hpp"

namespace welkin::core {

inline constexpr auto kParameterTable = [] {
  using namespace forms;
  return std::to_array<Entry>({
#define WELKIN_PARAMETER(key, ...) {.name = #key, __VA_ARGS__},
#include "parameters/table.inc"
#undef WELKIN_PARAMETER
  });
}();

// A row of the table.
struct Parameter {
  size_t index;

  constexpr const Entry& operator*() const { return kParameterTable[index]; }
  constexpr const Entry* operator->() const { return &**this; }
  constexpr auto operator<=>(const Parameter&) const = default;

  // Whether setting this one clears the other.
  [[nodiscard]] bool displaces(Parameter other) const;
  // A model is given by its place in model_list.hpp.
  [[nodiscard]] bool is_used_by(size_t model) const;
  [[nodiscard]] size_t first_model() const;
};

inline constexpr auto kParameters = [] {
  std::array<Parameter, kParameterTable.size()> all{};
  for (size_t i = 0; i < all.size(); ++i) all[i] = {i};
  return all;
}();

#define WELKIN_MODEL_NAME(name, model, has_sun) name,
inline constexpr auto kModelNames = std::to_array<std::string_view>({WELKIN_MODEL_LIST(WELKIN_MODEL_NAME)});

// A row whose value is read as a T.
template <class T>
struct Key : Parameter {};

// A number is a double, a colour a Vector3, and all else a string. A number or colour is optional if it has
// no default, or if a word such as `auto` can stand in its place.
template <size_t kIndex>
consteval auto key_at() {
  constexpr Entry entry = kParameterTable[kIndex];
  using Number = std::conditional_t<(entry.takes & WELKIN_TAKES_COLOUR) != 0, Vector3, double>;
  using Held =
      std::conditional_t<*entry.words == 0 && *entry.default_value != 0, Number, std::optional<Number>>;
  return Key<std::conditional_t<entry.is_numeric(), Held, std::string>>{{kIndex}};
}

// The keys, spelt as in a preset.
namespace param {
// NOLINTBEGIN(bugprone-macro-parentheses, readability-identifier-naming)
enum class Row : std::uint8_t {
#define WELKIN_PARAMETER(key, ...) key,
#include "parameters/table.inc"
#undef WELKIN_PARAMETER
};
#define WELKIN_PARAMETER(key, ...) inline constexpr auto key = key_at<std::to_underlying(Row::key)>();
#include "parameters/table.inc"
#undef WELKIN_PARAMETER
// NOLINTEND(bugprone-macro-parentheses, readability-identifier-naming)
}  // namespace param

// For a name that a user or a host gave: a key or a flag, in any letter case. Throws with the nearest
// spelling.
Parameter parameter_named(std::string_view name);

// The entry with the range that one model accepts.
Entry narrowed(Entry entry, std::string_view model);

// What the parameter takes, to follow "must be".
std::string valid_values(const Entry& entry);

}  // namespace welkin::core
