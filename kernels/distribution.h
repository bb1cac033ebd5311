// Sampling the sky without its sun.
//
// The density is bilinear between the nodes of a grid (grid.h), which is cut into 4 bands of 8 patches. A
// sample picks a band and a patch, then a row and a cell of that patch, then a point in the cell. Each step
// inverts a CDF and hands on the rest of its random number, so strata of the unit square stay compact.
// With a surface normal, each patch's mass is weighted by an estimate of its mean cosine to that normal.
#ifndef WELKIN_DISTRIBUTION_H
#define WELKIN_DISTRIBUTION_H

#include "grid.h"

// At grid.patches_at: five arrays of one float a patch.
#define WELKIN_PATCH_MASS 0
#define WELKIN_PATCH_X WELKIN_PATCHES  // with Y and Z, the mean direction of its light
#define WELKIN_PATCH_Y (2 * WELKIN_PATCHES)
#define WELKIN_PATCH_Z (3 * WELKIN_PATCHES)
#define WELKIN_PATCH_SPREAD (4 * WELKIN_PATCHES)
#define WELKIN_PATCH_FLOATS (5 * WELKIN_PATCHES)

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

WELKIN_FN float welkin_weight_for(welkin_surface surface, float spread, float x, float y, float z) {
  const float cosine =
      spread + surface.sky_normal.x * x + surface.sky_normal.y * y + surface.sky_normal.z * z;
  return welkin_clamp(cosine, surface.least_weight, 1.0f);
}

WELKIN_FN float welkin_patch_weight(welkin_sky_ref sky, welkin_tables_ref tables, welkin_surface surface,
                                    int patch) {
  if (!surface.sided) return 1.0f;
  const int at = sky->grid.patches_at + patch;
  return welkin_weight_for(surface, tables[at + WELKIN_PATCH_SPREAD], tables[at + WELKIN_PATCH_X],
                           tables[at + WELKIN_PATCH_Y], tables[at + WELKIN_PATCH_Z]);
}

// The weighted masses, summed along each band.
typedef struct {
  float running[WELKIN_PATCHES];
  float total;
} welkin_patch_sums;

WELKIN_FN void welkin_add_up_patches(welkin_tables_ref patches, welkin_surface surface, bool weighted,
                                     welkin_patch_sums* sums) {
  sums->total = 0.0f;
  WELKIN_UNROLL
  for (int band = 0; band < WELKIN_BANDS; ++band) {
    float sum = 0.0f;
    WELKIN_UNROLL
    for (int sector = 0; sector < WELKIN_SECTORS; ++sector) {
      const int patch = band * WELKIN_SECTORS + sector;
      const float weight =
          !weighted ? 1.0f
                    : welkin_weight_for(surface, welkin_among_quads(patches, WELKIN_PATCH_SPREAD + patch),
                                        welkin_among_quads(patches, WELKIN_PATCH_X + patch),
                                        welkin_among_quads(patches, WELKIN_PATCH_Y + patch),
                                        welkin_among_quads(patches, WELKIN_PATCH_Z + patch));
      sum += welkin_among_quads(patches, WELKIN_PATCH_MASS + patch) * weight;
      sums->running[patch] = sum;
    }
    sums->total += sum;
  }
}

// One branch for all patches, where a GPU would otherwise work out each weight and then drop it.
WELKIN_FN void welkin_sum_patches(welkin_sky_ref sky, welkin_tables_ref tables, welkin_surface surface,
                                  welkin_patch_sums* sums) {
  if (surface.sided) {
    welkin_add_up_patches(tables + sky->grid.patches_at, surface, true, sums);
  } else {
    welkin_add_up_patches(tables + sky->grid.patches_at, surface, false, sums);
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
  return welkin_narrow(choice, middle, tables[cdf_at + middle]);
}

// Among `count` intervals from choice.index on.
WELKIN_FN welkin_choice welkin_search(welkin_tables_ref tables, int cdf_at, int count, welkin_choice choice) {
  for (int left = count; left > 1; left -= left >> 1)
    choice = welkin_search_step(tables, cdf_at, left, choice);
  return choice;
}

// Inverts the CDF of a density that runs linearly from a to b.
WELKIN_FN float welkin_sample_linear(float a, float b, float u) {
  return welkin_min(
      welkin_div(u * (a + b), welkin_max(a + welkin_sqrt(welkin_lerp(a * a, b * b, u)), WELKIN_TINY)), 1.0f);
}

// A cell of the grid, and two random numbers for use inside it.
typedef struct {
  int row, column;
  float u1, u2;
} welkin_cell;

// Draws a patch by weighted mass; its band and sector are the row and the column.
WELKIN_FN welkin_cell welkin_sample_patch(const welkin_patch_sums* sums, float u1, float u2) {
  welkin_choice band = welkin_choice_of(u1, sums->total);
  float running[WELKIN_SECTORS];
  WELKIN_UNROLL
  for (int i = 0; i < WELKIN_SECTORS; ++i) running[i] = sums->running[i];
  float start = 0.0f;
  WELKIN_UNROLL
  for (int b = 1; b < WELKIN_BANDS; ++b) {
    start += sums->running[b * WELKIN_SECTORS - 1];
    band = welkin_narrow(band, b, welkin_min(start, band.high));
    WELKIN_UNROLL
    for (int i = 0; i < WELKIN_SECTORS; ++i) {
      const float earlier = running[i], later = sums->running[b * WELKIN_SECTORS + i];
      running[i] = band.target >= start ? later : earlier;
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

  welkin_cell patch;
  patch.row = band.index;
  patch.column = sector.index;
  patch.u1 = welkin_remainder(band);
  patch.u2 = welkin_remainder(sector);
  return patch;
}

// The CDF of a patch's rows, and that of one row's cells within a sector.
WELKIN_FN int welkin_row_cdf_at(welkin_sky_ref sky, int band, int sector) {
  return sky->grid.row_cdf_at + (sector * WELKIN_BANDS + band) * sky->grid.rows;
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

WELKIN_FN welkin_cell welkin_sample_cell(welkin_sky_ref sky, welkin_tables_ref tables, welkin_cell patch) {
  welkin_cell cell;
  const welkin_choice row = welkin_search(tables, welkin_row_cdf_at(sky, patch.row, patch.column),
                                          sky->grid.rows, welkin_choice_of(patch.u1, 1.0f));
  cell.row = patch.row * sky->grid.rows + row.index;
  cell.u1 = welkin_remainder(row);
  welkin_choice column = welkin_choice_of(patch.u2, 1.0f);
  if (sky->grid.groups > 0) {
    column =
        welkin_search(tables, welkin_group_cdf_at(sky, cell.row, patch.column), sky->grid.groups, column);
    column.index = welkin_group_start(sky, column.index);
  }
  column = welkin_search(tables, welkin_column_cdf_at(sky, cell.row, patch.column),
                         sky->grid.groups > 0 ? WELKIN_GROUP : sky->grid.columns, column);
  cell.column = patch.column * sky->grid.columns + column.index;
  cell.u2 = welkin_remainder(column);
  return cell;
}

typedef struct {
  float upper_left, upper_right, lower_left, lower_right;
} welkin_corners;

WELKIN_FN int welkin_node_stride(welkin_sky_ref sky) { return WELKIN_SECTORS * sky->grid.columns + 1; }

// The offset of the cell's upper left node.
WELKIN_FN int welkin_node_at(welkin_sky_ref sky, welkin_cell cell) {
  return sky->grid.nodes_at + cell.row * welkin_node_stride(sky) + cell.column;
}

WELKIN_FN welkin_corners welkin_corners_of(welkin_sky_ref sky, welkin_tables_ref tables, welkin_cell cell) {
  welkin_tables_ref upper = tables + welkin_node_at(sky, cell), lower = upper + welkin_node_stride(sky);
  const welkin_corners corners = {upper[0], upper[1], lower[0], lower[1]};
  return corners;
}

// Turns the cell's random numbers into how far down and along it the sample lies.
WELKIN_FN welkin_cell welkin_sample_in_cell(welkin_cell cell, welkin_corners f) {
  cell.u1 = welkin_sample_linear(f.upper_left + f.upper_right, f.lower_left + f.lower_right, cell.u1);
  cell.u2 = welkin_sample_linear(welkin_lerp(f.upper_left, f.lower_left, cell.u1),
                                 welkin_lerp(f.upper_right, f.lower_right, cell.u1), cell.u2);
  return cell;
}

// A direction in the grid's coordinates.
typedef struct {
  float span;
  float azimuth;  // turns, in the sky's frame
  float across;   // the cosine of its elevation
} welkin_grid_angles;

WELKIN_FN welkin_grid_angles welkin_angles_in_cell(welkin_sky_ref sky, welkin_cell cell) {
  welkin_grid_angles angles;
  angles.span = welkin_lerp(welkin_row_span(sky, cell.row), welkin_row_span(sky, cell.row + 1), cell.u1);
  angles.azimuth =
      ((float)cell.column + cell.u2) * (1.0f / sky->grid.cells_per_turn) - sky->grid.azimuth_offset;
  angles.across = 0.0f;
  return angles;
}

WELKIN_FN welkin_vec3 welkin_direction_of(welkin_sky_ref sky, welkin_grid_angles angles) {
  return welkin_transform_back(sky->sky_from_world,
                               welkin_on_ring(welkin_ring_of_span(sky, angles.span), angles.azimuth));
}

// The first step to a direction's grid angles.
typedef struct {
  welkin_ring ring;
  float azimuth;
} welkin_bearing;

WELKIN_FN welkin_bearing welkin_bearing_of(welkin_sky_ref sky, welkin_vec3 direction) {
  const welkin_vec3 d = welkin_transform(sky->sky_from_world, direction);
  const welkin_bearing bearing = {{d.z, welkin_max(welkin_off_axis(d), WELKIN_GRID_MARGIN)},
                                  welkin_atan2_turns(d.x, d.y)};
  return bearing;
}

WELKIN_FN welkin_grid_angles welkin_grid_angles_of(welkin_sky_ref sky, welkin_bearing bearing) {
  const welkin_grid_angles angles = {welkin_span_at(sky, bearing.ring), bearing.azimuth, bearing.ring.across};
  return angles;
}

// The cell that holds a direction; u1 and u2 say how far down and along it.
typedef struct {
  welkin_cell cell;
  float jacobian;
} welkin_grid_point;

WELKIN_FN welkin_grid_point welkin_grid_point_at(welkin_sky_ref sky, welkin_grid_angles angles) {
  const float x = welkin_fraction(angles.azimuth + sky->grid.azimuth_offset) * sky->grid.cells_per_turn;
  const float y = angles.span * sky->grid.cells_per_span + sky->grid.row_offset;
  welkin_grid_point point;
  point.cell.column = welkin_min_int((int)x, (int)sky->grid.cells_per_turn - 1);
  point.cell.row = welkin_min_int((int)y, WELKIN_BANDS * sky->grid.rows - 1);
  point.cell.u1 = welkin_min(y - (float)point.cell.row, 1.0f);
  point.cell.u2 = x - (float)point.cell.column;
  if (sky->type == WELKIN_SKY_ENVIRONMENT) {
    // The poles cut a map's first and last rows short.
    const float top = welkin_row_span(sky, point.cell.row),
                height = welkin_row_span(sky, point.cell.row + 1) - top;
    point.cell.u1 = welkin_clamp(welkin_div(angles.span - top, welkin_max(height, WELKIN_TINY)), 0.0f, 1.0f);
  }
  point.jacobian = welkin_grid_jacobian(sky, angles.span, angles.across);
  return point;
}

// The density per solid angle, still to be divided by the total of the weighted masses.
WELKIN_FN float welkin_grid_density(welkin_sky_ref sky, welkin_tables_ref tables, welkin_surface surface,
                                    welkin_grid_point point, welkin_corners f) {
  const welkin_cell cell = point.cell;
  const float density = (f.upper_left * (1.0f - cell.u2) + f.upper_right * cell.u2) * (1.0f - cell.u1) +
                        (f.lower_left * (1.0f - cell.u2) + f.lower_right * cell.u2) * cell.u1;
  // Integer division does not vectorise.
  const int band = (int)(((float)cell.row + 0.5f) * (1.0f / (float)sky->grid.rows));
  const int sector = (int)(((float)cell.column + 0.5f) * (1.0f / (float)sky->grid.columns));
  return welkin_div(density, point.jacobian) *
         welkin_patch_weight(sky, tables, surface, band * WELKIN_SECTORS + sector);
}

#endif
