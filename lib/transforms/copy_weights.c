// A caller's matrix need not start on a cache line, and a product with a few rows then runs a third
// slower. So a loop that multiplies by one many times takes a copy. Needs a simplified graph.
#include "ops/rewrite.h"
#include "ops/stage.h"
#include "ops/view.h"
#include "transforms/loops.h"
#include "transforms/passes.h"

// Smaller products fuse, and larger ones wait for memory anyway.
enum { LEAST_BYTES = 4 << 10, MOST_BYTES = 1 << 20, LEAST_TURNS = 16 };

static bool is_callers_matrix(graph *g, value v, MlirBlock body) {
  value base = strided_view_of(g, v).base;
  int64_t bytes = type_bytes(type_of(g, v));
  return block_of(v).ptr != body.ptr && mlirValueIsABlockArgument(base) &&
         block_of(base).ptr == g->body.ptr && bytes >= LEAST_BYTES && bytes <= MOST_BYTES &&
         count_of(g, v) <= count_of(g, base) && !dtype_is_half(dtype_of(g, v));
}

// The context maps each dot to the copies of its operands.
static void copy_operands(rewriter *r, const op *dot, MlirBlock body) {
  graph *g = r->g;
  value *copies = NEW(g->job, value, 2);
  map_put(g->job, r->context, address_key(dot), copies);
  for (int i = 0; i < 2; i++)
    if (is_callers_matrix(g, dot->in.at[i], body))
      copies[i] = op_in_memory(g, rewritten(r, dot->in.at[i]));
}

static values copy_in_op(rewriter *r, const op *old, values in) {
  const value *copies = map_get(r->context, address_key(old));
  for (int i = 0; copies && i < 2; i++)
    if (copies[i].ptr) in.at[i] = copies[i];
  int64_t turns = old->code == OP_WHILE ? turn_count(r->g, old, in) : 0;
  ops body = turns < 0 || turns >= LEAST_TURNS ? block_ops(r->g, old->bodies[1]) : (ops){0};
  for (int i = 0; i < body.count; i++)
    if (body.at[i]->code == OP_DOT) copy_operands(r, body.at[i], old->bodies[1]);
  return rewrite_copy(r, old, in);
}

void copy_weights(graph *g) {
  if (g->has_built[OP_WHILE] && g->has_built[OP_DOT]) rewrite_function(g, copy_in_op, &(map){0});
}
