// The reductions and cumulative ops of <frit/reductions.h>.
#include <math.h>

#include "api/ops/reductions.h"
#include "ops/axes.h"
#include "ops/combine.h"
#include "ops/promote.h"
#include "ops/special.h"

ints get_reduced_axes(const request *r, int rank) {
  return ints_within(r->g, ints_range(r->g, 0, rank), get_axes(r, "axis", rank));
}

value with_kept_axes(const request *r, value reduced, ints axes) {
  return get_flag(r, "keepdims") ? op_expand(r->g, reduced, axes) : reduced;
}

value reduction(const request *r) {
  value x = operand(r, r->arguments[0]);
  ints axes = get_reduced_axes(r, rank_of(r->g, x));
  return with_kept_axes(r, r->row->reduce(r, x, axes), axes);
}

int64_t count_along(graph *g, value x, ints axes) {
  return ints_product(ints_picked(g, shape_of(g, x), axes));
}

void require_elements(const request *r, value x, ints axes) {
  if (!count_along(r->g, x, axes))
    refuse(r, "axes %s of %s have no elements", ints_text(r->g, axes), describe(r, x));
}

static value sum_of(graph *g, value x, ints axes) { return op_reduce(g, OP_REDUCE_SUM, x, axes); }

// x, with what the binary op ignores in place of the elements that do not count.
static value masked(graph *g, value x, value mask, opcode combiner) {
  frit_dtype dtype = dtype_of(g, x);
  return mask.ptr ? op_select(g, mask, x, op_constant(g, dtype, identity_of(combiner, dtype))) : x;
}

// The sum of the elements that count, over their number less `lost`.
static value masked_mean(graph *g, value x, value mask, ints axes, double lost) {
  value sum = sum_of(g, masked(g, x, mask, OP_ADD), axes);
  if (!mask.ptr)
    return op_div(g, sum, op_like(g, sum, fmax((double)count_along(g, x, axes) - lost, 0)));
  value count = op_convert(g, sum_of(g, op_convert(g, mask, FRIT_I64), axes), FRIT_F64);
  count = op_max(g, op_sub(g, count, op_like(g, count, lost)), op_like(g, count, 0));
  return op_div(g, sum, op_convert(g, count, dtype_of(g, sum)));
}

value mean_of(graph *g, value x, ints axes) { return masked_mean(g, x, NO_VALUE, axes, 0); }

value centered(graph *g, value x, ints axes) {
  return op_sub(g, x, op_spread(g, mean_of(g, x, axes), shape_of(g, x), axes));
}

value squared_magnitude(graph *g, value x) {
  value real = op_real(g, x), square = op_mul(g, real, real);
  return same_value(real, x) ? square : op_add(g, square, op_mul(g, op_imag(g, x), op_imag(g, x)));
}

// Which elements count, by "where" and by the row's view of NaN. NO_VALUE if all do.
static value counted(const request *r, value x) {
  graph *g = r->g;
  value mask = NO_VALUE;
  if (is_given(r, "where"))
    mask = stretch(r, require_kind(r, get_operand(r, "where"), KIND_BOOL), shape_of(g, x));
  if (!r->row->skips_nan || !dtype_is(dtype_of(g, x), KIND_INEXACT)) return mask;
  return mask.ptr ? op_and(g, mask, op_eq(g, x, x)) : op_eq(g, x, x);
}

// y, but `otherwise` for each part in which no element counts.
static value unless_empty(graph *g, value y, value mask, ints axes, double otherwise) {
  if (!mask.ptr) return y;
  return op_select(g, op_reduce(g, OP_REDUCE_MAX, mask, axes), y, op_like(g, y, otherwise));
}

// In these, the variant is the primitive.

static value reduce_as(const request *r, value x, ints axes, frit_dtype dtype) {
  graph *g = r->g;
  opcode combiner = primitive_combiner(r->row->variant);
  value y = op_reduce(g, r->row->variant,
                      masked(g, op_convert(g, x, dtype), counted(r, x), combiner), axes);
  if (!is_given(r, "initial")) return y;
  value initial = stretch(r, operand_as(r, get(r, "initial"), dtype), NO_INTS);
  return op_elementwise(g, combiner, VALUES(initial, y));
}

static value accumulate(const request *r, value x, ints axes) {
  return reduce_as(r, x, axes, get_dtype(r, dtype_summing(dtype_of(r->g, x))));
}

static value extreme(const request *r, value x, ints axes) {
  value y = reduce_as(r, require_kind(r, x, KIND_ORDERED), axes, dtype_of(r->g, x));
  if (is_given(r, "initial")) return y;
  if (is_given(r, "where")) refuse(r, "`where` needs `initial`");
  require_elements(r, x, axes);
  return unless_empty(r->g, y, counted(r, x), axes, NAN);
}

static value logical(const request *r, value x, ints axes) {
  return reduce_as(r, x, axes, FRIT_BOOL);
}

static value ptp(const request *r, value x, ints axes) {
  return op_sub(r->g, extreme(r, x, axes), op_reduce(r->g, OP_REDUCE_MIN, x, axes));
}

static value count_nonzero(const request *r, value x, ints axes) {
  return sum_of(r->g, op_convert(r->g, op_convert(r->g, x, FRIT_BOOL), FRIT_I64), axes);
}

static frit_dtype statistic_dtype(const request *r, value x) {
  return get_dtype(r, dtype_fractional(dtype_of(r->g, x)));
}

// x, in the dtype that a statistic is worked out in.
static value sample(const request *r, value x) {
  return op_convert(r->g, x, dtype_unhalved(dtype_fractional(statistic_dtype(r, x))));
}

static value mean(const request *r, value x, ints axes) {
  value y = masked_mean(r->g, sample(r, x), counted(r, x), axes, 0);
  return op_convert(r->g, y, statistic_dtype(r, x));
}

// The variant is whether to take the root.
static value variance(const request *r, value x, ints axes) {
  graph *g = r->g;
  value mask = counted(r, x), y = masked(g, sample(r, x), mask, OP_ADD);
  double lost = get_number(r, "ddof", 0);
  y = op_sub(g, y, op_spread(g, masked_mean(g, y, mask, axes, 0), shape_of(g, y), axes));
  y = masked_mean(g, squared_magnitude(g, y), mask, axes, lost);
  if (r->row->skips_nan && mask.ptr) {
    value count = op_convert(g, count_nonzero(r, mask, axes), FRIT_F64);
    y = op_select(g, op_lt(g, op_like(g, count, lost), count), y, op_like(g, y, NAN));
  }
  return op_convert(g, r->row->variant ? op_sqrt(g, y) : y, dtype_real(statistic_dtype(r, x)));
}

static value average(const request *r, value x, ints axes) {
  graph *g = r->g;
  if (!is_given(r, "weights")) return mean(r, x, axes);
  value weights = get_operand(r, "weights");
  ints shape = shape_of(g, x), along = get_axes(r, "axis", shape.count);
  if (!ints_equal(shape_of(g, weights), shape)) {
    if (!ints_equal(shape_of(g, weights), ints_picked(g, shape, along)))
      refuse(r, "the weights %s do not fit %s", describe(r, weights), describe(r, x));
    weights = op_broadcast(g, weights, shape, along);
  }
  frit_dtype dtype = dtype_promote(dtype_fractional(dtype_of(g, x)), dtype_of(g, weights));
  weights = op_convert(g, weights, dtype);
  return op_div(g, sum_of(g, op_mul(g, op_convert(g, x, dtype), weights), axes),
                sum_of(g, weights, axes));
}

static value logsumexp(const request *r, value x, ints axes) {
  graph *g = r->g;
  value y = sample(r, x), top = op_reduce(g, OP_REDUCE_MAX, op_stop_gradient(g, y), axes);
  top = op_select(g, op_is_finite(g, top), top, op_like(g, top, 0));
  value sum = sum_of(g, op_exp(g, op_sub(g, y, op_spread(g, top, shape_of(g, y), axes))), axes);
  return op_convert(g, op_add(g, op_log(g, sum), top), statistic_dtype(r, x));
}

// The variant is the binary op.
static value position_of_extreme(const request *r, value x, ints axes) {
  require_elements(r, x, axes);
  if (is_list(get(r, "axis")) && axes.count != 1) refuse(r, "takes one axis, or none");
  if (axes.count != 1) x = op_flatten(r->g, x);
  int axis = axes.count == 1 ? (int)axes.at[0] : 0;
  value mask = counted(r, x);
  value y = (r->row->variant == OP_MAX ? op_argmax : op_argmin)(
      r->g, masked(r->g, x, mask, r->row->variant), axis, FRIT_I64);
  return unless_empty(r->g, y, mask, INTS(axis), -1);
}

// Likewise.
static value cumulative(const request *r) {
  graph *g = r->g;
  int axis;
  value x = get_along_axis(r, &axis);
  opcode combiner = r->row->variant;
  frit_dtype dtype = dtype_of(g, x);
  if (combiner == OP_ADD || combiner == OP_MUL) dtype = get_dtype(r, dtype_summing(dtype));
  x = masked(g, x, counted(r, x), combiner);
  return op_cumulative_with(g, VALUES(x), axis, binary_body(g, combiner, dtype)).at[0];
}

// x, joined to the operand of that name, if it is given. A scalar stands for one layer.
static value extended(const request *r, value x, int axis, const char *name, bool is_before) {
  graph *g = r->g;
  if (!is_given(r, name)) return x;
  value end = get_operand(r, name);
  if (!rank_of(g, end))
    end = op_broadcast_to(g, end, ints_splice(g, shape_of(g, x), axis, 1, INTS(1)));
  frit_dtype dtype = dtype_promote(dtype_of(g, x), dtype_of(g, end));
  x = op_convert(g, x, dtype);
  end = op_convert(g, end, dtype);
  return op_concatenate(g, is_before ? VALUES(end, x) : VALUES(x, end), axis);
}

static value diff(const request *r) {
  graph *g = r->g;
  value x = get_operand(r, "a");
  int axis = get_axis(r, "axis", rank_of(g, x), -1);
  int64_t order = get_integer(r, "n", 1);
  if (order < 0) refuse(r, "the order is negative");
  if (order) x = extended(r, extended(r, x, axis, "prepend", true), axis, "append", false);
  int64_t extent = shape_of(g, x).at[axis];
  while (order-- && extent--)
    x = op_elementwise(
        g, dtype_of(g, x) == FRIT_BOOL ? OP_NE : OP_SUB,
        VALUES(op_slice_axis(g, x, axis, 1, extent), op_slice_axis(g, x, axis, 0, extent)));
  return x;
}

#define REDUCTION(name, more, variant, function, ...)                                              \
  {name, "a | axis " more, reduction, variant, .reduce = function, __VA_ARGS__}

// With its twin that leaves NaN out.
#define TWINS(name, more, variant, function)                                                       \
  REDUCTION(name, more, variant, function),                                                        \
      REDUCTION("nan" name, more, variant, function, .skips_nan = true)

const operation reduction_operations[] = {
    TWINS("sum", "dtype keepdims where initial", OP_REDUCE_SUM, accumulate),
    TWINS("prod", "dtype keepdims where initial", OP_REDUCE_PROD, accumulate),
    TWINS("mean", "dtype keepdims where", 0, mean),
    TWINS("var", "dtype ddof keepdims where", false, variance),
    TWINS("std", "dtype ddof keepdims where", true, variance),
    TWINS("max", "keepdims where initial", OP_REDUCE_MAX, extreme),
    TWINS("min", "keepdims where initial", OP_REDUCE_MIN, extreme),
    TWINS("argmax", "keepdims", OP_MAX, position_of_extreme),
    TWINS("argmin", "keepdims", OP_MIN, position_of_extreme),
    REDUCTION("ptp", "keepdims", OP_REDUCE_MAX, ptp),
    REDUCTION("all", "keepdims where", OP_REDUCE_MIN, logical),
    REDUCTION("any", "keepdims where", OP_REDUCE_MAX, logical),
    REDUCTION("count_nonzero", "keepdims", 0, count_nonzero),
    REDUCTION("logsumexp", "keepdims", 0, logsumexp),
    REDUCTION("average", "weights keepdims", 0, average),
    {"cumsum", "a | axis dtype", cumulative, OP_ADD},
    {"cumprod", "a | axis dtype", cumulative, OP_MUL},
    {"nancumsum", "a | axis dtype", cumulative, OP_ADD, .skips_nan = true},
    {"nancumprod", "a | axis dtype", cumulative, OP_MUL, .skips_nan = true},
    {"cummax", "a | axis", cumulative, OP_MAX},
    {"cummin", "a | axis", cumulative, OP_MIN},
    {"diff", "a | n axis prepend append", diff},
    {0},
};
