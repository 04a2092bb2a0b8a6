// With 64-bit types on, JAX counts in i64, which takes twice the registers of the numbers that it
// selects, and which few CPUs multiply or convert as vectors. Arrays of small integers use i32.
#include "ops/stage.h"
#include "ops/view.h"
#include "transforms/simplify.h"

enum { MOST_VISITS = 32 }; // of a search for bounds

typedef struct {
  int64_t low, high;
} bounds;

static bounds bounds_of_type(frit_dtype dtype) {
  if (dtype == FRIT_BOOL) return (bounds){0, 1};
  if (!dtype_is(dtype, KIND_INTEGER) || dtypes[dtype].size == 8)
    return (bounds){INT64_MIN, INT64_MAX};
  int64_t count = (int64_t)1 << 8 * dtypes[dtype].size,
          low = dtype_is(dtype, KIND_SIGNED) ? -count / 2 : 0;
  return (bounds){low, low + count - 1};
}

static bool is_within(bounds b, frit_dtype dtype) {
  bounds all = bounds_of_type(dtype);
  return b.low >= all.low && b.high <= all.high;
}

static bounds hull(int64_t a, int64_t b) { return (bounds){MIN(a, b), MAX(a, b)}; }

static bounds joined(bounds a, bounds b) {
  return (bounds){MIN(a.low, b.low), MAX(a.high, b.high)};
}

static bounds bounds_of(graph *g, value v, int *visits);

// Without wrapping. Any i64, if the op is of another kind or its operands do not fit an i32.
static bounds bounds_of_result(graph *g, const op *o, int *visits) {
  bounds any = bounds_of_type(FRIT_I64);
  if (class_of(o) != CLASS_ELEMENTWISE) return any;
  bounds a = bounds_of(g, o->in.at[o->code == OP_SELECT], visits);
  bounds b = o->in.count > 1 ? bounds_of(g, o->in.at[o->in.count - 1], visits) : a;
  if (!is_within(joined(a, b), FRIT_I32)) return any;
  switch (o->code) {
  case OP_CONVERT: return a;
  case OP_SELECT: return joined(a, b);
  case OP_NEG: return hull(-a.low, -a.high);
  case OP_ABS: return (bounds){0, MAX(-a.low, a.high)};
  case OP_ADD: return (bounds){a.low + b.low, a.high + b.high};
  case OP_SUB: return (bounds){a.low - b.high, a.high - b.low};
  case OP_MUL:
    return joined(hull(a.low * b.low, a.low * b.high), hull(a.high * b.low, a.high * b.high));
  case OP_DIV: return b.low > 0 ? hull(MIN(a.low, 0), MAX(a.high, 0)) : any;
  case OP_REM: return b.low > 0 ? (bounds){a.low < 0 ? 1 - b.high : 0, b.high - 1} : any;
  case OP_MAX: return (bounds){MAX(a.low, b.low), MAX(a.high, b.high)};
  case OP_MIN: return (bounds){MIN(a.low, b.low), MIN(a.high, b.high)};
  default: return any;
  }
}

static bounds bounds_of(graph *g, value v, int *visits) {
  frit_dtype dtype = dtype_of(g, v);
  const op *o = producer_of(g, v);
  bounds b = bounds_of_type(dtype);
  int64_t number;
  if ((dtype != FRIT_I32 && dtype != FRIT_I64) || o->code == OP_ARGUMENT || ++*visits > MOST_VISITS)
    return b;
  if (integer_of(g, v, &number)) return hull(number, number);
  if (class_of(o) == CLASS_VIEW) return bounds_of(g, o->in.at[0], visits);
  bounds known = o->code == OP_IOTA ? hull(0, o->results.at[0]->shape[op_number(o, 0)] - 1)
                                    : bounds_of_result(g, o, visits);
  return is_within(known, dtype) ? known : b;
}

static bounds known_bounds(graph *g, value v) { return bounds_of(g, v, &(int){0}); }

// The same numbers as i32, which they fit, if that takes no i64 array; otherwise NO_VALUE.
static value narrowed(graph *g, value v) {
  const op *o = producer_of(g, v);
  const tensor_type *type = type_get(g, FRIT_I32, shape_of(g, v));
  int64_t number;
  if (integer_of(g, v, &number)) return op_full(g, type, (double)number);
  if (!type->rank) return op_convert(g, v, FRIT_I32);
  if (o->code == OP_CONVERT) return op_convert(g, o->in.at[0], FRIT_I32);
  if (o->code != OP_IOTA && class_of(o) != CLASS_VIEW) return NO_VALUE;
  op same = *o;
  same.results = TYPES(type);
  if (o->in.count) same.in = values_of(g, narrowed(g, o->in.at[0]));
  return !o->in.count || same.in.at[0].ptr ? build_one(g, &same) : NO_VALUE;
}

// A scalar that is past every element compares as one that is just past them does.
static value narrowed_to_compare(graph *g, value v, bounds others) {
  value element = splat_of(g, v);
  bounds past = {others.low - 1, others.high + 1};
  if (!element.ptr || !is_within(past, FRIT_I32)) return NO_VALUE;
  element = op_min(g, op_max(g, element, op_integer(g, FRIT_I64, past.low)),
                   op_integer(g, FRIT_I64, past.high));
  return op_broadcast_to(g, op_convert(g, element, FRIT_I32), shape_of(g, v));
}

static value on_narrow_operands(graph *g, const op *o) {
  bool compares = o->code >= OP_EQ && o->code <= OP_LE;
  if (!compares && o->code != OP_CONVERT && !is_within(bounds_of_result(g, o, &(int){0}), FRIT_I32))
    return NO_VALUE;
  values in = values_join(g, o->in, (values){0});
  for (int i = o->code == OP_SELECT; i < in.count; i++) {
    bounds other = compares ? known_bounds(g, o->in.at[!i]) : bounds_of_type(FRIT_I64);
    in.at[i] = is_within(known_bounds(g, in.at[i]), FRIT_I32) ? narrowed(g, in.at[i])
               : is_within(other, FRIT_I32) ? narrowed_to_compare(g, in.at[i], other)
                                            : NO_VALUE;
    if (!in.at[i].ptr) return NO_VALUE;
  }
  value result = o->code == OP_CONVERT ? in.at[0] : op_elementwise(g, o->code, in);
  return op_convert(g, result, o->results.at[0]->dtype);
}

value simplify_integers(graph *g, const op *o) {
  value last = o->in.at[o->in.count - 1];
  int64_t number;
  if (o->results.at[0]->count <= TINY_ELEMENTS) return NO_VALUE;
  // JAX tests every index, to count a negative one from the end.
  if (o->code == OP_LT && integer_of(g, last, &number) && !number &&
      known_bounds(g, o->in.at[0]).low >= 0)
    return op_full(g, o->results.at[0], 0);
  return dtype_of(g, last) == FRIT_I64 ? on_narrow_operands(g, o) : NO_VALUE;
}
