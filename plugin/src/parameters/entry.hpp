// The columns of the parameter table, whose rows are in table.inc.
#pragma once

#include <cstdint>
#include <optional>

#include "parameters/model_list.hpp"
#include "welkin/welkin.h"

namespace welkin::core {

// Lists of models, with a blank between their names.
#define WELKIN_ANY_MODEL(name, model, has_sun) " " name
#define WELKIN_NAME_IF_true(name) " " name
#define WELKIN_NAME_IF_false(name)
#define WELKIN_MODEL_WITH_SUN(name, model, has_sun) WELKIN_NAME_IF_##has_sun(name)
inline constexpr const char* kAllModels = &WELKIN_MODEL_LIST(WELKIN_ANY_MODEL)[1];
inline constexpr const char* kModelsWithSun = &WELKIN_MODEL_LIST(WELKIN_MODEL_WITH_SUN)[1];

// What a change to a parameter spoils of the sky that was prepared before it. Each includes the one above.
enum class Invalidates : std::uint8_t {
  kNothing,     // the sky is only turned or exposed, and shares all its tables
  kLight,       // the sun or the observer has moved, in the same air over the same ground
  kEverything,  // the model starts afresh
};

// The headings of a panel.
struct Group {
  static constexpr const char *kSky = "sky", *kSun = "sun", *kAir = "air", *kLook = "look";
};

struct Range {
  double minimum = 0, maximum = 0;
};

// The smaller range that one model accepts.
struct NarrowRange {
  const char* model = "";
  Range range{};
};

// Lists have a blank between their words. See also welkin_parameter and welkin_control.
struct Entry {
  const char* name;
  const char* help;

  int takes;  // its forms, besides its words
  const char* unit = "";
  Range range{};
  const char* words = "";
  const char* default_value = "";  // as it would be typed
  const char* hemispheres = "";    // the letters of a coordinate's positive and negative side

  const char* models = kAllModels;  // those that use it; a path has only one, which it chooses
  NarrowRange narrow{};
  const char* displaces = "";  // the parameters that setting it clears
  Invalidates invalidates = Invalidates::kEverything;

  const char* group;
  bool simple = false;                         // one of the few to show first
  std::optional<Range> slider = std::nullopt;  // if it spans only a part of the range
  bool logarithmic = false;
  std::optional<double> start = std::nullopt;  // where the slider stands if the default is no number

  [[nodiscard]] constexpr bool is_numeric() const {
    return (takes & (WELKIN_TAKES_NUMBER | WELKIN_TAKES_WHOLE_NUMBER)) != 0;
  }
  [[nodiscard]] constexpr bool is_path() const { return (takes & WELKIN_TAKES_PATH) != 0; }
};

// Values of `takes`.
namespace forms {
inline constexpr int kChoice = 0, kNumber = WELKIN_TAKES_NUMBER, kWholeNumber = WELKIN_TAKES_WHOLE_NUMBER,
                     kColour = kNumber | WELKIN_TAKES_COLOUR, kCoordinate = kNumber | WELKIN_TAKES_COORDINATE,
                     kPath = WELKIN_TAKES_PATH, kText = WELKIN_TAKES_TEXT, kTime = kText | WELKIN_TAKES_TIME,
                     kZone = kText | WELKIN_TAKES_ZONE;
}  // namespace forms

}  // namespace welkin::core
