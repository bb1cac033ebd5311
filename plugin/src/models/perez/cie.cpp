// The CIE standard general skies (ISO 15469:2004; Darula and Kittler 2002).
#include "models/models.hpp"
#include "models/perez/daylight_sky.hpp"
#include "numerics/angles.hpp"

namespace welkin::core {
namespace {

// The standard fixes only the shape. The rest are typical of each type.
struct Type {
  PerezCoefficients shape;
  double diffuse;    // the sky's illuminance as a share of the sun's outside the air
  double turbidity;  // Linke's, for light; 0 where clouds hide the sun
  double blueness;
};

// clang-format off
constexpr auto kTypes = std::to_array<Type>({
  {{4, -0.7, 0, -1, 0}, 0.12, 0, 0},
  {{4, -0.7, 2, -1.5, 0.15}, 0.18, 0, 0},
  {{1.1, -0.8, 0, -1, 0}, 0.15, 0, 0},
  {{1.1, -0.8, 2, -1.5, 0.15}, 0.22, 0, 0},
  {{0, -1, 0, -1, 0}, 0.2, 0, 0.05},
  {{0, -1, 2, -1.5, 0.15}, 0.38, 0, 0.1},
  {{0, -1, 5, -2.5, 0.3}, 0.42, 12, 0.2},
  {{0, -1, 10, -3, 0.45}, 0.41, 10, 0.3},
  {{-1, -0.55, 2, -1.5, 0.15}, 0.4, 0, 0.3},
  {{-1, -0.55, 5, -2.5, 0.3}, 0.36, 10, 0.45},
  {{-1, -0.55, 10, -3, 0.45}, 0.23, 4, 0.75},
  {{-1, -0.32, 10, -3, 0.45}, 0.13, 2.5, 1},
  {{-1, -0.32, 16, -3, 0.3}, 0.26, 4.5, 0.8},
  {{-1, -0.15, 16, -3, 0.3}, 0.28, 5, 0.7},
  {{-1, -0.15, 24, -2.8, 0.15}, 0.3, 4, 0.6},
});
// clang-format on

}  // namespace

static void build_cie(Built& built, const BuildInputs& inputs) {
  const welkin_params& params = inputs.params;
  const SunPlace& sun = inputs.sun;
  const Type& type = kTypes[static_cast<size_t>(params[param::cie_type]) - 1];
  // The standard's indicatrix is 1 + c (exp(d gamma) - exp(d pi/2)) + e cos^2 gamma. Divided by its constant
  // part it has the Perez form.
  const auto [a, b, c, d, e] = type.shape;
  const double constant = 1 - c * std::exp(d * kPi / 2);

  const double top = 133100 / (sun.distance * sun.distance), mass = relative_air_mass(sun.elevation);
  const double beam = type.turbidity > 0 ? std::exp(-type.turbidity * mass / (9.9 + 0.043 * mass)) : 0;
  build_daylight(built,
                 {{a, b, c / constant, d, e / constant},
                  type.blueness,
                  params[param::illuminance].value_or(top * type.diffuse * diffuse_share(sun.elevation)),
                  params[param::sun_illuminance].value_or(top * beam)},
                 sun, ground_albedo(params));
}

const Model kCie{.build = build_cie, .after_turn = turn_perez_sky};

}  // namespace welkin::core
