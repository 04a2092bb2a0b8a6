// The ops of <frit/statistics.h>.
#include <math.h>

#include "api/ops/reductions.h"
#include "ops/axes.h"
#include "ops/formulas.h"
#include "ops/linalg.h"
#include "ops/promote.h"
#include "ops/sort.h"
#include "ops/special.h"

// A matrix with a row for each variable.
static value variables_in(const request *r, frit_argument a, frit_dtype dtype) {
  graph *g = r->g;
  value x = operand_as(r, a, dtype);
  if (rank_of(g, x) > 2) refuse(r, "needs a vector or a matrix, but got %s", describe(r, x));
  if (rank_of(g, x) < 2) return op_reshape(g, x, INTS(1, count_of(g, x)));
  return get_integer(r, "rowvar", 1) ? x : op_matrix_transpose(g, x);
}

static value covariances(const request *r) {
  graph *g = r->g;
  bool has_more = is_given(r, "y");
  frit_dtype dtype = dtype_promote(common_dtype(r, leading(r, 1 + has_more)), FRIT_F64);
  value x = variables_in(r, r->arguments[0], dtype);
  if (has_more) x = op_concatenate(g, VALUES(x, variables_in(r, get(r, "y"), dtype)), 0);
  double freedom = (double)count_along(g, x, INTS(1)) - get_number(r, "ddof", !get_flag(r, "bias"));
  x = centered(g, x, INTS(1));
  value sums = op_matrix_product(g, x, op_matrix_adjoint(g, x));
  return op_div(g, sums, op_like(g, sums, fmax(freedom, 0)));
}

static value squeezed(graph *g, value x) {
  return count_of(g, x) == 1 ? op_reshape(g, x, NO_INTS) : x;
}

static value cov(const request *r) { return squeezed(r->g, covariances(r)); }

static value within_one(graph *g, value x) {
  if (dtype_is(dtype_of(g, x), KIND_COMPLEX))
    return op_complex(g, within_one(g, op_real(g, x)), within_one(g, op_imag(g, x)));
  return op_clamp(g, x, op_like(g, x, -1), op_like(g, x, 1));
}

static value corrcoef(const request *r) {
  graph *g = r->g;
  value c = covariances(r);
  value spread = op_sqrt(g, op_real(g, op_diagonal(g, c, INTS(0, 1), 0)));
  spread = op_convert(g, spread, dtype_of(g, c));
  for (int axis = 0; axis < 2; axis++)
    c = op_div(g, c, op_broadcast(g, spread, shape_of(g, c), INTS(axis)));
  return squeezed(g, within_one(g, c));
}

// Positions that are out of range are left out.
static value tally(const request *r, value positions, int64_t length) {
  graph *g = r->g;
  value weights = is_given(r, "weights")
                      ? get_operand(r, "weights")
                      : op_full(g, type_get(g, FRIT_I64, shape_of(g, positions)), 1);
  if (!ints_equal(shape_of(g, weights), shape_of(g, positions)))
    refuse(r, "the weights %s do not fit the shape %s", describe(r, weights),
           ints_text(g, shape_of(g, positions)));
  value zeros = op_full(g, type_get(g, dtype_of(g, weights), INTS(length)), 0);
  return op_scatter(g, zeros, op_reshape(g, weights, INTS(count_of(g, weights), 1)),
                    VALUES(op_flatten(g, positions)), INTS(0), OP_ADD);
}

static value bincount(const request *r) {
  value x = op_convert(r->g, require_kind(r, get_operand(r, "x"), KIND_BITS), FRIT_I64);
  int64_t length = get_integer(r, "length", 0);
  if (length < 1) refuse(r, "the length must be 1 or more");
  return tally(r, x, length);
}

static value histogram(const request *r) {
  graph *g = r->g;
  const value *in = promoted(r, leading(r, 2)).at;
  value x = require_kind(r, in[0], KIND_ORDERED), edges = in[1];
  int64_t bins = count_of(g, edges) - 1;
  if (rank_of(g, edges) != 1 || bins < 1)
    refuse(r, "needs a vector of two edges or more, but got %s", describe(r, edges));
  value place = op_search_sorted(g, edges, x, true);
  value last = op_reshape(g, op_slice_axis(g, edges, 0, bins, 1), NO_INTS);
  place = op_select(g, op_eq(g, x, last), op_integer_like(g, place, bins), place);
  return tally(r, op_sub(g, place, op_like(g, place, 1)), bins);
}

// `count` elements along the last axis.
static value run_of(graph *g, value x, int64_t start, int64_t count) {
  return op_slice_axis(g, x, rank_of(g, x) - 1, start, count);
}

static value steps_of(graph *g, value x, int64_t count) {
  return op_sub(g, run_of(g, x, 1, count), run_of(g, x, 0, count));
}

// Samples with their axis last, and the `count` widths between them.
typedef struct {
  value heights, widths;
  int axis;
  int64_t count;
} curve;

// `spacing` is the width, or the coordinates: a vector, or an array like the samples.
static curve curve_of(const request *r, frit_argument spacing, frit_dtype dtype) {
  graph *g = r->g;
  value y = operand_as(r, r->arguments[0], dtype);
  int rank = rank_of(g, y), axis = get_axis(r, "axis", rank, -1);
  int64_t count = MAX(shape_of(g, y).at[axis] - 1, 0);
  value x = spacing.kind ? get_operand(r, spacing.keyword) : op_integer(g, dtype, 1);
  if (rank_of(g, x)) {
    if (rank_of(g, x) == rank) x = op_axes_last(g, x, INTS(axis));
    if (shape_of(g, x).at[rank_of(g, x) - 1] != shape_of(g, y).at[axis])
      refuse(r, "the coordinates %s do not fit %s", describe(r, x), describe(r, y));
    x = op_convert(g, x, dtype_fractional(dtype_of(g, x)));
    x = count ? steps_of(g, x, count) : run_of(g, x, 0, 0);
  }
  y = op_axes_last(g, y, INTS(axis));
  ints shape = ints_splice(g, shape_of(g, y), rank - 1, 1, INTS(count));
  return (curve){y, stretch(r, op_convert(g, x, dtype), shape), axis, count};
}

static value trapezoid(const request *r) {
  graph *g = r->g;
  frit_argument given[] = {r->arguments[0], get(r, is_given(r, "x") ? "x" : "dx")};
  frit_dtype dtype = common_dtype(r, (frit_arguments){given[1].kind ? 2 : 1, given});
  curve c = curve_of(r, given[1], dtype_fractional(dtype));
  value sides =
      op_add(g, run_of(g, c.heights, MIN(c.count, 1), c.count), run_of(g, c.heights, 0, c.count));
  value areas = op_mul(g, op_mul(g, c.widths, sides), op_like(g, sides, 0.5));
  return op_reduce(g, OP_REDUCE_SUM, areas, INTS(rank_of(g, areas) - 1));
}

// The slope of the parabola through each three samples.
static value inner_slopes(graph *g, curve c, value slopes) {
  int64_t count = c.count - 1;
  value before = run_of(g, c.widths, 0, count), after = run_of(g, c.widths, 1, count);
  value sum = op_add(g, op_mul(g, run_of(g, slopes, 0, count), after),
                     op_mul(g, run_of(g, slopes, 1, count), before));
  return op_div(g, sum, op_add(g, before, after));
}

static value central_differences(graph *g, curve c) {
  int64_t count = c.count - 1;
  value width = run_of(g, c.widths, 0, count);
  value rise = op_sub(g, run_of(g, c.heights, 2, count), run_of(g, c.heights, 0, count));
  return op_div(g, rise, op_add(g, width, width));
}

static value gradient(const request *r) {
  graph *g = r->g;
  frit_argument spacing = get(r, "spacing");
  curve c = curve_of(r, spacing, dtype_fractional(common_dtype(r, leading(r, 1))));
  if (!c.count) refuse(r, "needs two samples or more along the axis");
  value slopes = op_div(g, steps_of(g, c.heights, c.count), c.widths);
  bool is_even = !spacing.kind || !rank_of(g, operand(r, spacing));
  value inner = is_even ? central_differences(g, c) : inner_slopes(g, c, slopes);
  int last = rank_of(g, slopes) - 1;
  values parts = VALUES(run_of(g, slopes, 0, 1), inner, run_of(g, slopes, c.count - 1, 1));
  return op_move_axis(g, op_concatenate(g, parts, last), last, c.axis);
}

const operation statistics_operations[] = {
    {"cov", "m | y ddof rowvar bias", cov},
    {"corrcoef", "x | y rowvar", corrcoef},
    {"bincount", "x length | weights", bincount},
    {"histogram", "a bins | weights", histogram},
    {"trapezoid", "y | x dx axis", trapezoid},
    {"gradient", "f | spacing axis", gradient},
    {0},
};
