// The ways to compute a dot. Each takes the operands and attributes of an OP_DOT.
#pragma once

#include "ir/graph.h"

enum { LONG_ROW = 16 }; // fills a vector

// As [batch..., m..., k..., n...], summed over k.
value dot_as_sum(graph *g, value a, value b, int batch, int k);

// The same, with b first copied into a row for each of its few columns.
value dot_by_columns(graph *g, value a, value b, int batch, int contracted);

// A routine shares out only the result, so a small one over a long k is summed from parts.
value dot_in_parts(graph *g, value a, value b, int contracted);

// Floats multiply narrow integers faster, and exactly, as long as their sums stay small enough.
// Gives NO_VALUE if they may not.
value dot_as_floats(graph *g, value a, value b, int batch, int contracted, int64_t k);

// A routine's vectors go along the last of an operand's free axes. If the operand is dense along
// another, and far larger than the result, it is the result that is turned.
value dot_along_memory(graph *g, value a, value b, int batch, int contracted);
