// Rebuilds the graph on real arrays. Meanwhile each complex value stands as an OP_COMPLEX of its
// two parts, which nothing uses in the end.
#include "transforms/split_complex.h"

#include "ops/custom.h"
#include "ops/stage.h"
#include "ops/view.h"
#include "transforms/passes.h"

static bool is_complex(const tensor_type *type) { return dtype_is(type->dtype, KIND_COMPLEX); }

static value join(graph *g, parts z) { return op_complex(g, z.re, z.im); }

parts parts_of(graph *g, value v) {
  if (!is_complex(type_of(g, v))) return (parts){v, v};
  values in = producer_of(g, v)->in;
  return (parts){in.at[0], in.at[1]};
}

static const tensor_type *part_type(graph *g, const tensor_type *type) {
  return type_get(g, dtype_real(type->dtype), type_shape(type));
}

static bool any_complex(types list) {
  for (int i = 0; i < list.count; i++)
    if (is_complex(list.at[i])) return true;
  return false;
}

// With a last axis of `extent`. Where there is no room for one more, the others become one.
static ints paired_shape(graph *g, const tensor_type *type, int extent) {
  return ints_join(g, type->rank < FRIT_MAX_RANK ? type_shape(type) : INTS(type->count),
                   INTS(extent));
}

static const tensor_type *packed_type(graph *g, const tensor_type *type) {
  return is_complex(type) ? type_get(g, dtype_real(type->dtype), paired_shape(g, type, 2)) : type;
}

value unpack(rewriter *r, value packed, const tensor_type *type) {
  graph *g = r->g;
  if (!is_complex(type)) return packed;
  value halves[2];
  for (int i = 0; i < 2; i++)
    halves[i] =
        op_reshape(g, op_slice_axis(g, packed, rank_of(g, packed) - 1, i, 1), type_shape(type));
  value joined = op_complex(g, halves[0], halves[1]);
  map_put(g->job, r->context, value_key(joined), packed.ptr);
  return joined;
}

value pack(rewriter *r, value v) {
  graph *g = r->g;
  if (!is_complex(type_of(g, v))) return v;
  value origin = {map_get(r->context, value_key(v))};
  if (origin.ptr) return origin;
  parts z = parts_of(g, v);
  ints column = paired_shape(g, type_of(g, v), 1);
  return op_concatenate(g, VALUES(op_reshape(g, z.re, column), op_reshape(g, z.im, column)),
                        column.count - 1);
}

static types packed_types(graph *g, values list) {
  types packed = types_of(g, list);
  for (int i = 0; i < packed.count; i++) packed.at[i] = packed_type(g, packed.at[i]);
  return packed;
}

static values pack_all(rewriter *r, values list) {
  values packed = values_create(r->g, list.count);
  for (int i = 0; i < list.count; i++) packed.at[i] = pack(r, list.at[i]);
  return packed;
}

static values unpack_all(rewriter *r, values packed, values old) {
  values list = values_create(r->g, old.count);
  for (int i = 0; i < old.count; i++)
    list.at[i] = unpack(r, packed.at[i], type_of(r->g, old.at[i]));
  return list;
}

static values split_call(rewriter *r, const op *old, values in) {
  op call = *old;
  call.in = pack_all(r, in);
  call.results = packed_types(r->g, old->out);
  return unpack_all(r, build(r->g, &call), old->out);
}

// Spread: a list in which each complex value has given way to its two parts.

static values spread(graph *g, values list) {
  values result = {0, values_create(g, 2 * list.count).at};
  for (int i = 0; i < list.count; i++) {
    parts z = parts_of(g, list.at[i]);
    result.at[result.count++] = z.re;
    if (is_complex(type_of(g, list.at[i]))) result.at[result.count++] = z.im;
  }
  return result;
}

static values join_all(graph *g, values reals, values old) {
  values list = values_create(g, old.count);
  for (int i = 0, next = 0; i < old.count; i++) {
    list.at[i] = reals.at[next++];
    if (is_complex(type_of(g, old.at[i]))) list.at[i] = op_complex(g, list.at[i], reals.at[next++]);
  }
  return list;
}

static MlirBlock spread_body(rewriter *r, const op *owner, MlirBlock old) {
  graph *g = r->g;
  values taken = block_arguments(g, old), reals = {0, values_create(g, 2 * taken.count).at};
  body_begin(g, (types){0}, class_of(owner) != CLASS_CONTROL || owner->code == OP_STAGE);
  for (int i = 0; i < taken.count; i++) {
    const tensor_type *type = type_of(g, taken.at[i]);
    for (int part = 0; part <= is_complex(type); part++)
      reals.at[reals.count++] = body_add_argument(g, part_type(g, type));
  }
  return body_end(g, spread(g, rewrite_block(r, old, join_all(g, reals, taken))));
}

// For the ops that take any number of arrays.
static values split_variadic(rewriter *r, const op *old, values in) {
  graph *g = r->g;
  op copy = *old;
  copy.in = spread(g, in);
  MlirBlock *bodies = NEW(g->job, MlirBlock, old->body_count);
  for (int i = 0; i < old->body_count; i++) bodies[i] = spread_body(r, old, old->bodies[i]);
  copy.bodies = bodies;
  int64_t carries;
  if (old->code == OP_SCAN) {
    carries = spread(g, values_part(in, 0, (int)op_number(old, 0))).count;
    copy.attributes[0] = (ints){1, &carries};
  }
  return join_all(g, build(g, &copy), old->out);
}

// The same op on the real or imaginary part of each complex operand.
static value on_part(graph *g, const op *old, values in, bool is_imaginary) {
  op copy = *old;
  copy.in = values_create(g, in.count);
  for (int i = 0; i < in.count; i++)
    copy.in.at[i] = is_imaginary ? parts_of(g, in.at[i]).im : parts_of(g, in.at[i]).re;
  copy.results = TYPES(part_type(g, old->results.at[0]));
  return build_one(g, &copy);
}

static value split_linear(graph *g, const op *old, values in) {
  value re = on_part(g, old, in, false);
  return op_complex(g, re, on_part(g, old, in, true));
}

static value split_constant(graph *g, frit_dtype dtype, scalar s) {
  uint64_t re = dtype == FRIT_C64 ? (uint32_t)s.bits[0] : s.bits[0];
  uint64_t im = dtype == FRIT_C64 ? s.bits[0] >> 32 : s.bits[1];
  return op_complex(g, op_constant(g, dtype_real(dtype), (scalar){{re}}),
                    op_constant(g, dtype_real(dtype), (scalar){{im}}));
}

static value from_real(graph *g, value x) { return op_complex(g, x, op_like(g, x, 0)); }

static value split_convert(graph *g, value x, frit_dtype to) {
  if (!is_complex(type_of(g, x))) return from_real(g, op_convert(g, x, dtype_real(to)));
  parts z = parts_of(g, x);
  if (dtype_is(to, KIND_COMPLEX)) return join(g, complex_convert(g, z, dtype_real(to)));
  value real = op_convert(g, z.re, to);
  return to == FRIT_BOOL ? op_or(g, real, op_convert(g, z.im, to)) : real;
}

static value split_product(graph *g, parts z, ints axes) {
  const tensor_type *element = type_get(g, dtype_of(g, z.re), NO_INTS);
  value *v = body_begin(g, TYPES(element, element, element, element), true).at;
  parts product = complex_binary(g, OP_MUL, (parts){v[0], v[1]}, (parts){v[2], v[3]});
  MlirBlock body = body_end(g, VALUES(product.re, product.im));
  values in = VALUES(z.re, z.im, op_full(g, element, 1), op_full(g, element, 0));
  values out = build(g, &(op){OP_REDUCE, in, {axes}, .body_count = 1, .bodies = &body});
  return op_complex(g, out.at[0], out.at[1]);
}

static value split_elementwise(graph *g, const op *old, values in) {
  parts z = parts_of(g, in.at[0]), w = parts_of(g, in.at[in.count - 1]);
  switch (old->code) {
  case OP_REAL: return z.re;
  case OP_IMAG: return z.im;
  case OP_ABS: return complex_abs(g, z);
  case OP_COMPLEX: return op_complex(g, in.at[0], in.at[1]);
  case OP_CONVERT: return split_convert(g, in.at[0], old->results.at[0]->dtype);
  case OP_STOP_GRADIENT:
  case OP_IMPORTED:
  case OP_SELECT: return split_linear(g, old, in);
  case OP_EQ:
  case OP_NE:
  case OP_LT:
  case OP_LE: return complex_compare(g, old->code, z, w);
  default:
    return join(g, in.count == 1 ? complex_unary(g, old->code, z)
                                 : complex_binary(g, old->code, z, w));
  }
}

// An array that is already packed moves whole, so that it is still packed afterwards. So does
// one that goes by blocks, which its parts might not.
static value split_move(rewriter *r, const op *old, values in) {
  graph *g = r->g;
  const tensor_type *type = old->results.at[0];
  bool moves_whole = map_get(r->context, value_key(in.at[0])) || transposed_axis(g, old) >= 0;
  if (!moves_whole || type->rank == FRIT_MAX_RANK) return split_linear(g, old, in);
  value packed = pack(r, in.at[0]);
  if (old->code == OP_RESHAPE)
    return unpack(r, op_reshape(g, packed, paired_shape(g, type, 2)), type);
  return unpack(r, op_transpose(g, packed, ints_join(g, old->attributes[0], INTS(type->rank))),
                type);
}

static value split_single(rewriter *r, const op *old, values in) {
  graph *g = r->g;
  const tensor_type *type = old->results.at[0];
  if (class_of(old) == CLASS_ELEMENTWISE) return split_elementwise(g, old, in);
  switch (old->code) {
  case OP_CONSTANT: return split_constant(g, type->dtype, old->constant);
  case OP_DATA:
    return unpack(r, op_data(g, packed_type(g, type), g->blobs.at[op_number(old, 0)]), type);
  case OP_IOTA: return from_real(g, on_part(g, old, in, false));
  case OP_DOT: return split_dot(r, old, in);
  case OP_RESHAPE:
  case OP_TRANSPOSE: return split_move(r, old, in);
  case OP_REDUCE_PROD: return split_product(g, parts_of(g, in.at[0]), old->attributes[0]);
  default: return split_linear(g, old, in);
  }
}

static values split_op(rewriter *r, const op *old, values in) {
  if (old->code == OP_CUSTOM || old->code == OP_TRANSPOSED)
    return erase_derivative_rule(r, old, in);
  if (old->body_count || old->code == OP_SCATTER) return split_variadic(r, old, in);
  if (!any_complex(old->results) && !any_complex(types_of(r->g, in)))
    return rewrite_copy(r, old, in);
  if (old->code == OP_CALL) return split_call(r, old, in);
  return values_of(r->g, split_single(r, old, in));
}

void split_complex(graph *g) {
  if (!g->has_complex) return;
  rewriter r = {g, split_op, &(map){0}};
  values old = block_arguments(g, g->body), packed = body_begin(g, packed_types(g, old), true);
  values results = rewrite_block(&r, g->body, unpack_all(&r, packed, old));
  graph_define(g, body_end(g, pack_all(&r, results)));
}
