// Finds how finely a stage can be cut so that each part reads and writes only its own part of a
// buffer. Parts are equal runs of elements in memory order, so a reshape changes nothing.
#include "ops/view.h"
#include "transforms/buffers.h"

static int64_t leading_count(graph *g, value v, int axes) {
  return ints_product(ints_part(shape_of(g, v), 0, axes));
}

static int64_t through_view(graph *g, const op *view) {
  ints from = shape_of(g, view->in.at[0]), to = type_shape(view->results.at[0]);
  axis_map m = view_axis_map(g, view);
  int64_t granules = 1;
  for (int i = 0, source = 0; i < to.count; i++) {
    if (to.at[i] == 1) continue;
    while (source < from.count && from.at[source] == 1) source++;
    if (m.sources[i] != source || m.steps[i] != 1 || from.at[source] != to.at[i]) break;
    granules *= from.at[source++];
  }
  return granules;
}

// Of the leading axes along which a part is the whole.
static int64_t common_leading_count(ints a, ints b) {
  int axes = 0;
  while (axes < MIN(a.count, b.count) && a.at[axes] == b.at[axes]) axes++;
  return ints_product(ints_part(a, 0, axes));
}

// The most parts of the op's result that each need only the same part of that operand.
static int64_t through_op(graph *g, const op *o, int operand) {
  value v = o->in.at[operand];
  if (class_of(o) == CLASS_ELEMENTWISE || o->code == OP_RESHAPE) return count_of(g, v);
  if (class_of(o) == CLASS_VIEW) return through_view(g, o);
  if (class_of(o) == CLASS_REDUCTION || class_of(o) == CLASS_CUMULATIVE)
    return rank_of(g, v) && o->attributes[0].count
               ? leading_count(g, v, (int)o->attributes[0].at[0])
               : 1;
  switch (o->code) {
  case OP_INSERT:
    return operand ? common_leading_count(shape_of(g, v), shape_of(g, o->in.at[0]))
                   : count_of(g, v);
  case OP_GATHER: return operand ? count_of(g, v) : ints_product(batch_shape_of(g, o));
  case OP_SCATTER: return ints_product(batch_shape_of(g, o));
  case OP_DOT:
    return leading_count(g, v,
                         operand ? (int)op_number(o, 0) : rank_of(g, v) - (int)op_number(o, 1));
  case OP_ARGSORT: return leading_count(g, v, rank_of(g, v) - 1);
  default: return 1;
  }
}

// Into how many parts the work for one of the stage's results can be cut.
static int64_t result_granules(graph *g, stage_kind kind, value result) {
  const op *o = producer_of(g, result);
  if (kind == STAGE_TINY || kind == STAGE_LOOP || kind == STAGE_CALL) return 1;
  if (kind == STAGE_UPDATE) return through_op(g, o, 1);
  if (kind == STAGE_MAP || kind == STAGE_COPY || class_of(o) == CLASS_ELEMENTWISE)
    return count_of(g, result);
  return kind == STAGE_REDUCE && !is_long_reduction(g, o) ? count_of(g, result)
                                                          : through_op(g, o, 0);
}

static void limit(graph *g, map *granules, value v, int64_t most) {
  intptr_t known = (intptr_t)map_get(granules, value_key(v));
  map_put(g->job, granules, value_key(v), (void *)(intptr_t)MAX(gcd(known, most), 1));
}

void find_granules(graph *g, task *stage) {
  stage_kind kind = stage_kind_of(stage->op);
  ops body = block_ops(g, stage->op->bodies[0]);
  values results = body.at[body.count - 1]->in, operands = block_arguments(g, stage->op->bodies[0]);
  stage->granules = 0;
  for (int i = 0; i < results.count; i++)
    stage->granules = gcd(stage->granules, result_granules(g, kind, results.at[i]));
  stage->granules = MAX(stage->granules, 1);
  if (stage->granules == 1) return;
  map granules = {0};
  for (int i = 0; i < results.count; i++) {
    limit(g, &granules, results.at[i], stage->granules);
    stage->accesses.at[operands.count + i].granules = stage->granules;
  }
  for (int i = body.count - 2; i >= 0; i--) {
    const op *o = body.at[i];
    int64_t own = 0;
    for (int k = 0; k < o->out.count; k++)
      own = gcd(own, (intptr_t)map_get(&granules, value_key(o->out.at[k])));
    for (int k = 0; k < o->in.count; k++)
      limit(g, &granules, o->in.at[k], gcd(own, through_op(g, o, k)));
  }
  for (int i = 0; i < operands.count; i++)
    stage->accesses.at[i].granules =
        MAX((intptr_t)map_get(&granules, value_key(operands.at[i])), 1);
}

bool replaces_elementwise(graph *g, const task *t, buffer *old, buffer *new) {
  if (!t->op || t->op->code != OP_STAGE || stage_kind_of(t->op) > STAGE_MAP) return false;
  if (old->bytes != new->bytes) return false;
  if (stage_kind_of(t->op) == STAGE_TINY) return true; // it loads everything first
  for (int i = 0; i < t->accesses.count; i++) {
    const buffer_access *it = &t->accesses.at[i];
    if (real_buffer(it->buffer) == real_buffer(old) &&
        (it->granules != t->granules || count_of(g, t->op->in.at[i]) != t->granules))
      return false;
  }
  return true;
}
