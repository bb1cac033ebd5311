#include "parameters/table.hpp"

#include <algorithm>
#include <bitset>
#include <format>
#include <ranges>
#include <stdexcept>

#include "text/text.hpp"
#include "welkin/error.hpp"

namespace welkin::core {
namespace {

constexpr auto kNames = [] {
  std::array<std::string_view, kParameterTable.size()> names;
  std::ranges::transform(kParameterTable, names.begin(), &Entry::name);
  return names;
}();

// For each row, which of `names` one of its lists holds. A misspelt word there stops the compiler.
template <size_t kCount>
consteval auto sets_of(const char* Entry::* list, const std::array<std::string_view, kCount>& names) {
  std::array<std::bitset<kCount>, kParameterTable.size()> sets;
  for (const Parameter parameter : kParameters) {
    for (const auto word : std::views::split(std::string_view((*parameter).*list), ' ')) {
      const auto found = std::ranges::find(names, std::string_view(word));
      if (found == names.end()) throw std::logic_error("table.inc names an unknown parameter or model");
      sets[parameter.index].set(static_cast<size_t>(found - names.begin()));
    }
  }
  return sets;
}

constexpr auto kDisplaced = sets_of(&Entry::displaces, kNames);
constexpr auto kUsers = sets_of(&Entry::models, kModelNames);

static_assert(std::ranges::all_of(kParameterTable,
                                  [](const Entry& entry) {
                                    const char first = *entry.default_value;
                                    return !entry.is_numeric() ||
                                           entry.start.has_value() !=
                                               (first == '-' || (first >= '0' && first <= '9'));
                                  }),
              "a number needs a `start` if, and only if, its default is no number");
static_assert(std::ranges::all_of(kParameterTable,
                                  [](const Entry& entry) {
                                    return !*entry.narrow.model ||
                                           std::ranges::contains(kModelNames,
                                                                 std::string_view(entry.narrow.model));
                                  }),
              "`narrow` names an unknown model");

}  // namespace

bool Parameter::displaces(Parameter other) const { return kDisplaced[index][other.index]; }
bool Parameter::is_used_by(size_t model) const { return kUsers[index][model]; }

size_t Parameter::first_model() const {
  size_t model = 0;
  while (!is_used_by(model)) ++model;
  return model;
}

Parameter parameter_named(std::string_view name) {
  const auto* found = std::ranges::find(kNames, name);
  if (found == kNames.end()) {
    const std::string key =
        text::replaced(text::replaced(text::lower(text::trimmed(name, " -")), '-', '_'), ' ', '_');
    found = std::ranges::find(kNames, key);
    if (found == kNames.end()) {
      throw Error(std::format("unknown parameter {}{}", text::shown(name), text::suggestion(key, kNames)));
    }
  }
  return {static_cast<size_t>(found - kNames.begin())};
}

Entry narrowed(Entry entry, std::string_view model) {
  if (*entry.narrow.model && entry.narrow.model == model) entry.range = entry.narrow.range;
  return entry;
}

std::string valid_values(const Entry& entry) {
  std::vector<std::string> forms;
  if (entry.is_numeric()) {
    const char* form = (entry.takes & WELKIN_TAKES_COLOUR) ? "a number or r,g,b" : "a number";
    if (entry.takes & WELKIN_TAKES_WHOLE_NUMBER) form = "a whole number";
    forms.push_back(std::format("{} from {:g} to {:g}{}{}", form, entry.range.minimum, entry.range.maximum,
                                *entry.unit ? " " : "", entry.unit));
    if (const auto& [model, range] = entry.narrow; *model && range.maximum != entry.range.maximum)
      forms.back() += std::format(" ({:g} to {:g} for {})", range.minimum, range.maximum, model);
  }
  if (entry.takes & WELKIN_TAKES_PATH) forms.emplace_back("a file's path");
  if (entry.takes & WELKIN_TAKES_COORDINATE)
    forms.emplace_back(entry.hemispheres == std::string_view("ns") ? "degrees and minutes with N or S"
                                                                   : "degrees and minutes with E or W");
  if (entry.takes & WELKIN_TAKES_TIME)
    return "an ISO 8601 date and time from 1900 to 2100, such as 2024-06-21T16:30+02:00";
  if (entry.takes & WELKIN_TAKES_ZONE) return "the name of an IANA time zone, such as Europe/Berlin or UTC";
  if (entry.takes & WELKIN_TAKES_TEXT) forms.emplace_back("text");
  for (const std::string_view word : text::split(entry.words, ' ')) forms.emplace_back(word);
  const std::string last = forms.back();
  forms.pop_back();
  return forms.empty() ? last : std::format("{} or {}", text::joined(forms, ", "), last);
}

}  // namespace welkin::core
