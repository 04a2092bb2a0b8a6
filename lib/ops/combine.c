#include "ops/combine.h"

#include "ops/axes.h"
#include "ops/in_turn.h"
#include "ops/rules.h"
#include "ops/view.h"

values rewrite_elementwise(rewriter *r, const op *old, values in) {
  graph *g = r->g;
  if (old->code == OP_CONSTANT) return build(g, old);
  frit_dtype dtype = dtype_of(g, old->out.at[0]);
  values out = values_create(g, 1);
  out.at[0] = old->code == OP_CONVERT   ? op_convert(g, in.at[0], dtype)
              : old->code == OP_BITCAST ? op_bitcast(g, in.at[0], dtype)
                                        : op_elementwise(g, old->code, in);
  return out;
}

values all_reshaped(graph *g, values arrays, ints shape) {
  values out = values_create(g, arrays.count);
  for (int i = 0; i < out.count; i++) out.at[i] = op_reshape(g, arrays.at[i], shape);
  return out;
}

values apply_body(graph *g, MlirBlock body, values arrays) {
  if (!is_elementwise_body(g, body)) return apply_in_turn(g, body, arrays);
  values out = rewrite_block(&(rewriter){g, rewrite_elementwise}, body, arrays);
  for (int i = 0; i < out.count; i++)
    out.at[i] = op_broadcast_to(g, out.at[i], shape_of(g, arrays.at[0]));
  return out;
}

static bool combines_pairs(graph *g, MlirBlock body, int count) {
  types in = types_of(g, block_arguments(g, body)), out = types_of(g, block_results(g, body));
  if (!count || in.count != 2 * count || out.count != count) return false;
  for (int i = 0; i < count; i++)
    if (out.at[i]->rank || in.at[i] != out.at[i] || in.at[count + i] != out.at[i]) return false;
  return true;
}

values body_operands(graph *g, const char *user, MlirBlock body, values arrays) {
  if (!combines_pairs(g, body, arrays.count))
    graph_fail(g, FRIT_ERROR_INVALID,
               "%s: the body must take two scalars for each operand, and give one", user);
  values arguments = block_arguments(g, body), out = values_create(g, arrays.count);
  for (int i = 0; i < arrays.count; i++) {
    if (!ints_equal(shape_of(g, arrays.at[i]), shape_of(g, arrays.at[0])))
      graph_fail(g, FRIT_ERROR_INVALID, "%s: %s and %s must have one shape", user,
                 type_text(g, type_of(g, arrays.at[0])), type_text(g, type_of(g, arrays.at[i])));
    out.at[i] = op_convert(g, arrays.at[i], dtype_of(g, arguments.at[i]));
  }
  return out;
}

static bool is_pair(values in, value a, value b) {
  return in.count == 2 && same_value(in.at[0], a) && same_value(in.at[1], b);
}

opcode body_reduction(graph *g, MlirBlock body) {
  if (!combines_pairs(g, body, 1)) return OP_REDUCE;
  const value *pair = block_arguments(g, body).at;
  const op *o = producer_of(g, block_results(g, body).at[0]);
  if (!is_pair(o->in, pair[0], pair[1]) && !is_pair(o->in, pair[1], pair[0])) return OP_REDUCE;
  frit_dtype dtype = dtype_of(g, pair[0]);
  opcode combiner = o->code;
  if (dtype == FRIT_BOOL && combiner == OP_AND) combiner = OP_MIN;
  if (dtype == FRIT_BOOL && combiner == OP_OR) combiner = OP_MAX;
  for (opcode code = OP_REDUCE_SUM; code < OP_REDUCE; code++)
    if (primitive_combiner(code) == combiner && dtype_is(dtype, primitives[code].kinds))
      return code;
  return OP_REDUCE;
}

bool is_identity(graph *g, opcode reduction, value initial) {
  const op *o = producer_of(g, initial);
  scalar identity = identity_of(primitive_combiner(reduction), dtype_of(g, initial));
  return o->code == OP_CONSTANT && o->constant.bits[0] == identity.bits[0] &&
         o->constant.bits[1] == identity.bits[1];
}

static value is_as_good(graph *g, value a, value b, bool is_greatest) {
  value in_order = is_greatest ? op_le(g, b, a) : op_le(g, a, b);
  return dtype_is(dtype_of(g, a), KIND_INEXACT) ? op_or(g, in_order, op_ne(g, a, a)) : in_order;
}

// From (element, position) twice to the better of the two.
static MlirBlock extreme_body(graph *g, frit_dtype dtype, frit_dtype index, bool is_greatest) {
  const tensor_type *element = type_get(g, dtype, NO_INTS), *place = type_get(g, index, NO_INTS);
  const value *in = body_begin(g, TYPES(element, place, element, place), true).at;
  value a = in[0], b = in[2], holds = is_as_good(g, a, b, is_greatest);
  value wins = op_and(
      g, holds, op_or(g, op_not(g, is_as_good(g, b, a, is_greatest)), op_lt(g, in[1], in[3])));
  return body_end(g, VALUES(op_select(g, holds, a, b), op_select(g, wins, in[1], in[3])));
}

static bool applies(graph *g, value v, opcode code, value a, value b) {
  const op *o = producer_of(g, v);
  return o->code == code && is_pair(o->in, a, b);
}

static const value *operands_if(graph *g, value v, opcode code) {
  const op *o = producer_of(g, v);
  return o->code == code ? o->in.at : NULL;
}

static bool chooses(const value *select, value a, value b) {
  return select && same_value(select[1], a) && same_value(select[2], b);
}

// JAX's argmax and argmin keep the left of two NaNs, so they find the first only if elements are
// combined in order. This gives a body that finds it in any order, with positions of the type
// `index`, or else the same body.
static MlirBlock in_any_order(graph *g, MlirBlock body, frit_dtype index) {
  values results = block_results(g, body);
  if (results.count != 2) return body;
  const value *in = block_arguments(g, body).at, *best = operands_if(g, results.at[0], OP_SELECT),
              *place = operands_if(g, results.at[1], OP_SELECT);
  if (!chooses(best, in[0], in[2]) || !chooses(place, in[1], in[3])) return body;
  const value *wins = operands_if(g, best[0], OP_OR), *keeps = operands_if(g, place[0], OP_OR);
  const value *tie = keeps ? operands_if(g, keeps[1], OP_AND) : NULL;
  if (!wins || !tie || !same_value(keeps[0], best[0]) ||
      !applies(g, wins[1], OP_NE, in[0], in[0]) || !applies(g, tie[0], OP_EQ, in[0], in[2]) ||
      !applies(g, tie[1], OP_LT, in[1], in[3]))
    return body;
  bool is_greatest = applies(g, wins[0], OP_LT, in[2], in[0]);
  if (!is_greatest && !applies(g, wins[0], OP_LT, in[0], in[2])) return body;
  return extreme_body(g, dtype_of(g, in[0]), index, is_greatest);
}

// Positions that only count along an axis take half the lanes as i32.
static frit_dtype narrowest_type(graph *g, value positions, value initial) {
  const op *iota = producer_of(g, positions);
  int64_t first;
  bool fits = iota->code == OP_IOTA && dtype_of(g, positions) == FRIT_I64 &&
              integer_of(g, initial, &first) && !first;
  return fits ? index_dtype(shape_of(g, positions).at[op_number(iota, 0)]) : dtype_of(g, positions);
}

static values reduce_by_body(graph *g, values arrays, values initials, ints axes, MlirBlock body) {
  int last = arrays.count - 1;
  frit_dtype wide = dtype_of(g, arrays.at[last]),
             narrow = narrowest_type(g, arrays.at[last], initials.at[last]);
  MlirBlock better = in_any_order(g, body, narrow);
  bool narrows = better.ptr != body.ptr && narrow != wide;
  if (narrows) {
    arrays.at[1] = op_iota(g, narrow, shape_of(g, arrays.at[1]),
                           (int)op_number(producer_of(g, arrays.at[1]), 0));
    initials.at[1] = op_integer(g, narrow, 0);
  }
  MlirBlock copy = rewrite_body(&(rewriter){g, rewrite_copy}, OP_REDUCE, better);
  values out = build(
      g,
      &(op){OP_REDUCE, values_join(g, arrays, initials), {axes}, .body_count = 1, .bodies = &copy});
  return narrows ? values_join(g, values_part(out, 0, 1), VALUES(op_convert(g, out.at[1], wide)))
                 : out;
}

values op_reduce_with(graph *g, values arrays, values initials, ints axes, MlirBlock body) {
  arrays = body_operands(g, "reduce", body, arrays);
  initials = body_operands(g, "reduce", body, initials);
  if (rank_of(g, initials.at[0]))
    graph_fail(g, FRIT_ERROR_INVALID, "reduce: an initial value must be a scalar");
  const tensor_type *type = type_of(g, arrays.at[0]);
  if (!are_distinct_axes(axes, type->rank))
    graph_fail(g, FRIT_ERROR_INVALID, "reduce: %s are not distinct axes of %s", ints_text(g, axes),
               type_text(g, type));
  axes = ints_within(g, ints_range(g, 0, type->rank), axes);
  opcode code = body_reduction(g, body);
  if (code == OP_REDUCE)
    return (is_elementwise_body(g, body) ? reduce_by_body : reduce_in_turn)(g, arrays, initials,
                                                                            axes, body);
  value *x = arrays.at;
  *x = op_reduce(g, code, *x, axes);
  if (!is_identity(g, code, initials.at[0]))
    *x = op_elementwise(g, primitive_combiner(code), VALUES(initials.at[0], *x));
  return arrays;
}

static bool only_replaces(graph *g, MlirBlock body) {
  values in = block_arguments(g, body), out = block_results(g, body);
  for (int i = 0; i < out.count; i++)
    if (!same_value(out.at[i], in.at[out.count + i])) return false;
  return true;
}

values op_scatter_with(graph *g, values arrays, values updates, values starts, ints axes,
                       MlirBlock body) {
  arrays = body_operands(g, "scatter", body, arrays);
  updates = body_operands(g, "scatter", body, updates);
  op scatter = {OP_SCATTER, values_join(g, values_join(g, arrays, updates), starts), {axes}};
  if (only_replaces(g, body)) return build(g, &scatter);
  if (!is_elementwise_body(g, body)) {
    infer_results(g, &scatter);
    return scatter_in_turn(g, arrays, updates, starts, axes, body);
  }
  MlirBlock copy = rewrite_body(&(rewriter){g, rewrite_copy}, OP_SCATTER, body);
  scatter.body_count = 1;
  scatter.bodies = &copy;
  return build(g, &scatter);
}

static values slices(graph *g, values arrays, int axis, int64_t start, int64_t count) {
  values out = values_create(g, arrays.count);
  for (int i = 0; i < out.count; i++)
    out.at[i] = op_slice_axis(g, arrays.at[i], axis, start, count);
  return out;
}

values op_cumulative_with(graph *g, values arrays, int axis, MlirBlock body) {
  arrays = body_operands(g, "cumulative", body, arrays);
  opcode reduction = body_reduction(g, body);
  for (opcode code = OP_CUMSUM; reduction != OP_REDUCE && code <= OP_CUMMIN; code++)
    if (primitive_combiner(code) == primitive_combiner(reduction) &&
        dtype_is(dtype_of(g, arrays.at[0]), primitives[code].kinds))
      return values_of(g, op_cumulative(g, code, arrays.at[0], axis));
  // After each step, an element stands for twice as many.
  int64_t length = shape_of(g, arrays.at[0]).at[axis];
  for (int64_t span = 1; span < length; span *= 2) {
    values done = slices(g, arrays, axis, 0, span);
    values rest = apply_body(g, body,
                             values_join(g, slices(g, arrays, axis, 0, length - span),
                                         slices(g, arrays, axis, span, length - span)));
    for (int i = 0; i < arrays.count; i++)
      arrays.at[i] = op_concatenate(g, VALUES(done.at[i], rest.at[i]), axis);
  }
  return arrays;
}

frit_dtype index_dtype(int64_t extent) { return extent < INT32_MAX ? FRIT_I32 : FRIT_I64; }

static value position_of_extreme(graph *g, value x, int axis, opcode combiner) {
  ints shape = shape_of(g, x);
  frit_dtype dtype = dtype_of(g, x), index = index_dtype(shape.at[axis]);
  scalar worst = identity_of(combiner, dtype);
  if (dtype_is(dtype, KIND_COMPLEX))
    worst =
        scalar_from_complex(dtype, scalar_to_double(dtype, worst), scalar_to_double(dtype, worst));
  values arrays = VALUES(op_stop_gradient(g, x), op_iota(g, index, shape, axis));
  values initials = VALUES(op_constant(g, dtype, worst), op_integer(g, index, shape.at[axis]));
  MlirBlock body = extreme_body(g, dtype, index, combiner == OP_MAX);
  return op_reduce_with(g, arrays, initials, INTS(axis), body).at[1];
}

value op_argmax(graph *g, value x, int axis, frit_dtype dtype) {
  return op_convert(g, position_of_extreme(g, x, axis, OP_MAX), dtype);
}

value op_argmin(graph *g, value x, int axis, frit_dtype dtype) {
  return op_convert(g, position_of_extreme(g, x, axis, OP_MIN), dtype);
}
