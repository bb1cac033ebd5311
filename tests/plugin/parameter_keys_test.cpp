// What the keys of the parameter table let compile.
#include "parameters/values.hpp"

namespace {

using namespace welkin::core;

template <auto kKey, class T>
constexpr bool kReadsAs = std::is_same_v<decltype(std::declval<welkin_params>()[kKey]), T>;
template <auto kKey, class T>
constexpr bool kTakes = requires(welkin_params params, T value) { params.set(kKey, value); };

static_assert(kReadsAs<param::turbidity, double>);
static_assert(kReadsAs<param::air_height, std::optional<double>>);
static_assert(kReadsAs<param::latitude, std::optional<double>>);
static_assert(kReadsAs<param::gain, std::optional<Vector3>>);
static_assert(kReadsAs<param::color_space, std::string>);
static_assert(kTakes<param::turbidity, double> && !kTakes<param::turbidity, std::string>);
static_assert(kTakes<param::time, std::string> && !kTakes<param::time, double>);

}  // namespace
