#include "transforms/dot_forms.h"

#include <math.h>

#include "ops/axes.h"
#include "ops/stage.h"
#include "ops/view.h"
#include "transforms/expand.h"

enum { DOT_PARTS = 8, LEAST_EXACT_DEPTH = 128 };

typedef struct {
  value array;
  ints axes; // of the product, that its own become
} factor;

// A transpose that would be copied, and outweighs the result, is undone instead: the product takes
// its source's order, which this gives as the place of each of the product's axes.
static ints places_in_source_order(graph *g, factor *large, int rank, int64_t results) {
  const op *view = producer_of(g, large->array);
  int64_t *places = job_copy(g->job, ints_range(g, 0, rank).at, (size_t)rank, sizeof *places);
  if (transposed_axis(g, view) >= 0 && count_of(g, large->array) > 2 * results) {
    ints order = view->attributes[0], own = large->axes;
    for (int i = 0; i < order.count; i++) places[own.at[i]] = own.at[order.at[i]];
    large->array = view->in.at[0];
    large->axes = ints_picked(g, own, ints_positions(g, order, ints_range(g, 0, order.count)));
  }
  return (ints){rank, places};
}

value dot_as_sum(graph *g, value a, value b, int batch, int k) {
  ints a_shape = shape_of(g, a), b_shape = shape_of(g, b);
  int first_k = a_shape.count - k;
  ints shape = ints_join(g, a_shape, ints_part(b_shape, batch + k, b_shape.count - batch - k));
  factor both[] = {
      {a, ints_range(g, 0, a_shape.count)},
      {b, ints_join(g, ints_range(g, 0, batch), ints_range(g, first_k, b_shape.count - batch))}};
  ints all = ints_range(g, 0, shape.count), summed = ints_range(g, first_k, k);
  ints kept = ints_without(g, all, summed);
  ints places = places_in_source_order(g, &both[count_of(g, b) > count_of(g, a)], shape.count,
                                       ints_product(ints_picked(g, shape, kept)));
  shape = ints_picked(g, shape, ints_positions(g, places, all));
  value spread[2];
  for (int i = 0; i < 2; i++)
    spread[i] = op_broadcast(g, both[i].array, shape, ints_picked(g, places, both[i].axes));
  op sum = {OP_REDUCE_SUM, VALUES(op_mul(g, spread[0], spread[1]))};
  ints reduced = ints_within(g, all, ints_picked(g, places, summed));
  return op_transpose(
      g, expand_reduction(g, &sum, sum.in, reduced).at[0],
      ints_positions(g, ints_without(g, all, reduced), ints_picked(g, places, kept)));
}

value dot_in_parts(graph *g, value a, value b, int contracted) {
  int first_k = rank_of(g, a) - contracted;
  int64_t extent = shape_of(g, b).at[0], parts = MIN(DOT_PARTS, extent),
          even = extent / parts * parts;
  value left = op_move_axis(g, split_axis(g, op_slice_axis(g, a, first_k, 0, even), first_k, parts),
                            first_k, 0);
  value right = split_axis(g, op_slice_axis(g, b, 0, 0, even), 0, parts);
  value sum = op_reduce(g, OP_REDUCE_SUM, op_dot(g, left, right, 1, contracted), INTS(0));
  if (even == extent) return sum;
  return op_add(g, sum,
                op_dot(g, op_slice_axis(g, a, first_k, even, extent - even),
                       op_slice_axis(g, b, 0, even, extent - even), 0, contracted));
}

// A bound on the magnitudes of integers, from the narrowest type that they have had.
static double magnitude_of(graph *g, value v) {
  const op *source = producer_of(g, strided_view_of(g, v).base);
  frit_dtype dtype = dtype_of(g, v),
             from = source->code == OP_CONVERT ? dtype_of(g, source->in.at[0]) : dtype;
  bool keeps_value = dtype_is(from, KIND_BITS) && dtypes[from].size < dtypes[dtype].size &&
                     (dtype_is(dtype, KIND_SIGNED) || !dtype_is(from, KIND_SIGNED));
  if (keeps_value) dtype = from;
  return dtype == FRIT_BOOL ? 1 : ldexp(1, 8 * dtypes[dtype].size - dtype_is(dtype, KIND_SIGNED));
}

value dot_as_floats(graph *g, value a, value b, int batch, int contracted, int64_t k) {
  double product = magnitude_of(g, a) * magnitude_of(g, b);
  int first_k = rank_of(g, a) - contracted;
  int64_t extent = shape_of(g, b).at[batch];
  int64_t step = (int64_t)(0x1p24 / product) / (k / extent);
  frit_dtype real = step * (k / extent) >= MIN(k, LEAST_EXACT_DEPTH) && step * DOT_PARTS >= extent
                        ? FRIT_F32
                        : FRIT_F64;
  if (real == FRIT_F64) step = extent;
  if (product * (double)k > 0x1p53) return NO_VALUE;
  value left = converted_below_views(g, a, real), right = converted_below_views(g, b, real),
        sum = NO_VALUE;
  for (int64_t done = 0; done < extent; done += step) {
    int64_t count = MIN(step, extent - done);
    value part = op_dot(g, op_slice_axis(g, left, first_k, done, count),
                        op_slice_axis(g, right, batch, done, count), batch, contracted);
    part =
        op_convert(g, op_convert(g, part, real == FRIT_F32 ? FRIT_I32 : FRIT_I64), dtype_of(g, a));
    sum = done ? op_add(g, sum, part) : part;
  }
  return sum;
}

value dot_by_columns(graph *g, value a, value b, int batch, int contracted) {
  ints summed = ints_range(g, batch, contracted);
  value rows = op_in_memory(g, op_axes_last(g, b, summed));
  b = op_move_axes(g, rows, ints_range(g, rank_of(g, b) - contracted, contracted), summed);
  return dot_as_sum(g, a, b, batch, contracted);
}

// If its batches lie side by side, each would read a cache line for every element.
static value with_batches_apart(graph *g, value x, int batch) {
  const op *view = producer_of(g, x);
  int dense = transposed_axis(g, view);
  return dense >= 0 && dense < batch ? op_in_memory(g, x) : x;
}

value dot_along_memory(graph *g, value a, value b, int batch, int contracted) {
  a = with_batches_apart(g, a, batch), b = with_batches_apart(g, b, batch);
  bool is_left = count_of(g, a) >= count_of(g, b);
  value large = is_left ? a : b;
  int free_count = rank_of(g, large) - batch - contracted;
  int first = is_left ? batch : batch + contracted, last = first + free_count - 1;
  strided_view view = strided_view_of(g, large);
  int dense = ints_find((ints){free_count, view.strides + first}, 1);
  dot_extents size = dot_extents_of(g, a, b, batch, contracted);
  if (dense < 0 || first + dense == last || shape_of(g, large).at[first + dense] < LONG_ROW ||
      size.k < 4 * (is_left ? size.n : size.m))
    return op_dot(g, a, b, batch, contracted);
  large = op_move_axis(g, large, first + dense, last);
  int start = is_left ? batch : rank_of(g, a) - contracted;
  return op_move_axis(g, op_dot(g, is_left ? large : a, is_left ? b : large, batch, contracted),
                      start + free_count - 1, start + dense);
}
