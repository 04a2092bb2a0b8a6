// What fusion promises of a stage, for the buffer planner and the code generators.
#pragma once

#include "ir/graph.h"

typedef enum {
  STAGE_TINY,       // results of a few elements each, of any shapes
  STAGE_MAP,        // results with the same number of elements
  STAGE_REDUCE,     // reductions over the same axes of one shape, and results as large as that
  STAGE_CUMULATIVE, // one cumulative op
  STAGE_UPDATE,     // in place: one scatter, or a chain of inserts of one shape that do not overlap
  STAGE_LOOP,       // one while loop of tiny arrays, in place
  STAGE_COPY,       // one strided view
  STAGE_DOT,        // one dot of strided views, of operands or of rows gathered from them
  STAGE_ARGSORT,
  STAGE_CALL,
  STAGE_KIND_COUNT,
} stage_kind;

enum {
  TINY_ELEMENTS = 4,      // arrays up to this size are computed as scalars
  SCALAR_ELEMENTS = 9,    // and, inside a loop stage, up to this
  REGISTER_ELEMENTS = 64, // there, up to this size is one vector
  MOST_CHAINED = 16,      // inserts in one stage
  SHORT_REDUCTION = 8,    // reductions up to this length are unrolled wherever they are used
  BLOCKED_EXTENT = 8,     // a transpose with two axes this long goes by blocks
  BLOCKED_COUNT = 512,    // if it is this large
};

const char *stage_kind_name(stage_kind kind);
stage_kind stage_kind_of(const op *stage);

// Result i of such a stage is operand i, changed.
static inline bool stage_is_in_place(stage_kind kind) {
  return kind == STAGE_UPDATE || kind == STAGE_LOOP;
}

// How many elements go into each result of a reduction.
int64_t reduced_count(graph *g, const op *reduction);

// A reduction that is computed like an elementwise op.
bool is_short_reduction(graph *g, const op *o);

// A reduction that needs a loop.
bool is_long_reduction(graph *g, const op *o);

// Roughly how many vector instructions one element of the op takes, its bodies included.
int64_t element_cost(graph *g, const op *o);

// The array that an insert or scatter takes its new elements from; of several, the first.
value update_of(const op *o);

// True only if two inserts into one shape have no element in common.
bool inserts_are_apart(graph *g, const op *first, const op *second);

// A dense copy, which its users read as it lies. Past `simplify`, which removes the others, a
// stop_gradient stands for one.
value op_in_memory(graph *g, value x);

// Of a transpose that goes by blocks, the axis along which its source is dense; otherwise -1.
int transposed_axis(graph *g, const op *o);
