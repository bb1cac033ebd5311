#pragma once

#include <array>
#include <span>

namespace welkin::core {

// 1e-8 amplitude cos(phase + frequency t) t^power, for t in Julian millennia; radians or AU.
struct EarthTerm {
  int power;
  double amplitude, phase, frequency;
};

struct NutationTerm {
  std::array<int, 5> multiples;                                 // of the five fundamental arguments
  double longitude, longitude_rate, obliquity, obliquity_rate;  // 1e-4 arc seconds, and the same a century
};

extern const std::span<const EarthTerm> kEarthLongitude, kEarthLatitude, kEarthRadius;
extern const std::span<const NutationTerm> kNutationTerms;

}  // namespace welkin::core
