// Sorting and selection. Every sort is stable.
#pragma once

#include "ops/basic.h"

// Unsigned keys that, taken in turn, put x in NumPy's order or its reverse: the zeros are equal,
// and NaN is greatest.
values op_sort_keys(graph *g, value x, bool is_descending);

// The i32 positions that sort along the axis, by the first unsigned key, then the second, and so
// on.
value op_argsort(graph *g, values keys, int axis);

// The i32 positions of the k greatest along the last axis, greatest first, by IEEE's total order.
value op_top_positions(graph *g, value x, int64_t k);

// Those elements, and their positions.
values op_top_k(graph *g, value x, int64_t k);

// result[.., i, ..] = x[.., positions[.., i, ..], ..]. The shapes agree on the other axes.
value op_take_along(graph *g, value x, value positions, int axis);

// StableHLO's sort. The comparator is a body as in ops/combine.h, from (left, right) of each array
// in turn to whether left goes first. One that compares keys, in turn, is sorted by those keys.
values op_sort_with(graph *g, values arrays, int axis, MlirBlock comparator);

// The vector's elements at positions of any shape, which are clamped.
value op_look_up(graph *g, value vector, value positions);

// How many of a sorted vector's elements go before each of x. Both are bool, integer or float.
value op_search_sorted(graph *g, value vector, value x, bool passes_equals);
