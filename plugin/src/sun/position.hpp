// Where the sun is, by the Solar Position Algorithm of Reda and Andreas 2004. Times are Unix seconds.
#pragma once

#include "welkin/almanac.h"

namespace welkin::core {

inline constexpr double kSecondsPerDay = 86400, kSecondsPerHour = 3600;

struct Site {
  double latitude = 0, longitude = 0;  // degrees
  double altitude = 0;                 // m
};

// The sun from the Earth's centre. All three change slowly and smoothly.
struct Ephemeris {
  double declination;       // radians
  double equation_of_time;  // the true sun's hour angle less the mean sun's, radians
  double distance;          // AU
};

Ephemeris ephemeris_at(double time);

// From -pi to pi; 0 at solar noon.
double hour_angle(const Ephemeris& sun, const Site& site, double time);

welkin_sun_position sun_from(const Site& site, const Ephemeris& sun, double time);

inline welkin_sun_position sun_from(const Site& site, double time) {
  return sun_from(site, ephemeris_at(time), time);
}

// For many times close together: the ephemeris is computed once a day and interpolated, within 0.001 degrees.
class SunTrack {
 public:
  Ephemeris operator()(double time);

 private:
  double day_ = -1e9;
  Ephemeris start_{}, end_{};
};

}  // namespace welkin::core
