// Folds what is known at compile time. Every rule keeps the bits of every result, NaN payloads
// aside. Needs real types, and scans turned into loops.
#include "transforms/simplify.h"

#include <math.h>
#include <string.h>

#include "codegen/elementwise.h"
#include "ops/custom.h"
#include "ops/stage.h"
#include "ops/view.h"
#include "transforms/passes.h"

enum { ZERO_DEPTH = 4 };

static value spread(graph *g, value element, const tensor_type *type) {
  return op_broadcast(g, element, type_shape(type), NO_INTS);
}

// Integer constants go through the op's own lowering, whose builder folds them.
static value fold_integers(graph *g, simplifier *s, const op *o) {
  static const vec_target any_target = {0};
  frit_dtype to = o->results.at[0]->dtype, from = to;
  vec in[3] = {0};
  for (int i = 0; i < o->in.count; i++) {
    scalar constant;
    from = dtype_of(g, o->in.at[i]);
    if (!dtype_is(from, KIND_BITS) || !dtype_is(to, KIND_BITS) ||
        !constant_of(g, o->in.at[i], &constant))
      return NO_VALUE;
    if (!s->folder) s->folder = vec_builder_create(g->job, &any_target);
    in[i] = lower_constant(s->folder, from, constant);
  }
  int64_t bits;
  if (!vec_is_constant(s->folder, lower_elementwise(s->folder, o->code, from, to, in), &bits))
    return NO_VALUE;
  return spread(g, op_integer(g, to, bits), o->results.at[0]);
}

// JAX converts many a literal, and lowerings do better with constants that they can see.
static value convert_constant(graph *g, const op *o) {
  frit_dtype from = dtype_of(g, o->in.at[0]), to = o->results.at[0]->dtype;
  scalar constant;
  if (o->code != OP_CONVERT || !dtype_is(to, KIND_FLOAT) || !constant_of(g, o->in.at[0], &constant))
    return NO_VALUE;
  double number = scalar_to_double(from, constant);
  bool is_exact = dtype_is(from, KIND_FLOAT) || fabs(number) < 0x1p53;
  return is_exact ? op_full(g, o->results.at[0], number) : NO_VALUE;
}

static bool is_neutral(graph *g, opcode code, value v, bool is_second) {
  frit_dtype dtype = dtype_of(g, v);
  scalar constant, neutral;
  if (!constant_of(g, v, &constant)) return false;
  switch (code) {
  case OP_ADD: neutral = scalar_from_double(dtype, -0.0); break;
  case OP_OR:
  case OP_XOR: neutral = (scalar){0}; break;
  case OP_AND: neutral = scalar_from_integer(dtype, -1); break;
  case OP_MUL:
  case OP_MAX:
  case OP_MIN: neutral = identity_of(code, dtype); break;
  case OP_SUB: return is_second && !constant.bits[0];
  case OP_DIV: return is_second && scalar_to_double(dtype, constant) == 1;
  default: return false;
  }
  return !memcmp(&constant, &neutral, sizeof neutral);
}

// Arithmetic on arrays that are one scalar each is done on the scalars.
static value on_scalars(graph *g, const op *o) {
  const tensor_type *type = o->results.at[0];
  if (!type->rank) return NO_VALUE;
  op scalar_op = {o->code, values_create(g, o->in.count)};
  for (int i = 0; i < o->in.count; i++) {
    scalar_op.in.at[i] = splat_of(g, o->in.at[i]);
    if (!scalar_op.in.at[i].ptr) return NO_VALUE;
  }
  scalar_op.results = TYPES(type_get(g, type->dtype, NO_INTS));
  return spread(g, build_one(g, &scalar_op), type);
}

bool is_plus_zero(graph *g, value v) {
  scalar constant;
  return constant_of(g, v, &constant) && !constant.bits[0];
}

// Adding +0 changes only -0, and no sum that holds a +0 is that. Gradients add up many zeros.
static bool holds_plus_zero(graph *g, value v, int depth) {
  const op *o = producer_of(g, v);
  if (o->code != OP_ADD) return is_plus_zero(g, v);
  return depth &&
         (holds_plus_zero(g, o->in.at[1], depth - 1) || holds_plus_zero(g, o->in.at[0], depth - 1));
}

value simplify_elementwise(graph *g, simplifier *s, const op *o) {
  const value *in = o->in.at;
  int64_t condition;
  if (o->code == OP_SELECT && integer_of(g, in[0], &condition)) return in[condition ? 1 : 2];
  if (o->in.count == 2 && is_neutral(g, o->code, in[1], true)) return in[0];
  if (o->in.count == 2 && is_neutral(g, o->code, in[0], false)) return in[1];
  for (int i = 0; o->code == OP_ADD && i < 2; i++)
    if (is_plus_zero(g, in[i]) && holds_plus_zero(g, in[!i], ZERO_DEPTH)) return in[!i];
  value simpler = fold_integers(g, s, o);
  if (!simpler.ptr && o->code == OP_ADD) simpler = simplify_sum_of_pads(g, s, o);
  if (!simpler.ptr) simpler = convert_constant(g, o);
  if (!simpler.ptr) simpler = on_scalars(g, o);
  if (!simpler.ptr) simpler = simplify_integers(g, o);
  return simpler.ptr ? simpler : build_one(g, o);
}

// A pad that reflects or wraps joins one edge on, and then the other.
static values joined_parts(graph *g, const op *o) {
  const op *first = producer_of(g, o->in.at[0]);
  bool is_nested = first->code == OP_CONCATENATE && op_number(first, 0) == op_number(o, 0) &&
                   first->in.count == 2 && o->in.count == 2;
  return is_nested ? values_join(g, first->in, values_from(o->in, 1)) : o->in;
}

static value simplify_concatenate(graph *g, const op *o) {
  values given = joined_parts(g, o), parts = values_create(g, given.count);
  parts.count = 0;
  for (int i = 0; i < given.count; i++)
    if (count_of(g, given.at[i])) parts.at[parts.count++] = given.at[i];
  return parts.count == 1 ? parts.at[0] : op_concatenate(g, parts, (int)op_number(o, 0));
}

// Reducing first leaves less to transpose, and reads along memory.
static value reduce_before_transpose(graph *g, const op *o) {
  const op *transpose = producer_of(g, o->in.at[0]);
  if (transpose->code != OP_TRANSPOSE) return build_one(g, o);
  ints order = transpose->attributes[0];
  int64_t axes[FRIT_MAX_RANK], position[FRIT_MAX_RANK], kept_order[FRIT_MAX_RANK];
  int reduced = 0, kept = 0;
  for (int axis = 0; axis < order.count; axis++) {
    if (ints_find(o->attributes[0], ints_find(order, axis)) >= 0)
      axes[reduced++] = axis;
    else
      position[axis] = kept++;
  }
  for (int i = 0, next = 0; i < order.count; i++)
    if (ints_find(o->attributes[0], i) < 0) kept_order[next++] = position[order.at[i]];
  value result = op_reduce(g, o->code, transpose->in.at[0], (ints){reduced, axes});
  return op_transpose(g, result, (ints){kept, kept_order});
}

value simplify_reduction(graph *g, const op *o) {
  const tensor_type *type = o->results.at[0];
  int64_t count = reduced_count(g, o);
  if (count == 1) return simplify_reshape(g, o->in.at[0], type_shape(type));
  if (count) return reduce_before_transpose(g, o);
  return spread(
      g, op_constant(g, type->dtype, identity_of(primitive_combiner(o->code), type->dtype)), type);
}

static value simplify_single(rewriter *r, const op *o) {
  graph *g = r->g;
  switch (o->code) {
  case OP_DATA:
    if (o->results.at[0]->count > 1) return NO_VALUE;
    return spread(g, op_data_element(g, o, 0), o->results.at[0]);
  case OP_CONCATENATE: return simplify_concatenate(g, o);
  case OP_GATHER: return simplify_gather(g, o);
  case OP_SCATTER: return simplify_scatter(g, o);
  case OP_DOT: return count_of(g, o->in.at[0]) ? NO_VALUE : op_full(g, o->results.at[0], 0);
  case OP_INSERT:
    if (type_of(g, o->in.at[1]) == o->results.at[0]) return o->in.at[1];
    return count_of(g, o->in.at[1]) ? NO_VALUE : o->in.at[0];
  case OP_REDUCE: return NO_VALUE;
  default: break;
  }
  switch (class_of(o)) {
  case CLASS_ELEMENTWISE: return simplify_elementwise(g, r->context, o);
  case CLASS_VIEW: return simplify_view(g, o);
  case CLASS_REDUCTION: return simplify_reduction(g, o);
  case CLASS_CUMULATIVE:
    return o->results.at[0]->shape[op_number(o, 0)] == 1 ? o->in.at[0] : NO_VALUE;
  default: return NO_VALUE;
  }
}

static bool gives_nothing(const op *o) {
  for (int i = 0; i < o->results.count; i++)
    if (o->results.at[i]->count) return false;
  return o->results.count > 0;
}

// For ops that have no elements to compute or to combine; otherwise no values.
static values without_elements(graph *g, const op *o) {
  bool is_reduce = o->code == OP_REDUCE && !reduced_count(g, o);
  if (o->code == OP_SCATTER && !count_of(g, update_of(o)))
    return values_part(o->in, 0, o->out.count);
  if (!is_reduce && (!gives_nothing(o) || has_effect(g, o))) return (values){0};
  values results = values_create(g, o->results.count);
  for (int i = 0; i < results.count; i++)
    results.at[i] = is_reduce ? spread(g, o->in.at[results.count + i], o->results.at[i])
                              : op_full(g, o->results.at[i], 0);
  return results;
}

static values simplify_op(rewriter *r, const op *old, values in) {
  graph *g = r->g;
  op o = *old;
  o.in = in;
  values results = without_elements(g, &o);
  if (results.count) return results;
  switch (o.code) {
  case OP_WHILE: return simplify_while(r, old, in);
  case OP_CASE: return simplify_case(r, old, in);
  case OP_STAGE: return rewrite_block(r, o.bodies[0], in);
  case OP_STOP_GRADIENT:
  case OP_IMPORTED:
  case OP_CUSTOM:
  case OP_TRANSPOSED: return erase_derivative_rule(r, old, in);
  default: break;
  }
  value simpler = o.out.count == 1 ? simplify_single(r, &o) : NO_VALUE;
  return simpler.ptr ? values_of(g, simpler) : rewrite_copy(r, old, in);
}

void simplify(graph *g) { rewrite_function(g, simplify_op, &(simplifier){0}); }
