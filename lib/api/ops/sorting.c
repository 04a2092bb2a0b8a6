// The ops of <frit/reductions.h> that sort or search.
#include <math.h>

#include "api/ops/reductions.h"
#include "ops/axes.h"
#include "ops/combine.h"
#include "ops/promote.h"
#include "ops/sort.h"
#include "ops/special.h"

// The variant is whether to give the elements, or their positions.
static value sort(const request *r) {
  graph *g = r->g;
  value x = get_operand(r, "a");
  int axis = get_axis(r, "axis", rank_of(g, x), -1);
  value order = op_argsort(g, op_sort_keys(g, x, get_flag(r, "descending")), axis);
  return r->row->variant ? op_take_along(g, x, order, axis) : op_convert(g, order, FRIT_I64);
}

static values top_k(const request *r) {
  return op_top_k(r->g, get_operand(r, "x"), integer_in(r, get(r, "k")));
}

static value lexsort(const request *r) {
  graph *g = r->g;
  frit_arguments given = items_of(r, get(r, "keys"));
  if (!given.count) refuse(r, "needs a key");
  value first = operand(r, given.at[0]);
  values keys = {0};
  for (int i = 0; i < given.count; i++) {
    value x = operand(r, given.at[i]);
    if (!ints_equal(shape_of(g, x), shape_of(g, first)))
      refuse(r, "the keys %s and %s differ in shape", describe(r, first), describe(r, x));
    keys = values_join(g, op_sort_keys(g, x, false), keys);
  }
  return op_convert(g, op_argsort(g, keys, get_axis(r, "axis", rank_of(g, first), -1)), FRIT_I64);
}

// A vector of f64. The variant is what stands for all of the elements: 1, or 100.
static value get_fractions(const request *r) {
  graph *g = r->g;
  frit_argument q = get(r, "q");
  if (!q.kind) return op_full(g, type_get(g, FRIT_F64, INTS(1)), 0.5);
  value x = operand_as(r, q, FRIT_F64);
  if (rank_of(g, x) > 1) refuse(r, "q must be a number or a vector, not %s", describe(r, x));
  frit_arguments items = numbers_in(r, q);
  for (int i = 0; i < items.count; i++) {
    double known = is_number(items.at[i]) ? number_in(r, items.at[i]) : 0;
    if (!(known >= 0 && known <= r->row->variant))
      refuse(r, "q must be from 0 to %d", r->row->variant);
  }
  return op_flatten(g, op_div(g, x, op_like(g, x, r->row->variant)));
}

typedef enum { LINEAR, LOWER, HIGHER, NEAREST, MIDPOINT } quantile_method;

static quantile_method get_method(const request *r) {
  return get_choice(r, "method", "linear lower higher nearest midpoint");
}

// Where each quantile lies among the sorted elements, which may be between two.
static value quantile_places(const request *r, value fractions, value last) {
  graph *g = r->g;
  value place = op_mul(g, fractions, last), low = op_floor(g, place), high = op_ceil(g, place);
  value choices[] = {place, low, high, op_round(g, place),
                     op_mul(g, op_add(g, low, high), op_like(g, low, 0.5))};
  return choices[get_method(r)];
}

static value at_rank(graph *g, value x, value order, value rank) {
  int axis = rank_of(g, x) - 1;
  value position = op_take_along(g, order, op_convert(g, rank, FRIT_I32), axis);
  return op_take_along(g, x, position, axis);
}

// Along the last axis, which the quantiles take the place of. NaN sorts last.
static value quantiles_of_rows(const request *r, value x) {
  graph *g = r->g;
  int axis = rank_of(g, x) - 1;
  value q = get_fractions(r), order = op_argsort(g, op_sort_keys(g, x, false), axis);
  ints shape = ints_splice(g, shape_of(g, x), axis, 1, shape_of(g, q));
  q = op_broadcast_to(g, q, shape);
  value last = op_like(g, q, (double)shape_of(g, x).at[axis] - 1);
  if (r->row->skips_nan) {
    value holes = op_reduce(g, OP_REDUCE_SUM, op_convert(g, op_is_nan(g, x), FRIT_F64), INTS(axis));
    last = op_max(g, op_sub(g, last, op_spread(g, holes, shape, INTS(axis))), op_like(g, q, 0));
  }
  value place = quantile_places(r, q, last), floored = op_floor(g, place);
  value low = at_rank(g, x, order, floored), high = at_rank(g, x, order, op_ceil(g, place));
  if (!dtype_is(dtype_of(g, x), KIND_FLOAT)) return low;
  value weight = op_convert(g, op_sub(g, place, floored), dtype_of(g, x));
  value between =
      op_add(g, op_mul(g, low, op_sub(g, op_like(g, low, 1), weight)), op_mul(g, high, weight));
  value y = op_select(g, op_eq(g, place, floored), low, between);
  value is_inside = op_and(g, op_le(g, op_like(g, q, 0), q), op_le(g, q, op_like(g, q, 1)));
  value is_defined = op_and(g, is_inside, op_not(g, op_is_nan(g, at_rank(g, x, order, last))));
  return op_select(g, is_defined, y, op_like(g, y, NAN));
}

// A method that picks an element keeps its dtype.
static frit_dtype quantile_dtype(const request *r, frit_dtype own) {
  if (get_method(r) != LINEAR && get_method(r) != MIDPOINT) return own;
  frit_argument q = get(r, "q");
  own = dtype_fractional(own);
  return !q.kind || is_weak(q)
             ? own
             : dtype_promote(own, dtype_fractional(dtype_of(r->g, operand(r, q))));
}

static value quantiles(const request *r) {
  graph *g = r->g;
  value x = require_kind(r, get_operand(r, "a"), KIND_ORDERED);
  ints axes = get_reduced_axes(r, rank_of(g, x)), whole = shape_of(g, x);
  require_elements(r, x, axes);
  frit_dtype dtype = quantile_dtype(r, dtype_of(g, x));
  ints kept = ints_picked(g, whole, ints_others(g, axes, whole.count));
  value rows =
      op_reshape(g, op_axes_last(g, x, axes), ints_join(g, kept, INTS(count_along(g, x, axes))));
  value y = quantiles_of_rows(r, op_convert(g, rows, dtype_unhalved(dtype)));
  ints each = is_given(r, "q") ? shape_of(g, get_operand(r, "q")) : NO_INTS;
  y = op_reshape(g, op_move_axis(g, y, kept.count, 0), ints_join(g, each, kept));
  return with_kept_axes(r, op_convert(g, y, dtype), ints_shifted(g, axes, each.count));
}

static value real_vector(const request *r, value x) {
  if (rank_of(r->g, x) != 1) refuse(r, "needs a vector, but got %s", describe(r, x));
  return require_kind(r, x, KIND_ORDERED);
}

static value searchsorted(const request *r) {
  const value *in = promoted(r, leading(r, 2)).at;
  value place =
      op_search_sorted(r->g, real_vector(r, in[0]), in[1], get_choice(r, "side", "left right"));
  return op_convert(r->g, place, FRIT_I64);
}

static value digitize(const request *r) {
  graph *g = r->g;
  const value *in = promoted(r, leading(r, 2)).at;
  value x = in[0], edges = real_vector(r, in[1]), reversed = op_reverse(g, edges, INTS(0));
  int64_t count = count_of(g, edges);
  if (!count) return op_full(g, type_get(g, FRIT_I64, shape_of(g, x)), 0);
  value start = op_integer(g, FRIT_I32, 0);
  value descends = op_lt(g, op_look_up(g, reversed, start), op_look_up(g, edges, start));
  value place =
      op_search_sorted(g, op_select(g, descends, reversed, edges), x, !get_flag(r, "right"));
  place = op_select(g, descends, op_sub(g, op_integer_like(g, place, count), place), place);
  return op_convert(g, place, FRIT_I64);
}

static value isin(const request *r) {
  graph *g = r->g;
  const value *in = promoted(r, leading(r, 2)).at;
  value x = in[0], set = real_vector(r, op_flatten(g, in[1]));
  value is_in = op_full(g, type_get(g, FRIT_BOOL, shape_of(g, x)), 0);
  if (count_of(g, set)) {
    set = op_look_up(g, set, op_argsort(g, op_sort_keys(g, set, false), 0));
    is_in = op_eq(g, x, op_look_up(g, set, op_search_sorted(g, set, x, false)));
  }
  return get_flag(r, "invert") ? op_not(g, is_in) : is_in;
}

// y, but the number of that name, if it is given, where x is outside the points.
static value beyond(const request *r, const char *name, value is_outside, value y) {
  if (!is_given(r, name)) return y;
  return op_select(r->g, is_outside, stretch(r, operand_as(r, get(r, name), FRIT_F64), NO_INTS), y);
}

static value interp(const request *r) {
  graph *g = r->g;
  require_kind(r, get_operand(r, "fp"), KIND_ORDERED);
  const value *in = operands_as(r, leading(r, 3), FRIT_F64).at;
  value x = in[0], knots = real_vector(r, in[1]), heights = in[2];
  if (type_of(g, knots) != type_of(g, heights) || !count_of(g, knots))
    refuse(r, "needs points of one length, but got %s and %s", describe(r, knots),
           describe(r, heights));
  // Past either end, both places are clamped to the same point.
  value right = op_search_sorted(g, knots, x, true), left = op_sub(g, right, op_like(g, right, 1));
  value x0 = op_look_up(g, knots, left), width = op_sub(g, op_look_up(g, knots, right), x0);
  value y0 = op_look_up(g, heights, left), rise = op_sub(g, op_look_up(g, heights, right), y0);
  value is_flat = op_eq(g, width, op_like(g, x, 0));
  value slope = op_div(g, rise, op_select(g, is_flat, op_like(g, x, 1), width));
  value y = op_select(g, is_flat, y0, op_add(g, op_mul(g, slope, op_sub(g, x, x0)), y0));
  y = beyond(r, "left", op_lt(g, x, x0), y);
  y = beyond(r, "right", op_and(g, is_flat, op_lt(g, x0, x)), y);
  return op_select(g, op_is_nan(g, x), x, y);
}

const operation sorting_operations[] = {
    {"sort", "a | axis descending", sort, true},
    {"argsort", "a | axis descending", sort, false},
    {"top_k", "x k", .build_many = top_k},
    {"lexsort", "keys | axis", lexsort},
    {"median", "a | axis keepdims", quantiles},
    {"quantile", "a q | axis keepdims method", quantiles, 1},
    {"percentile", "a q | axis keepdims method", quantiles, 100},
    {"nanmedian", "a | axis keepdims", quantiles, .skips_nan = true},
    {"nanquantile", "a q | axis keepdims method", quantiles, 1, .skips_nan = true},
    {"nanpercentile", "a q | axis keepdims method", quantiles, 100, .skips_nan = true},
    {"digitize", "x bins | right", digitize},
    {"isin", "element test_elements | invert", isin},
    {"searchsorted", "a v | side", searchsorted},
    {"interp", "x xp fp | left right", interp},
    {0},
};
