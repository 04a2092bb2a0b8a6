// Turns arguments into values, with NumPy 2's promotion and broadcasting.
#include <inttypes.h>

#include "api/ops/request.h"
#include "ops/axes.h"
#include "ops/promote.h"
#include "ops/view.h"

bool is_weak(frit_argument a) {
  return a.kind == FRIT_ARGUMENT_WEAK ||
         (a.kind >= FRIT_ARGUMENT_BOOL && a.kind <= FRIT_ARGUMENT_COMPLEX);
}

// With `depth` lists around it.
static frit_dtype own_dtype(const request *r, frit_argument a, int depth) {
  if (depth > FRIT_MAX_RANK) refuse(r, "%s is nested too deeply", a.keyword);
  switch (a.kind) {
  case FRIT_ARGUMENT_VALUE:
  case FRIT_ARGUMENT_WEAK: return dtype_of(r->g, trace_unwrap(r->trace, a.as.value));
  case FRIT_ARGUMENT_BOOL: return FRIT_BOOL;
  case FRIT_ARGUMENT_INTEGER:
  case FRIT_ARGUMENT_UNSIGNED: return fits(a, FRIT_I64) ? FRIT_I64 : FRIT_U64;
  case FRIT_ARGUMENT_REAL: return FRIT_F64;
  case FRIT_ARGUMENT_COMPLEX: return FRIT_C128;
  case FRIT_ARGUMENT_ARRAY:
    if (a.as.array && frit_dtype_name(a.as.array->dtype)) return a.as.array->dtype;
    break;
  default: break;
  }
  if (!is_list(a)) refuse(r, "%s must be a value, a number or an array", a.keyword);
  frit_arguments items = items_of(r, a);
  frit_dtype dtype = items.count ? FRIT_BOOL : FRIT_F64;
  for (int i = 0; i < items.count; i++)
    dtype = dtype_promote(dtype, own_dtype(r, items.at[i], depth + 1));
  return dtype;
}

// Bool, integer, float, complex.
static int category(frit_dtype dtype) {
  return (dtype != FRIT_BOOL) + dtype_is(dtype, KIND_INEXACT) + dtype_is(dtype, KIND_COMPLEX);
}

frit_dtype common_dtype(const request *r, frit_arguments operands) {
  frit_dtype strong = FRIT_BOOL, weak = FRIT_BOOL;
  for (int i = 0; i < operands.count; i++) {
    frit_dtype dtype = own_dtype(r, operands.at[i], 0);
    if (!is_weak(operands.at[i]))
      strong = dtype_promote(strong, dtype);
    else if (category(dtype) > category(weak))
      weak = dtype;
  }
  if (category(weak) <= category(strong)) return strong;
  return dtype_is(strong, KIND_FLOAT) ? dtype_complex(strong) : weak;
}

bool fits(frit_argument a, frit_dtype dtype) {
  bool is_unsigned = a.kind == FRIT_ARGUMENT_UNSIGNED;
  if ((a.kind != FRIT_ARGUMENT_INTEGER && !is_unsigned) || !dtype_is(dtype, KIND_INTEGER))
    return true;
  if (a.as.integer < 0 && (is_unsigned || dtype == FRIT_U64))
    return is_unsigned && dtype == FRIT_U64;
  return scalar_to_integer(dtype, scalar_from_integer(dtype, a.as.integer)) == a.as.integer;
}

static scalar literal_as(const request *r, frit_argument a, frit_dtype dtype) {
  bool is_huge = a.kind == FRIT_ARGUMENT_UNSIGNED && a.as.integer < 0;
  if (!fits(a, dtype))
    refuse(r, is_huge ? "%" PRIu64 " does not fit %s" : "%" PRId64 " does not fit %s", a.as.integer,
           dtypes[dtype].name);
  const double *parts = a.as.number;
  if (a.kind == FRIT_ARGUMENT_COMPLEX && dtype_is(dtype, KIND_COMPLEX))
    return scalar_from_complex(dtype, parts[0], parts[1]);
  if (a.kind == FRIT_ARGUMENT_COMPLEX && dtype == FRIT_BOOL)
    return (scalar){{parts[0] || parts[1]}};
  if (a.kind >= FRIT_ARGUMENT_REAL) return scalar_from_double(dtype, parts[0]);
  if (is_huge && dtype != FRIT_U64)
    return scalar_from_double(dtype, (double)(uint64_t)a.as.integer);
  return scalar_from_integer(dtype, a.as.integer);
}

static value list_as(const request *r, frit_arguments items, frit_dtype dtype) {
  const tensor_type *vector = type_get(r->g, dtype, INTS(items.count));
  size_t size = frit_dtype_size(dtype);
  blob *bytes = blob_create(r->g->job, (size_t)type_bytes(vector));
  for (int i = 0; i < items.count; i++) {
    if (!is_weak(items.at[i]) || items.at[i].kind == FRIT_ARGUMENT_WEAK)
      return op_stack(r->g, operands_as(r, items, dtype), 0);
    scalar element = literal_as(r, items.at[i], dtype);
    memcpy(bytes->bytes + (size_t)i * size, &element, size);
  }
  return op_data(r->g, vector, bytes);
}

// Like a literal, a weak integer must fit. If it is not known yet, that is for the host to check.
static value weak_as(const request *r, frit_value handle, frit_dtype dtype) {
  value x = trace_unwrap(r->trace, handle);
  frit_dtype own = dtype_of(r->g, x);
  if (own != dtype && dtype_is(own, KIND_INTEGER) && dtype_is(dtype, KIND_INTEGER)) {
    int64_t n;
    if (integer_of(r->g, x, &n))
      literal_as(r, own == FRIT_U64 ? frit_from_unsigned(n) : frit_from_integer(n), dtype);
    trace_assume_fits(r->trace, handle, dtype);
  }
  return op_convert(r->g, x, dtype);
}

value operand_as(const request *r, frit_argument a, frit_dtype dtype) {
  own_dtype(r, a, 0); // checks it
  if (a.kind == FRIT_ARGUMENT_WEAK) return weak_as(r, a.as.value, dtype);
  if (a.kind == FRIT_ARGUMENT_VALUE)
    return op_convert(r->g, trace_unwrap(r->trace, a.as.value), dtype);
  if (a.kind == FRIT_ARGUMENT_ARRAY)
    return op_convert(r->g, trace_constant(r->trace, a.as.array), dtype);
  if (is_list(a)) return list_as(r, items_of(r, a), dtype);
  return op_constant(r->g, dtype, literal_as(r, a, dtype));
}

value operand(const request *r, frit_argument a) { return operand_as(r, a, own_dtype(r, a, 0)); }

values operands_as(const request *r, frit_arguments operands, frit_dtype dtype) {
  values list = values_create(r->g, operands.count);
  for (int i = 0; i < list.count; i++) list.at[i] = operand_as(r, operands.at[i], dtype);
  return list;
}

values promoted(const request *r, frit_arguments operands) {
  return operands_as(r, operands, common_dtype(r, operands));
}

value get_operand(const request *r, const char *name) { return operand(r, get(r, name)); }

value get_inexact(const request *r, const char *name) {
  return operand_as(r, get(r, name), dtype_fractional(own_dtype(r, get(r, name), 0)));
}

value get_along_axis(const request *r, int *axis) {
  value x = operand(r, r->arguments[0]);
  if (!is_given(r, "axis")) x = op_flatten(r->g, x);
  *axis = get_axis(r, "axis", rank_of(r->g, x), 0);
  return x;
}

value require_kind(const request *r, value x, dtype_kind kinds) {
  if (!dtype_is(dtype_of(r->g, x), kinds)) refuse(r, "does not take %s", describe(r, x));
  return x;
}

ints common_shape(const request *r, values list) {
  int64_t *end = NEW(r->g->job, int64_t, FRIT_MAX_RANK) + FRIT_MAX_RANK;
  value source[FRIT_MAX_RANK + 1]; // of each extent, from the end
  int rank = 0;
  for (int i = 0; i < list.count; i++) {
    ints shape = shape_of(r->g, list.at[i]);
    for (int back = 1; back <= shape.count; back++) {
      int64_t extent = shape.at[shape.count - back];
      if (back > rank || end[-back] == 1) {
        end[-back] = extent;
        source[back] = list.at[i];
      } else if (extent != 1 && extent != end[-back]) {
        refuse(r, "cannot broadcast %s with %s", describe(r, source[back]),
               describe(r, list.at[i]));
      }
    }
    rank = MAX(rank, shape.count);
  }
  return (ints){rank, end - rank};
}

values broadcast_all(const request *r, values list) {
  ints shape = common_shape(r, list);
  values out = values_create(r->g, list.count);
  for (int i = 0; i < list.count; i++) out.at[i] = op_broadcast_to(r->g, list.at[i], shape);
  return out;
}

value stretch(const request *r, value x, ints shape) {
  ints own = shape_of(r->g, x);
  bool can = own.count <= shape.count;
  for (int i = 0; can && i < own.count; i++)
    can = own.at[i] == 1 || own.at[i] == shape.at[shape.count - own.count + i];
  if (!can) refuse(r, "cannot broadcast %s to %s", describe(r, x), ints_text(r->g, shape));
  return op_broadcast_to(r->g, x, shape);
}
