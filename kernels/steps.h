// Work on one direction, written as a list of steps so that its order stands once.
//
// A list is a macro with three parameters, one for each kind of step:
//
// - LOCATE(type, name, expression) is arithmetic. The type has 32-bit members; later steps pass `name` whole.
// - FETCH(type, name, statement) reads tables into `&name`, which later steps pass on as it is.
// - SHADE(expression) is the last step, and gives the list's result.
//
// A FETCH's type is best four floats. One with no statement makes room for a further result of the next.
//
// WELKIN_RETURN_STEPS turns a list into plain statements, for one direction. The library's CPU batches turn
// the same list into one short loop for each step, over a block of directions: see
// plugin/src/cpu/simd/steps.hpp.
#ifndef WELKIN_STEPS_H
#define WELKIN_STEPS_H

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define WELKIN_LOCATE_ONE(type, name, expression) const type name = expression;
#define WELKIN_FETCH_ONE(type, name, statement) \
  type name;                                    \
  statement;
// NOLINTEND(bugprone-macro-parentheses)
#define WELKIN_SHADE_ONE(expression) return expression;
#define WELKIN_RETURN_STEPS(steps) {steps(WELKIN_LOCATE_ONE, WELKIN_FETCH_ONE, WELKIN_SHADE_ONE)}

#endif
