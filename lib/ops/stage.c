#include "ops/stage.h"

#include <string.h>

#include "ops/basic.h"
#include "ops/view.h"

static const char *const kind_names[STAGE_KIND_COUNT] = {
    "tiny", "map", "reduce", "cumulative", "update", "loop", "copy", "dot", "argsort", "call"};

const char *stage_kind_name(stage_kind kind) { return kind_names[kind]; }

stage_kind stage_kind_of(const op *stage) {
  int kind = 0;
  while (kind + 1 < STAGE_KIND_COUNT && strcmp(stage->target, kind_names[kind]) != 0) kind++;
  return (stage_kind)kind;
}

int64_t reduced_count(graph *g, const op *reduction) {
  ints axes = reduction->attributes[0], shape = shape_of(g, reduction->in.at[0]);
  int64_t count = 1;
  for (int i = 0; i < axes.count; i++) count *= shape.at[axes.at[i]];
  return count;
}

bool is_short_reduction(graph *g, const op *o) {
  return class_of(o) == CLASS_REDUCTION && o->code != OP_REDUCE &&
         reduced_count(g, o) <= SHORT_REDUCTION;
}

bool is_long_reduction(graph *g, const op *o) {
  return class_of(o) == CLASS_REDUCTION && !is_short_reduction(g, o);
}

int64_t element_cost(graph *g, const op *o) {
  if (is_short_reduction(g, o)) return reduced_count(g, o);
  if (!o->body_count || class_of(o) == CLASS_CONTROL) return primitives[o->code].cost;
  ops body = block_ops(g, o->bodies[0]);
  int64_t cost = 0;
  for (int i = 0; i < body.count; i++) cost += primitives[body.at[i]->code].cost;
  return cost;
}

value update_of(const op *o) { return o->in.at[o->out.count]; }

bool inserts_are_apart(graph *g, const op *first, const op *second) {
  ints a = shape_of(g, update_of(first)), b = shape_of(g, update_of(second));
  for (int i = 0; i < a.count; i++) {
    int64_t distance = second->attributes[0].at[i] - first->attributes[0].at[i];
    int64_t a_step = first->attributes[1].at[i], b_step = second->attributes[1].at[i];
    if (distance % gcd(a_step, b_step) || distance > (a.at[i] - 1) * a_step ||
        -distance > (b.at[i] - 1) * b_step)
      return true;
  }
  return false;
}

value op_in_memory(graph *g, value x) { return op_stop_gradient(g, x); }

// Its windows go across the rows of the array, so to read it transposed is to read along them.
static bool gathers_columns(graph *g, const op *o) {
  int last = o->attributes[1].count - 1;
  return o->code == OP_GATHER && last > 0 && o->attributes[1].at[last] == 1 &&
         shape_of(g, o->in.at[0]).at[last] > 2;
}

int transposed_axis(graph *g, const op *o) {
  if (o->code != OP_TRANSPOSE || o->results.at[0]->count < BLOCKED_COUNT) return -1;
  const tensor_type *type = o->results.at[0];
  strided_view view = strided_view_of(g, o->out.at[0]);
  int last = type->rank - 1;
  bool has_pairs = type->shape[last] == 2 && view.strides[last] == 1; // they move as one element
  int dense = ints_find((ints){type->rank, view.strides}, 1 + has_pairs);
  for (last -= has_pairs; type->shape[last] == 1;) last--;
  bool is_blocked = dense >= 0 && view.strides[last] > BLOCKED_EXTENT &&
                    MIN(type->shape[last], type->shape[dense]) >= BLOCKED_EXTENT;
  const op *source = producer_of(g, view.base);
  return is_blocked && source->code != OP_STOP_GRADIENT && !gathers_columns(g, source) ? dense : -1;
}
