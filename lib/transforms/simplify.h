// The parts of the simplify pass. Each gets an op whose operands are already simplified.
#pragma once

#include "ops/basic.h"
#include "ops/rewrite.h"

typedef struct {
  struct vec_builder *folder; // made on first need
} simplifier;

// These give the op, or something simpler. A reduction has no body.
value simplify_view(graph *g, const op *view);
value simplify_reshape(graph *g, value x, ints shape);
value simplify_transpose(graph *g, value x, ints order);
value simplify_elementwise(graph *g, simplifier *s, const op *o);
value simplify_reduction(graph *g, const op *o);

// These give NO_VALUE if they find nothing simpler.
value simplify_integers(graph *g, const op *elementwise);
value simplify_sum_of_pads(graph *g, simplifier *s, const op *sum);
value simplify_gather(graph *g, const op *gather);
value simplify_scatter(graph *g, const op *scatter);

bool is_plus_zero(graph *g, value v);

values simplify_while(rewriter *r, const op *old, values in);
values simplify_case(rewriter *r, const op *old, values in);
bool is_cheap_to_select(graph *g, const op *branches);

// The results of a case that has just been built, or of one without copies that replaces it.
values move_updates_out(rewriter *r, const op *branches);
