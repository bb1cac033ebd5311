#include "parameters/table.hpp"

#include <array>
#include <format>

#include "parameters/model_list.hpp"
#include "text/text.hpp"
#include "welkin/error.hpp"

namespace welkin::core {
namespace {

// Lists of models, with a blank between their names.
#define WELKIN_ANY_MODEL(name, model, has_sun) " " name
#define WELKIN_NAME_IF_true(name) " " name
#define WELKIN_NAME_IF_false(name)
#define WELKIN_MODEL_WITH_SUN(name, model, has_sun) WELKIN_NAME_IF_##has_sun(name)
constexpr const char* kAll = &WELKIN_MODEL_LIST(WELKIN_ANY_MODEL)[1];
constexpr const char* kWithSun = &WELKIN_MODEL_LIST(WELKIN_MODEL_WITH_SUN)[1];
constexpr int kNumber = WELKIN_TAKES_NUMBER, kColour = WELKIN_TAKES_NUMBER | WELKIN_TAKES_COLOUR;

// clang-format off
constexpr auto kTable = std::to_array<welkin_parameter>({
  // name, unit, help,
  //   default, words, models, displaces, minimum, maximum, forms, simple
  {"model", "", "The sky model",
     "atmosphere", kAll, kAll, "", 0, 0, 0, 1},
  {"description", "", "A line about the sky, kept in its preset",
     "", "", kAll, "", 0, 0, WELKIN_TAKES_TEXT, 0},

  {"sun_elevation", "degrees", "The sun's apparent height above the horizon",
     "45", "", kWithSun, "time", -90, 90, kNumber, 1},
  {"sun_azimuth", "degrees", "The sun's compass bearing, clockwise from north",
     "180", "", kWithSun, "time", -360, 360, kNumber, 1},
  {"time", "", "The date and time that place the sun, such as 2024-06-21T16:30+02:00",
     "", "", kWithSun, "sun_elevation sun_azimuth sun_distance", 0, 0, WELKIN_TAKES_TEXT | WELKIN_TAKES_TIME, 1},
  {"latitude", "degrees", "North of the equator, such as 52.43 or 52°25.9'N",
     "", "", kWithSun, "", -90, 90, kNumber | WELKIN_TAKES_COORDINATE, 1},
  {"longitude", "degrees", "East of Greenwich, such as -70.65 or 70 39 W",
     "", "", kWithSun, "", -180, 180, kNumber | WELKIN_TAKES_COORDINATE, 1},
  {"timezone", "", "The IANA zone of a time with no offset, such as Europe/Berlin",
     "", "", kWithSun, "", 0, 0, WELKIN_TAKES_TEXT | WELKIN_TAKES_ZONE, 0},
  {"turbidity", "", "Haze: 2 is a clear day, 4 a hazy one, 8 thick haze",
     "2", "", "atmosphere preetham", "aerosol_depth", 1, 30, kNumber, 1},
  {"ground_albedo", "", "The share of light that the ground reflects",
     "0.2", "grass", kAll, "", 0, 1, kColour, 0},
  {"sun_size", "degrees", "The disc's diameter from 1 AU; a larger sun gives softer shadows and the same light",
     "0.533", "", kWithSun, "", 0.1, 30, kNumber, 0},
  {"sun_distance", "AU", "The distance to the sun; light falls with its square. Auto is the date's, or else 1",
     "auto", "auto", kWithSun, "", 0.1, 100, kNumber, 0},

  {"aerosol_depth", "", "The haze's vertical optical depth at 550 nm; 0.1 for each step of turbidity above 1",
     "", "", "atmosphere", "turbidity", 0, 3, kNumber, 0},
  {"angstrom", "", "How fast the haze's depth falls with wavelength: 0 for dust and spray, 2 for smoke",
     "1.3", "", "atmosphere", "", -0.5, 3, kNumber, 0},
  {"aerosol_albedo", "", "The share of the light that haze scatters and does not absorb",
     "0.92", "", "atmosphere", "", 0, 1, kNumber, 0},
  {"aerosol_asymmetry", "", "The mean cosine of the haze's broad scattering lobe",
     "0.65", "", "atmosphere", "", 0, 0.95, kNumber, 0},
  {"aureole", "", "The share of the haze's scattering that makes the bright glow around the sun",
     "0.15", "", "atmosphere", "", 0, 1, kNumber, 0},
  {"aerosol_height", "km", "The height over which haze thins by a factor of e",
     "1.2", "", "atmosphere", "", 0.1, 10, kNumber, 0},
  {"stratospheric_depth", "", "The part of the aerosol's depth that lies in the stratosphere and colours dusk; auto is 0.005 in standard air",
     "auto", "auto", "atmosphere", "", 0, 0.3, kNumber, 0},
  {"air", "", "The amount of air; 1 is Earth's",
     "1", "", "atmosphere", "", 0, 10, kNumber, 0},
  {"air_height", "km", "The height over which air thins by a factor of e; auto is the US Standard Atmosphere",
     "auto", "auto", "atmosphere", "", 4, 16, kNumber, 0},
  {"ozone", "DU", "The ozone column, which makes twilight blue",
     "300", "", "atmosphere", "", 0, 1000, kNumber, 0},
  {"water", "cm", "Precipitable water, which absorbs in the deep red",
     "1.42", "", "atmosphere", "", 0, 10, kNumber, 0},
  {"altitude", "m", "The observer's height above the ground, which lies at sea level",
     "0", "", "atmosphere", "", 0, 100000, kNumber, 1},

  {"weather", "", "An .epw or .wea file, which gives the site and the light at each time",
     "", "", "all-weather", "dni dhi dew_point", 0, 0, WELKIN_TAKES_PATH, 1},
  {"dni", "W/m2", "Direct normal irradiance; auto is a clear day's",
     "auto", "auto", "all-weather", "weather", 0, 2000, kNumber, 1},
  {"dhi", "W/m2", "Diffuse horizontal irradiance; auto is a clear day's",
     "auto", "auto", "all-weather", "weather", 0, 2000, kNumber, 1},
  {"dew_point", "Celsius", "Sets the water in the air, and so the lux for each watt; auto is 2 cm of water",
     "auto", "auto", "all-weather", "weather", -90, 70, kNumber, 0},

  {"cie_type", "", "1 is the standard overcast sky, 5 uniform, 6 to 10 partly cloudy, 12 the standard clear sky",
     "12", "", "cie", "", 1, 15, WELKIN_TAKES_WHOLE_NUMBER, 1},
  {"illuminance", "lux", "The sky's light on the ground; auto is typical of the type and the sun's height",
     "auto", "auto", "cie", "", 0, 1e6, kNumber, 1},
  {"sun_illuminance", "lux", "The sun's light on a surface that faces it; auto gives none for types 1 to 6 and 9",
     "auto", "auto", "cie", "", 0, 1e6, kNumber, 1},

  {"map", "", "A lat-long .exr or .hdr file, with north at its left edge",
     "", "", "environment", "", 0, 0, WELKIN_TAKES_PATH, 1},
  {"shift_u", "widths", "Added to the u at which the map is read: 0.25 puts its east in the north",
     "0", "", "environment", "", -1, 1, kNumber, 1},
  {"shift_v", "heights", "Added to the v at which the map is read: more raises the picture",
     "0", "", "environment", "", -1, 1, kNumber, 0},
  {"gain", "cd/m2", "The luminance of a texel of 1; auto is what the file states, or else 1",
     "auto", "auto", "environment", "", 0, 1e9, kColour, 1},

  {"north", "degrees", "Where north lies in the scene, clockwise from +Y",
     "0", "", kAll, "", -360, 360, kNumber, 0},
  {"exposure", "EV100", "The exposure of images; higher is darker",
     "auto", "auto", kAll, "", -30, 40, kNumber, 1},
  {"white_balance", "K", "The colour temperature that images show as white",
     "none", "none", kAll, "", 2000, 25000, kNumber, 0},
  {"color_space", "", "The primaries of EXR and HDR images",
     "rec709", "rec709 rec2020 acescg", kAll, "", 0, 0, 0, 0},
});
// clang-format on

struct NarrowRange {
  std::string_view name, model;
  double minimum, maximum;
};

// Below a turbidity of 1.65 Preetham's fit turns negative, and it was made for no more than 10.
constexpr std::array kNarrowRanges{NarrowRange{"turbidity", "preetham", 2, 10}};

}  // namespace

std::span<const welkin_parameter> parameter_table() { return kTable; }

size_t parameter_index(std::string_view name) {
  static const auto names = [] {
    std::array<std::string_view, kTable.size()> all;
    std::ranges::transform(kTable, all.begin(), &welkin_parameter::name);
    return all;
  }();
  const auto* found = std::ranges::find(names, name);
  if (found == names.end()) {
    const std::string key =
        text::replaced(text::replaced(text::lower(text::trimmed(name, " -")), '-', '_'), ' ', '_');
    found = std::ranges::find(names, key);
    if (found == names.end()) {
      throw Error(std::format("unknown parameter {}{}", text::shown(name), text::suggestion(key, names)));
    }
  }
  return static_cast<size_t>(found - names.begin());
}

welkin_parameter narrowed(welkin_parameter parameter, std::string_view model) {
  for (const NarrowRange& range : kNarrowRanges) {
    if (range.name == parameter.name && range.model == model) {
      parameter.minimum = range.minimum;
      parameter.maximum = range.maximum;
    }
  }
  return parameter;
}

std::string_view hemispheres(const welkin_parameter& coordinate) {
  return coordinate.name == std::string_view("latitude") ? "ns" : "ew";
}

std::string valid_values(const welkin_parameter& parameter) {
  std::vector<std::string> forms;
  if (parameter.takes & (WELKIN_TAKES_NUMBER | WELKIN_TAKES_WHOLE_NUMBER)) {
    const char* form = (parameter.takes & WELKIN_TAKES_COLOUR) ? "a number or r,g,b" : "a number";
    if (parameter.takes & WELKIN_TAKES_WHOLE_NUMBER) form = "a whole number";
    forms.push_back(std::format("{} from {:g} to {:g}{}{}", form, parameter.minimum, parameter.maximum,
                                *parameter.unit ? " " : "", parameter.unit));
    for (const NarrowRange& range : kNarrowRanges) {
      if (range.name == parameter.name && range.maximum != parameter.maximum) {
        forms.back() += std::format(" ({:g} to {:g} for {})", range.minimum, range.maximum, range.model);
      }
    }
  }
  if (parameter.takes & WELKIN_TAKES_PATH) forms.emplace_back("a file's path");
  if (parameter.takes & WELKIN_TAKES_COORDINATE)
    forms.emplace_back(hemispheres(parameter) == "ns" ? "degrees and minutes with N or S"
                                                      : "degrees and minutes with E or W");
  if (parameter.takes & WELKIN_TAKES_TIME)
    return "an ISO 8601 date and time from 1900 to 2100, such as 2024-06-21T16:30+02:00";
  if (parameter.takes & WELKIN_TAKES_ZONE)
    return "the name of an IANA time zone, such as Europe/Berlin or UTC";
  if (parameter.takes & WELKIN_TAKES_TEXT) forms.emplace_back("text");
  for (const std::string_view word : text::split(parameter.words, ' ')) forms.emplace_back(word);
  const std::string last = forms.back();
  forms.pop_back();
  return forms.empty() ? last : std::format("{} or {}", text::joined(forms, ", "), last);
}

}  // namespace welkin::core
