#include "sun/position.hpp"

#include <cmath>
#include <initializer_list>
#include <iterator>

#include "numerics/angles.hpp"
#include "sun/refraction.hpp"
#include "sun/spa_data.hpp"

namespace welkin::core {
namespace {

double polynomial(double x, std::initializer_list<double> rising) {
  double sum = 0;
  for (auto term = std::rbegin(rising); term != std::rend(rising); ++term) sum = sum * x + *term;
  return sum;
}

// Terrestrial less universal time in seconds, by the fits of Espenak and Meeus.
double delta_t(double year) {
  if (year < 1920) return polynomial(year - 1900, {-2.79, 1.494119, -0.0598939, 0.0061966, -0.000197});
  if (year < 1941) return polynomial(year - 1920, {21.20, 0.84493, -0.0761, 0.0020936});
  if (year < 1961) return polynomial(year - 1950, {29.07, 0.407, -1.0 / 233, 1.0 / 2547});
  if (year < 1986) return polynomial(year - 1975, {45.45, 1.067, -1.0 / 260, -1.0 / 718});
  if (year < 2005)
    return polynomial(year - 2000, {63.86, 0.3345, -0.060374, 0.0017275, 0.000651814, 0.00002373599});
  if (year < 2050) return polynomial(year - 2000, {62.92, 0.32217, 0.005589});
  return -20 + 32 * std::pow((year - 1820) / 100, 2) - 0.5628 * (2150 - year);
}

double sum_of(std::span<const EarthTerm> terms, double millennia) {
  std::array<double, 6> s{};
  for (const EarthTerm& term : terms)
    s[static_cast<size_t>(term.power)] += term.amplitude * std::cos(term.phase + term.frequency * millennia);
  return 1e-8 * polynomial(millennia, {s[0], s[1], s[2], s[3], s[4], s[5]});
}

struct Nutation {
  double longitude = 0, obliquity = 0;  // radians
};

Nutation nutation_at(double centuries) {
  const std::array arguments{polynomial(centuries, {297.85036, 445267.111480, -0.0019142, 1.0 / 189474}),
                             polynomial(centuries, {357.52772, 35999.050340, -0.0001603, -1.0 / 300000}),
                             polynomial(centuries, {134.96298, 477198.867398, 0.0086972, 1.0 / 56250}),
                             polynomial(centuries, {93.27191, 483202.017538, -0.0036825, 1.0 / 327270}),
                             polynomial(centuries, {125.04452, -1934.136261, 0.0020708, 1.0 / 450000})};
  constexpr double kUnit = radians(1 / 36e6);
  Nutation sum;
  for (const NutationTerm& term : kNutationTerms) {
    double angle = 0;
    for (size_t i = 0; i < arguments.size(); ++i) angle += radians(term.multiples[i] * arguments[i]);
    sum.longitude += kUnit * (term.longitude + term.longitude_rate * centuries) * std::sin(angle);
    sum.obliquity += kUnit * (term.obliquity + term.obliquity_rate * centuries) * std::cos(angle);
  }
  return sum;
}

}  // namespace

Ephemeris ephemeris_at(double time) {
  const double days = time / kSecondsPerDay - 10957.5;  // from J2000
  const double centuries = (days + delta_t(2000 + days / 365.25) / kSecondsPerDay) / 36525;
  const double distance = sum_of(kEarthRadius, centuries / 10),
               beta = -sum_of(kEarthLatitude, centuries / 10);
  const Nutation nutation = nutation_at(centuries);
  const double obliquity =
      nutation.obliquity + radians(polynomial(centuries / 100, {84381.448, -4680.93, -1.55, 1999.25, -51.38,
                                                                -249.67, -39.05, 7.12, 27.87, 5.79, 2.45}) /
                                   3600);
  const double aberration = radians(20.4898 / 3600) / distance;
  const double lambda = sum_of(kEarthLongitude, centuries / 10) + kPi + nutation.longitude - aberration;
  const double ascension = std::atan2(
      std::sin(lambda) * std::cos(obliquity) - std::tan(beta) * std::sin(obliquity), std::cos(lambda));
  // Greenwich sidereal time, less the whole turn a day that the mean sun's hour angle holds.
  const double sidereal = radians(280.46061837 + 0.98564736629 * days +
                                  polynomial(days / 36525, {0, 0, 0.000387933, -1.0 / 38710000})) +
                          nutation.longitude * std::cos(obliquity);
  return {std::asin(std::sin(beta) * std::cos(obliquity) +
                    std::cos(beta) * std::sin(obliquity) * std::sin(lambda)),
          std::remainder(sidereal - ascension, 2 * kPi), distance};
}

double hour_angle(const Ephemeris& sun, const Site& site, double time) {
  const double turns = time / kSecondsPerDay - 0.5 + site.longitude / 360 + sun.equation_of_time / (2 * kPi);
  return 2 * kPi * (turns - std::round(turns));
}

// The paper's parallax step, as a subtraction of vectors. The axes point to the equator under the meridian,
// to the east and to the pole.
welkin_sun_position sun_from(const Site& site, const Ephemeris& sun, double time) {
  constexpr double kPolarRatio = 0.99664719, kEarthRadiusMetres = 6378140;
  const double hour = hour_angle(sun, site, time), parallax = radians(8.794 / 3600) / sun.distance;
  const double sin_l = std::sin(radians(site.latitude)), cos_l = std::cos(radians(site.latitude));
  const double normal = 1 / std::sqrt(cos_l * cos_l + kPolarRatio * kPolarRatio * sin_l * sin_l),
               height = site.altitude / kEarthRadiusMetres;
  const double x = std::cos(sun.declination) * std::cos(hour) - parallax * (normal + height) * cos_l;
  const double east = -std::cos(sun.declination) * std::sin(hour);
  const double z =
      std::sin(sun.declination) - parallax * (normal * kPolarRatio * kPolarRatio + height) * sin_l;
  const double north = z * cos_l - x * sin_l, up = x * cos_l + z * sin_l;
  const double elevation = degrees(std::atan2(up, std::sqrt(east * east + north * north)));
  return {apparent_elevation(elevation, site.altitude), elevation,
          wrapped_degrees(degrees(std::atan2(east, north))), sun.distance};
}

Ephemeris SunTrack::operator()(double time) {
  const double days = time / kSecondsPerDay, day = std::floor(days), t = days - day;
  if (day != day_) {
    start_ = day == day_ + 1 ? end_ : ephemeris_at(day * kSecondsPerDay);
    end_ = ephemeris_at((day + 1) * kSecondsPerDay);
    day_ = day;
  }
  return {std::lerp(start_.declination, end_.declination, t),
          std::lerp(start_.equation_of_time, end_.equation_of_time, t),
          std::lerp(start_.distance, end_.distance, t)};
}

}  // namespace welkin::core
