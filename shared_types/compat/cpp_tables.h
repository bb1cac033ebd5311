// How C++ and CUDA read and write tables. Offsets count floats.
#ifndef WELKIN_COMPAT_CPP_TABLES_H
#define WELKIN_COMPAT_CPP_TABLES_H

#include "cpp_types.h"

// A host that defines WELKIN_OWN_TABLES has declared these two itself, to check bounds for instance.
#ifndef WELKIN_OWN_TABLES
typedef const float* welkin_tables_ref;
WELKIN_FN const float* welkin_floats_at(welkin_tables_ref tables, int at, int /*count*/) {
  return tables + at;
}
#endif
typedef float* welkin_buffer_ref;

WELKIN_FN float welkin_read(welkin_tables_ref tables, int at) { return *welkin_floats_at(tables, at, 1); }

// Four floats from any offset.
WELKIN_FN welkin_quad welkin_read_any_quad(welkin_tables_ref tables, int at) {
  welkin_quad quad;
  WELKIN_LIBRARY(memcpy)(&quad, welkin_floats_at(tables, at, 4), sizeof quad);
  return quad;
}
// The same from a multiple of four, which a GPU reads in one load.
WELKIN_FN welkin_quad welkin_read_quad(welkin_tables_ref tables, int at) {
  return welkin_read_any_quad(tables, at);
}
// Float i after a multiple of four. With a constant i, a GPU makes one load of four of these.
WELKIN_FN float welkin_read_among_quads(welkin_tables_ref tables, int at, int i) {
  return welkin_read(tables, at + i);
}
// Three floats from any offset, and a fourth of no use.
WELKIN_FN welkin_quad welkin_read_triple(welkin_tables_ref tables, int at) {
  return welkin_read_any_quad(tables, at);
}
WELKIN_FN void welkin_read_pair(welkin_tables_ref tables, int at, float* pair) {
  WELKIN_LIBRARY(memcpy)(pair, welkin_floats_at(tables, at, 2), 2 * sizeof(float));
}
WELKIN_FN welkin_lanes welkin_read_lanes(welkin_tables_ref tables, int at) {
  welkin_lanes lanes;
  WELKIN_LIBRARY(memcpy)(&lanes, welkin_floats_at(tables, at, WELKIN_LANES), sizeof lanes);
  return lanes;
}

WELKIN_FN void welkin_write(welkin_buffer_ref buffer, int at, float value) { buffer[at] = value; }
WELKIN_FN void welkin_write_lanes(welkin_buffer_ref buffer, int at, welkin_lanes lanes) {
  WELKIN_LIBRARY(memcpy)(buffer + at, &lanes, sizeof lanes);
}

#endif
