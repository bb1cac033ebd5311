#include "models/disc.hpp"

#include "numerics/gauss.hpp"
#include "spectra/published.hpp"

namespace welkin::core {
namespace {

double chord2_of(double radius) { return std::pow(2 * std::sin(radius / 2), 2); }

// The part of a disc above the horizon, shared out among its rows.
struct VisibleDisc {
  double lowest_z = 0, highest_z = 0;
  // Each row's share of the whole disc's area, and the same weighted by 1 - mu.
  std::vector<double> area, limb;

  [[nodiscard]] float light(size_t row, float darkening) const {
    return static_cast<float>(area[row]) - darkening * static_cast<float>(limb[row]);
  }
};

// Integrates ring by ring. A ring's area is 2 mu dmu, and the horizon leaves it an arc around its top.
VisibleDisc visible_disc(double elevation, double radius, double horizon, size_t rows) {
  VisibleDisc disc{std::sin(std::max(elevation - radius, horizon)),
                   std::sin(std::min(elevation + radius, kPi / 2)), std::vector<double>(rows),
                   std::vector<double>(rows)};
  if (disc.highest_z <= disc.lowest_z) return disc;
  const double chord2 = chord2_of(radius),
               rows_per_z = static_cast<double>(rows - 1) / (disc.highest_z - disc.lowest_z);
  const double sin_e = std::sin(elevation), cos_e = std::cos(elevation), horizon_z = std::sin(horizon);
  const auto add_rings = [&](double from, double to) {
    for (const GaussNode& ring : gauss_rule<10>()) {
      const double mu = std::lerp(from, to, ring.x), ring2 = chord2 * (1 - mu * mu);
      const double middle = sin_e * (1 - ring2 / 2),
                   swing = std::max(cos_e * std::sqrt(ring2 * (1 - ring2 / 4)), 1e-12);
      const double arc = std::acos(std::clamp((horizon_z - middle) / swing, -1.0, 1.0)) / (2 * kPi);
      for (const GaussNode& point : gauss_rule<10>()) {
        const double z = middle + swing * welkin_cos_turns(static_cast<float>(arc * point.x));
        const double y =
            std::clamp((z - disc.lowest_z) * rows_per_z, 0.0, static_cast<double>(rows) - 1.000001);
        const double area = 2 * mu * (to - from) * ring.weight * 2 * arc * point.weight;
        const auto row = static_cast<size_t>(y);
        const double upper = y - static_cast<double>(row);
        for (const auto& [index, share] : {std::pair{row, 1 - upper}, std::pair{row + 1, upper}}) {
          disc.area[index] += area * share;
          disc.limb[index] += area * share * (1 - mu);
        }
      }
    }
  };
  // The integrand has a kink at the ring that touches the horizon.
  const double touching =
      std::sqrt(std::max(1 - chord2_of(std::min(std::abs(elevation - horizon), radius)) / chord2, 0.0));
  if (touching > 0) add_rings(0, touching);
  if (elevation > horizon) add_rings(touching, 1);
  return disc;
}

void put_xyz(Curve& curve) { store(xyz_of(curve), curve.data() + kWavelengths); }

// The darkening with its X, Y and Z, which are for a disc of this spectrum.
Curve with_xyz_for(Curve darkening, const Curve& light) {
  const Vector3 weighted = xyz_of(product(darkening, light));
  for (size_t c = 0; c < 3; ++c)
    darkening[kWavelengths + c] =
        static_cast<float>(weighted[c]) / std::max(light[kWavelengths + c], WELKIN_TINY);
  return darkening;
}

// The light of a disc with these rows, as a share of a uniform disc's.
Curve light_of(const VisibleDisc& disc, const std::vector<Curve>& rows, const Curve& darkening) {
  Curve sum{};
  for (size_t row = 0; row < rows.size(); ++row) {
    for (size_t i = 0; i < sum.size(); ++i) sum[i] += rows[row][i] * disc.light(row, darkening[i]);
  }
  return sum;
}

}  // namespace

Curve add_disc(Built& built, const DiscPlace& place, int rows, Sunset sunset, const Curve& limb_darkening,
               const Beam& beam) {
  if (built.sky.disc_count == WELKIN_MOST_DISCS)
    throw std::length_error("a sky has more discs than WELKIN_MOST_DISCS");
  const auto count = static_cast<size_t>(rows);
  const VisibleDisc real = visible_disc(place.elevation, place.true_radius, built.sky.horizon, count);
  const VisibleDisc drawn = place.drawn_radius == place.true_radius
                                ? real
                                : visible_disc(place.elevation, place.drawn_radius, built.sky.horizon, count);

  std::vector<Curve> curves(count);
  double visible = 0;
  for (const double area : real.area) visible += area;
  for (size_t row = 0; row < count && visible > 0; ++row) {
    const double z =
        std::lerp(real.lowest_z, real.highest_z, static_cast<double>(row) / static_cast<double>(count - 1));
    curves[row] = beam(std::asin(z));
    put_xyz(curves[row]);
  }

  const Curve darkening = with_xyz_for(limb_darkening, curves[count / 2]);
  const Curve real_light = light_of(real, curves, darkening),
              drawn_light = light_of(drawn, curves, darkening);
  Curve ones;
  ones.fill(1);
  const Curve shown = light_of(real, std::vector(count, ones), darkening);
  const double chord2 = chord2_of(place.drawn_radius);
  const auto per_steradian = static_cast<float>(1 / (kPi * chord2));

  // A disc counts as whole while at least this much of it shows.
  const float enough = sunset == Sunset::kAtCentre ? 0.5F : 1.0F;
  Curve irradiance, scale;
  for (size_t i = 0; i < scale.size(); ++i) {
    const float whole = 1 - darkening[i] / 3;
    irradiance[i] = real_light[i] / std::max(whole * enough, shown[i]);
    scale[i] = irradiance[i] / std::max(drawn_light[i], WELKIN_TINY) * per_steradian;
  }

  SkyDisc& disc = built.sky.discs[built.sky.disc_count++];
  const double up = std::sin(place.elevation), across = std::cos(place.elevation);
  const double east = std::sin(place.azimuth), north = std::cos(place.azimuth);
  store(Vector3{across * east, across * north, up}, disc.direction);
  store(Vector3{north, -east, 0}, disc.side);
  store(Vector3{-up * east, -up * north, across}, disc.over);
  std::copy_n(darkening.data() + kWavelengths, 3, disc.darkening);
  const welkin_vec3 xyz = welkin_load3(irradiance.data() + kWavelengths);
  store(widened(welkin_at_least3(welkin_rgb_from_xyz(xyz), 0)), disc.irradiance);
  disc.illuminance = xyz.y;
  disc.chord2 = static_cast<float>(chord2);
  constexpr double kRoundingMargin = 4e-7;
  disc.sample_chord2 = static_cast<float>(chord2_of(place.drawn_radius - kRoundingMargin));
  disc.lowest_z = static_cast<float>(drawn.lowest_z);
  disc.rows_per_z = static_cast<float>((rows - 1) / std::max(drawn.highest_z - drawn.lowest_z, 1e-9));
  disc.rows = rows;
  disc.limb_at = built.tables.append(darkening);
  disc.rows_at = disc.limb_at + WELKIN_CURVE_SIZE;
  for (const Curve& curve : curves) built.tables.append(product(curve, scale));
  return irradiance;
}

void add_sun(Built& built, const SunPlace& sun, int rows, Sunset sunset, const Beam& beam) {
  static const Curve darkening = curve_of(kLimbDarkening);
  const double true_radius = std::min(disc_radius(kSunDiameter, sun.distance), sun.radius);
  built.sun_irradiance =
      add_disc(built, {sun.elevation, 0, true_radius, sun.radius}, rows, sunset, darkening, beam);
}

void add_no_sun(Built& built) {
  add_sun(built, {-kPi / 2, 0, 1, disc_radius(kSunDiameter, 1)}, 2, Sunset::kGeometric, {});
}

}  // namespace welkin::core
