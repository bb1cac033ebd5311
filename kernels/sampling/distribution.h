// Sampling the dome.
//
// The density is bilinear between the nodes of a grid (grid.h). A sample picks a belt and a sector, then a
// row and a cell of that patch, then a point in the cell. Each step inverts a CDF and hands on the rest of
// its random number, so strata of the unit square stay compact. With a surface normal, each patch's mass is
// weighted by an estimate of its mean cosine to that normal.
#ifndef WELKIN_DISTRIBUTION_H
#define WELKIN_DISTRIBUTION_H

#include "../steps.h"
#include "grid.h"

// At grid.patches_at: five arrays of one float a patch.
#define WELKIN_PATCH_MASS 0
#define WELKIN_PATCH_X WELKIN_PATCHES  // with Y and Z, the mean direction of its light
#define WELKIN_PATCH_Y (2 * WELKIN_PATCHES)
#define WELKIN_PATCH_Z (3 * WELKIN_PATCHES)
#define WELKIN_PATCH_SPREAD (4 * WELKIN_PATCHES)
#define WELKIN_PATCH_FLOATS (5 * WELKIN_PATCHES)
// After those, X, Y, Z and the spread again, as a quad for each patch.
#define WELKIN_PATCH_QUADS WELKIN_PATCH_FLOATS
#define WELKIN_PATCHES_SIZE (WELKIN_PATCH_QUADS + 4 * WELKIN_PATCHES)

// The least weight of a patch: one that seems to be behind the surface may still have a corner in front.
#define WELKIN_LEAST_COSINE 0.004f

// The surface that samples are drawn for.
typedef struct {
  welkin_vec3 normal;      // unit, in the host's frame; zero for the whole sphere
  welkin_vec3 sky_normal;  // the same in the sky's frame
  float least_weight;      // of a patch; 1 for the whole sphere
  bool sided;              // false only skips work that has no effect for a zero normal
} welkin_surface;

WELKIN_FN welkin_surface welkin_surface_facing(welkin_sky_ref sky, welkin_vec3 normal) {
  welkin_surface surface;
  surface.sided = welkin_is_direction(normal);
  surface.normal = welkin_unit(normal);
  surface.sky_normal = welkin_transform(sky->sky_from_world, surface.normal);
  surface.least_weight = surface.sided ? WELKIN_LEAST_COSINE : 1.0f;
  return surface;
}

// The cosine is linear in the direction, so its mean over a patch is that of the mean direction. The spread
// makes up for light that lies in front of the surface while the mean is behind it.
WELKIN_FN float welkin_weight_for(welkin_surface surface, float spread, float x, float y, float z) {
  const float cosine =
      spread + surface.sky_normal.x * x + surface.sky_normal.y * y + surface.sky_normal.z * z;
  return welkin_clamp(cosine, surface.least_weight, 1.0f);
}

// The weighted masses, summed along each belt.
typedef struct {
  float running[WELKIN_PATCHES];
  float total;
} welkin_patch_sums;

WELKIN_FN void welkin_add_up_patches(welkin_tables_ref tables, int at, welkin_surface surface, bool weighted,
                                     welkin_patch_sums* sums) {
  sums->total = 0.0f;
  WELKIN_UNROLL
  for (int belt = 0; belt < WELKIN_BELTS; ++belt) {
    float sum = 0.0f;
    WELKIN_UNROLL
    for (int sector = 0; sector < WELKIN_SECTORS; ++sector) {
      const int index = belt * WELKIN_SECTORS + sector;
      const float weight =
          !weighted
              ? 1.0f
              : welkin_weight_for(surface, welkin_read_among_quads(tables, at, WELKIN_PATCH_SPREAD + index),
                                  welkin_read_among_quads(tables, at, WELKIN_PATCH_X + index),
                                  welkin_read_among_quads(tables, at, WELKIN_PATCH_Y + index),
                                  welkin_read_among_quads(tables, at, WELKIN_PATCH_Z + index));
      sum += welkin_read_among_quads(tables, at, WELKIN_PATCH_MASS + index) * weight;
      sums->running[index] = sum;
    }
    sums->total += sum;
  }
}

// One branch for all patches, where a GPU would otherwise work out each weight and then drop it.
WELKIN_FN void welkin_sum_patches(welkin_sky_ref sky, welkin_tables_ref tables, welkin_surface surface,
                                  welkin_patch_sums* sums) {
  if (surface.sided) {
    welkin_add_up_patches(tables, sky->grid.patches_at, surface, true, sums);
  } else {
    welkin_add_up_patches(tables, sky->grid.patches_at, surface, false, sums);
  }
}

// Their total alone. Unweighted, the masses add up to 1.
WELKIN_FN float welkin_weighted_mass(welkin_sky_ref sky, welkin_tables_ref tables, welkin_surface surface) {
  if (!surface.sided) return 1.0f;
  welkin_patch_sums sums;
  welkin_sum_patches(sky, tables, surface, &sums);
  return sums.total;
}

// A choice among intervals of a CDF, narrowed down step by step.
typedef struct {
  int index;
  float low, high;
  float target;
} welkin_choice;

WELKIN_FN welkin_choice welkin_choice_of(float u, float total) {
  welkin_choice choice;
  choice.index = 0;
  choice.low = 0.0f;
  choice.high = total;
  choice.target = u * total;
  return choice;
}

// Takes in that interval `index` starts at `start`, which is from choice.low to choice.high.
WELKIN_FN welkin_choice welkin_narrow(welkin_choice choice, int index, float start) {
  const bool reached = choice.target >= start;
  choice.index = reached ? index : choice.index;
  choice.low = reached ? start : choice.low;
  choice.high = reached ? choice.high : start;
  return choice;
}

// Where the target lies in the chosen interval: a fresh random number.
WELKIN_FN float welkin_remainder(welkin_choice choice) {
  return welkin_min(welkin_div(choice.target - choice.low, welkin_max(choice.high - choice.low, WELKIN_TINY)),
                    WELKIN_BELOW_ONE);
}

// One step of a binary search, with `left` intervals still in question; half of them, rounded up, remain.
WELKIN_FN welkin_choice welkin_search_step(welkin_tables_ref tables, int cdf_at, int left,
                                           welkin_choice choice) {
  const int middle = choice.index + (left >> 1);
  return welkin_narrow(choice, middle, welkin_read(tables, cdf_at + middle));
}

// Among `count` intervals from choice.index on.
WELKIN_FN welkin_choice welkin_search(welkin_tables_ref tables, int cdf_at, int count, welkin_choice choice) {
  for (int left = count; left > 1; left -= left >> 1)
    choice = welkin_search_step(tables, cdf_at, left, choice);
  return choice;
}

// Inverts the CDF of a density that runs linearly from a to b. The CDF is (2 a x + (b - a) x^2) / (a + b),
// and this form of the quadratic's root has no cancellation when a = b (as in pbrt-v4).
WELKIN_FN float welkin_sample_linear(float a, float b, float u) {
  return welkin_min(
      welkin_div(u * (a + b), welkin_max(a + welkin_sqrt(welkin_lerp(a * a, b * b, u)), WELKIN_TINY)), 1.0f);
}

// Draws a patch by weighted mass; its belt and sector are the row and the column.
WELKIN_FN welkin_cell welkin_sample_patch(const welkin_patch_sums* sums, float u1, float u2) {
  welkin_choice belt = welkin_choice_of(u1, sums->total);
  float running[WELKIN_SECTORS];
  WELKIN_UNROLL
  for (int i = 0; i < WELKIN_SECTORS; ++i) running[i] = sums->running[i];
  float start = 0.0f;
  WELKIN_UNROLL
  for (int b = 1; b < WELKIN_BELTS; ++b) {
    start += sums->running[b * WELKIN_SECTORS - 1];
    belt = welkin_narrow(belt, b, welkin_min(start, belt.high));
    WELKIN_UNROLL
    for (int i = 0; i < WELKIN_SECTORS; ++i) {
      const float earlier = running[i], later = sums->running[b * WELKIN_SECTORS + i];
      running[i] = belt.target >= start ? later : earlier;
    }
  }
  // A binary search that keeps the half in question at the front, so that no index depends on the sample.
  welkin_choice sector = welkin_choice_of(u2, running[WELKIN_SECTORS - 1]);
  WELKIN_UNROLL
  for (int level = 2; level >= 0; --level) {
    const int step = 1 << level;
    const float middle = running[step - 1];
    sector = welkin_narrow(sector, sector.index + step, middle);
    WELKIN_UNROLL
    for (int i = 0; i < WELKIN_SECTORS / 2; ++i) {
      const float earlier = running[i], later = running[i + step];
      running[i] = sector.target >= middle ? later : earlier;
    }
  }

  welkin_cell drawn;
  drawn.row = belt.index;
  drawn.column = sector.index;
  drawn.u1 = welkin_remainder(belt);
  drawn.u2 = welkin_remainder(sector);
  return drawn;
}

// The CDF of a patch's rows, and that of one row's cells within a sector.
WELKIN_FN int welkin_row_cdf_at(welkin_sky_ref sky, int belt, int sector) {
  return sky->grid.row_cdf_at + (sector * WELKIN_BELTS + belt) * sky->grid.rows;
}
WELKIN_FN int welkin_column_cdf_at(welkin_sky_ref sky, int row, int sector) {
  return sky->grid.column_cdf_at + (row * WELKIN_SECTORS + sector) * sky->grid.columns;
}

// A large map's CDFs are not in the cache, and a search touches a new line at nearly every step. So every
// 16th entry is stored again, side by side, and those are searched first.
#define WELKIN_GROUP 16
WELKIN_FN int welkin_group_cdf_at(welkin_sky_ref sky, int row, int sector) {
  return sky->grid.group_cdf_at + (row * WELKIN_SECTORS + sector) * sky->grid.groups;
}
// The first of WELKIN_GROUP columns that hold the group; the last group may be short.
WELKIN_FN int welkin_group_start(welkin_sky_ref sky, int group) {
  return welkin_min_int(group * WELKIN_GROUP, sky->grid.columns - WELKIN_GROUP);
}

WELKIN_FN welkin_cell welkin_sample_cell(welkin_sky_ref sky, welkin_tables_ref tables, welkin_cell drawn) {
  welkin_cell cell;
  const welkin_choice row = welkin_search(tables, welkin_row_cdf_at(sky, drawn.row, drawn.column),
                                          sky->grid.rows, welkin_choice_of(drawn.u1, 1.0f));
  cell.row = drawn.row * sky->grid.rows + row.index;
  cell.u1 = welkin_remainder(row);
  welkin_choice column = welkin_choice_of(drawn.u2, 1.0f);
  if (sky->grid.groups > 0) {
    column =
        welkin_search(tables, welkin_group_cdf_at(sky, cell.row, drawn.column), sky->grid.groups, column);
    column.index = welkin_group_start(sky, column.index);
  }
  column = welkin_search(tables, welkin_column_cdf_at(sky, cell.row, drawn.column),
                         sky->grid.groups > 0 ? WELKIN_GROUP : sky->grid.columns, column);
  cell.column = drawn.column * sky->grid.columns + column.index;
  cell.u2 = welkin_remainder(column);
  return cell;
}

// Turns the cell's random numbers into how far down and along it the sample lies. A bilinear density summed
// along the cell is linear down it, and at any height it is linear along it.
WELKIN_FN welkin_cell welkin_sample_in_cell(welkin_cell cell, const welkin_corners* f) {
  cell.u1 = welkin_sample_linear(f->upper[0] + f->upper[1], f->lower[0] + f->lower[1], cell.u1);
  cell.u2 = welkin_sample_linear(welkin_lerp(f->upper[0], f->lower[0], cell.u1),
                                 welkin_lerp(f->upper[1], f->lower[1], cell.u1), cell.u2);
  return cell;
}

// Where a direction's density is to be read.
typedef struct {
  float down, along;  // its cell
  float jacobian;
  int node_at, patch_at;
} welkin_grid_point;

WELKIN_FN welkin_grid_point welkin_grid_point_at(welkin_sky_ref sky, welkin_surface surface,
                                                 welkin_bearing bearing, float span) {
  const welkin_cell cell = welkin_cell_at(sky, bearing, span);
  const welkin_grid_point point = {
      cell.u1, cell.u2, welkin_mapping_jacobian(sky, sky->grid.mapping, span, bearing.ring.across),
      welkin_node_at(sky, cell),
      surface.sided ? sky->grid.patches_at + WELKIN_PATCH_QUADS + 4 * welkin_patch_of(sky, cell) : 0};
  return point;
}

// Only a surface with a side needs the patch's `light`.
WELKIN_FN void welkin_fetch_density(welkin_sky_ref sky, welkin_tables_ref tables, welkin_surface surface,
                                    welkin_grid_point point, welkin_corners* corners, welkin_four* light) {
  welkin_fetch_corners(sky, tables, point.node_at, corners);
  if (surface.sided) welkin_store_quad(light->at, welkin_read_quad(tables, point.patch_at));
}

// The density per solid angle, still to be divided by the total of the weighted masses.
WELKIN_FN float welkin_grid_density(welkin_surface surface, welkin_grid_point point, const welkin_corners* f,
                                    const welkin_four* light) {
  const float density =
      (f->upper[0] * (1.0f - point.along) + f->upper[1] * point.along) * (1.0f - point.down) +
      (f->lower[0] * (1.0f - point.along) + f->lower[1] * point.along) * point.down;
  return welkin_div(density, point.jacobian) *
         (surface.sided ? welkin_weight_for(surface, light->at[3], light->at[0], light->at[1], light->at[2])
                        : 1.0f);
}

// clang-format off
// From a `cell` that was drawn to a direction in it.
#define WELKIN_DIRECTION_IN_CELL(LOCATE, FETCH, SHADE) \
  LOCATE(int, node_at, welkin_node_at(sky, cell)) \
  FETCH(welkin_corners, corners, welkin_fetch_corners(sky, tables, node_at, &corners)) \
  LOCATE(welkin_grid_angles, angles, welkin_angles_in_cell(sky, welkin_sample_in_cell(cell, &corners))) \
  SHADE(welkin_direction_of(sky, angles))

// From a unit `direction` and a `surface` to welkin_grid_density.
#define WELKIN_DOME_DENSITY(LOCATE, FETCH, SHADE) \
  LOCATE(welkin_bearing, bearing, welkin_bearing_of(sky, direction)) \
  LOCATE(float, span, welkin_span_of_bearing(sky, bearing)) \
  LOCATE(welkin_grid_point, point, welkin_grid_point_at(sky, surface, bearing, span)) \
  FETCH(welkin_four, light, ) \
  FETCH(welkin_corners, corners, welkin_fetch_density(sky, tables, surface, point, &corners, &light)) \
  SHADE(welkin_grid_density(surface, point, &corners, &light))

WELKIN_FN welkin_vec3 welkin_direction_in_cell(welkin_sky_ref sky, welkin_tables_ref tables, welkin_cell cell) {
  WELKIN_RETURN_STEPS(WELKIN_DIRECTION_IN_CELL)
}

WELKIN_FN float welkin_dome_density(welkin_sky_ref sky, welkin_tables_ref tables, welkin_surface surface,
                                    welkin_vec3 direction) {
  WELKIN_RETURN_STEPS(WELKIN_DOME_DENSITY)
}
// clang-format on

#endif
