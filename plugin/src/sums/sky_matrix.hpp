// The sky over time, on the patches of Tregenza and Reinhart, in Radiance's units and order.
#pragma once

#include <span>

#include "sums/steps.hpp"

namespace welkin::core {

// Row 0 is the ground. The rest are rings of patches from the horizon up, each clockwise from north.
class SkyMatrix {
 public:
  SkyMatrix(const welkin_params& params, const welkin_period* period, Quantity quantity, int subdivisions,
            int parts);

  [[nodiscard]] size_t rows() const { return rings_.back().first_row + 1; }
  [[nodiscard]] size_t columns() const { return steps_.columns; }

  // Writes the RGB of each column for `count` rows, row after row. Columns with no light are not touched.
  void fill(size_t first_row, size_t count, float* rgb) const;

 private:
  struct Ring {
    size_t first_row, patches;
    double bottom, top;  // elevations

    [[nodiscard]] double solid_angle() const;  // of one patch
  };
  // Part of a sun, as a patch's radiance.
  struct SunShare {
    size_t row, column;
    welkin_vec3 radiance;
  };

  [[nodiscard]] const Ring& ring_of(size_t row) const;
  // Calls take(step, rgb) with each sky's sums over the points of each of these rows.
  template <class Take>
  void each_sky(size_t first_row, size_t count, std::span<const Step> steps, Take&& take) const;
  void normalise_to_patches();
  void share_out_sun(const Step& step);
  void fill_sky(size_t first_row, size_t count, float* rgb) const;
  [[nodiscard]] welkin_vec3 in_units(welkin_vec3 rgb) const;

  Steps steps_;
  Quantity quantity_;
  int parts_;
  size_t points_across_;  // a patch is read at this many points squared
  std::vector<Ring> rings_;
  std::vector<SunShare> suns_;  // by row
};

}  // namespace welkin::core
