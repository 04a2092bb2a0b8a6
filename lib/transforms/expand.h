// The rules of the expand pass. Each takes an op with its new operands.
#pragma once

#include "ops/basic.h"
#include "ops/rewrite.h"

static inline value split_axis(graph *g, value x, int axis, int64_t parts) {
  ints shape = shape_of(g, x);
  return op_reshape(g, x, ints_splice(g, shape, axis, 1, INTS(parts, shape.at[axis] / parts)));
}

// So that a dot still reads the views in place, and windows are never written out.
value converted_below_views(graph *g, value v, frit_dtype dtype);

// The reduction, of these arrays along these axes.
values expand_reduction(graph *g, const op *o, values arrays, ints axes);

value expand_dot(graph *g, const op *o);

// These give NO_VALUE for an op that is best as it is.
value expand_broadcast(graph *g, const op *old, value points);
value expand_scatter(graph *g, const op *o);
