// The grid that a dome's density is bilinear on, and the ways between its cells and directions.
//
// It lies over the sky's mapping (mapping.h), and is cut into 4 belts from top to bottom, each of 8 sectors.
// A belt's sector is a patch, of grid.rows by grid.columns cells.
#ifndef WELKIN_GRID_H
#define WELKIN_GRID_H

#include "../mapping.h"

#define WELKIN_BELTS 4
#define WELKIN_SECTORS 8
#define WELKIN_PATCHES (WELKIN_BELTS * WELKIN_SECTORS)

// Where a row or a column of nodes lies. The cells need not fill the patches: those beyond the sphere are
// squeezed to nothing here, and so have no mass.
WELKIN_FN float welkin_row_span(welkin_sky_ref sky, int row) {
  return welkin_clamp(((float)row - sky->grid.row_offset) * (1.0f / sky->grid.cells_per_span), 0.0f, 1.0f);
}
WELKIN_FN float welkin_column_turns(welkin_sky_ref sky, int column) {
  return welkin_min((float)column * (1.0f / sky->grid.cells_per_turn), 1.0f);
}

// A cell, and two numbers from 0 to 1: how far down and along it a point lies, or random ones that will say
// so.
typedef struct {
  int row, column;
  float u1, u2;
} welkin_cell;

WELKIN_FN int welkin_node_stride(welkin_sky_ref sky) { return WELKIN_SECTORS * sky->grid.columns + 1; }

// The offset of the cell's upper left node.
WELKIN_FN int welkin_node_at(welkin_sky_ref sky, welkin_cell cell) {
  return sky->grid.nodes_at + cell.row * welkin_node_stride(sky) + cell.column;
}

// The density at a cell's nodes, left then right.
typedef struct {
  float upper[2], lower[2];
} welkin_corners;

WELKIN_FN void welkin_fetch_corners(welkin_sky_ref sky, welkin_tables_ref tables, int node_at,
                                    welkin_corners* corners) {
  welkin_read_pair(tables, node_at, corners->upper);
  welkin_read_pair(tables, node_at + welkin_node_stride(sky), corners->lower);
}

// ---- From a cell to a direction ----

typedef struct {
  float span;
  float azimuth;  // turns, in the sky's frame
} welkin_grid_angles;

WELKIN_FN welkin_grid_angles welkin_angles_in_cell(welkin_sky_ref sky, welkin_cell cell) {
  const welkin_grid_angles angles = {
      welkin_lerp(welkin_row_span(sky, cell.row), welkin_row_span(sky, cell.row + 1), cell.u1),
      ((float)cell.column + cell.u2) * (1.0f / sky->grid.cells_per_turn) - sky->grid.azimuth_offset};
  return angles;
}

WELKIN_FN welkin_vec3 welkin_direction_of(welkin_sky_ref sky, welkin_grid_angles angles) {
  return welkin_transform_back(
      sky->sky_from_world,
      welkin_on_ring(welkin_ring_of_span(sky, sky->grid.mapping, angles.span), angles.azimuth));
}

// ---- From a direction to a cell ----

typedef struct {
  welkin_ring ring;
  float azimuth;
} welkin_bearing;

WELKIN_FN welkin_bearing welkin_bearing_of(welkin_sky_ref sky, welkin_vec3 direction) {
  const welkin_vec3 d = welkin_transform(sky->sky_from_world, direction);
  const welkin_bearing bearing = {{d.z, welkin_max(welkin_off_axis(d), WELKIN_MAPPING_MARGIN)},
                                  welkin_atan2_turns(d.x, d.y)};
  return bearing;
}

WELKIN_FN float welkin_span_of_bearing(welkin_sky_ref sky, welkin_bearing bearing) {
  return welkin_span_of_ring(sky, sky->grid.mapping, bearing.ring);
}

// The cell that holds a direction, and how far down and along it that is.
WELKIN_FN welkin_cell welkin_cell_at(welkin_sky_ref sky, welkin_bearing bearing, float span) {
  const float x = welkin_fraction(bearing.azimuth + sky->grid.azimuth_offset) * sky->grid.cells_per_turn;
  const float y = span * sky->grid.cells_per_span + sky->grid.row_offset;
  welkin_cell cell;
  cell.column = welkin_min_int((int)x, (int)sky->grid.cells_per_turn - 1);
  cell.row = welkin_min_int((int)y, WELKIN_BELTS * sky->grid.rows - 1);
  cell.u1 = welkin_min(y - (float)cell.row, 1.0f);
  cell.u2 = x - (float)cell.column;
  if (sky->grid.mapping == WELKIN_MAPPING_LATLONG) {
    // Its rows may be offset, and then the poles cut the first and last short.
    const float top = welkin_row_span(sky, cell.row), height = welkin_row_span(sky, cell.row + 1) - top;
    cell.u1 = welkin_clamp(welkin_div(span - top, welkin_max(height, WELKIN_TINY)), 0.0f, 1.0f);
  }
  return cell;
}

// In floats, since integer division does not vectorise.
WELKIN_FN int welkin_patch_of(welkin_sky_ref sky, welkin_cell cell) {
  const int belt = (int)(((float)cell.row + 0.5f) * (1.0f / (float)sky->grid.rows));
  const int sector = (int)(((float)cell.column + 0.5f) * (1.0f / (float)sky->grid.columns));
  return belt * WELKIN_SECTORS + sector;
}

#endif
