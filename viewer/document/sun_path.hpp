// The sun's course over a day and a year.
#pragma once

#include "gl/lens.hpp"
#include "welkin/welkin.hpp"

namespace welkin::viewer {

struct SunPath {
  using Curve = std::vector<welkin_vec3>;
  static constexpr double kDayStep = 300;  // seconds

  // Works out again only what has changed. The parameters must have a time.
  void follow(const Params& params);

  double midnight = 0;
  Curve day;                // from midnight, at each step
  std::vector<Curve> year;  // the solstices' and an equinox's days, and each hour's figure of eight

 private:
  std::string site_;
};

}  // namespace welkin::viewer
