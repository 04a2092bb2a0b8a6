// Rewrites ops into the forms that run best: concatenation as inserts, half floats accumulated in
// f32, and the rules of expand.h. Needs a simplified graph.
#include "transforms/expand.h"

#include "ops/view.h"
#include "transforms/passes.h"

static value expand_concatenate(graph *g, const op *o) {
  const tensor_type *type = o->results.at[0];
  int64_t starts[FRIT_MAX_RANK] = {0}, axis = op_number(o, 0);
  value whole = op_empty(g, type);
  for (int i = 0; i < o->in.count; i++) {
    whole =
        op_insert(g, whole, o->in.at[i], (ints){type->rank, starts}, ints_repeat(g, 1, type->rank));
    starts[axis] += shape_of(g, o->in.at[i]).at[axis];
  }
  return whole;
}

static bool accumulates(opcode code) {
  return code == OP_DOT || code == OP_REDUCE_SUM || code == OP_REDUCE_PROD || code == OP_CUMSUM ||
         code == OP_CUMPROD;
}

static value convert_below(graph *g, value v, frit_dtype dtype, int depth) {
  const op *view = producer_of(g, v);
  if (class_of(view) != CLASS_VIEW || view->code == OP_SLICE || !depth)
    return op_convert(g, v, dtype);
  op o = *view;
  o.in = VALUES(convert_below(g, view->in.at[0], dtype, depth - 1));
  return build_one(g, &o);
}

value converted_below_views(graph *g, value v, frit_dtype dtype) {
  return convert_below(g, v, dtype, MAX_VIEW_CHAIN);
}

static values expand_op(rewriter *r, const op *old, values in) {
  graph *g = r->g;
  op o = *old;
  o.in = in;
  bool widens = accumulates(o.code) && dtype_is_half(o.results.at[0]->dtype);
  for (int i = 0; widens && i < in.count; i++)
    in.at[i] = converted_below_views(g, in.at[i], FRIT_F32);
  values out = values_create(g, 1);
  if (o.code == OP_CONCATENATE)
    out.at[0] = expand_concatenate(g, &o);
  else if (o.code == OP_DOT)
    out.at[0] = expand_dot(g, &o);
  else if (class_of(&o) == CLASS_REDUCTION && o.attributes[0].count)
    out = expand_reduction(g, &o, values_part(in, 0, o.out.count), o.attributes[0]);
  else if (o.code == OP_SCATTER)
    out.at[0] = expand_scatter(g, &o);
  else if (o.code == OP_BROADCAST)
    out.at[0] = expand_broadcast(g, old, in.at[0]);
  if (!out.at[0].ptr) out = rewrite_copy(r, old, in);
  return widens ? values_of(g, op_convert(g, out.at[0], old->results.at[0]->dtype)) : out;
}

void expand(graph *g) {
  bool has_work = g->has_built[OP_CONCATENATE] || g->has_built[OP_SCATTER];
  for (int code = 0; code < OP_COUNT; code++)
    has_work |=
        g->has_built[code] && (accumulates(code) || primitives[code].class == CLASS_REDUCTION);
  if (has_work) rewrite_function(g, expand_op, NULL);
}
