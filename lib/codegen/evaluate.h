// Computes elements of a stage's values, by following each back to memory. Views only change the
// index on the way.
#pragma once

#include "codegen/affine.h"
#include "codegen/elementwise.h"
#include "ops/stage.h"

// A dry run over the loops that the stage starts with, from which better ones are chosen.
typedef struct {
  const affine *flat;
  int element_size; // 0 for an index that is used as a number
  bool is_tested;   // only for its sign
  bool is_stored;   // with none beside it to fill its gaps
} probed_index;

typedef struct {
  LIST(probed_index) indices;
  int64_t cost;    // of the arithmetic on one element
  bool has_body;   // some op combines by one, and so is likely to keep several totals
  int widest_size; // of the floats that are computed, and of all that goes to or from memory
} probe;

typedef struct {
  graph *g;
  const op *stage;
  vec_builder *b;
  indexer x;
  probe *probe;  // if this is a dry run
  vec active;    // the lanes that count, or 0 for all
  map known;     // elements that have been computed
  map registers; // from a value to all of its elements: scalars, or past SCALAR_ELEMENTS one vector
  map buffers;   // from a value to one more than its buffer, if it is not an operand of the stage
} evaluator;

evaluator *evaluator_create(graph *g, const op *stage, const vec_target *target);

vec evaluate(evaluator *e, value v, indices index);
vec evaluate_flat(evaluator *e, value v, const affine *flat);

// The buffer that holds the value, or -1.
int buffer_holding(const evaluator *e, value v);

vec load_elements(evaluator *e, int buffer, frit_dtype dtype, const affine *flat, vec mask);
void store_elements(evaluator *e, int buffer, frit_dtype dtype, const affine *flat, vec mask,
                    vec elements);

// One step of a reduction, cumulative op or scatter: `into` becomes its combination with `next`.
// Each holds one element of every result.
void combine(evaluator *e, const op *o, vec *into, const vec *next);

// Combines the lanes of each total into a scalar.
void combine_lanes(evaluator *e, const op *o, vec *totals, int lanes);

vec pick_lanes(vec_builder *b, vec first, vec second, int lanes, int start, int step);

// What a reduction's result starts from.
vec initial_value(evaluator *e, const op *reduction, int result);

// The index into a reduction's operand, from those of its result and along the reduced axes.
indices reduction_index(evaluator *e, const op *reduction, const affine *kept,
                        const affine *reduced);

// The start of a window along one axis, clamped to [0, most]. Unless `fits` is NULL, it is narrowed
// to the lanes that needed no clamping.
const affine *window_start(evaluator *e, value starts, indices index, vec guard, int64_t most,
                           vec *fits);
