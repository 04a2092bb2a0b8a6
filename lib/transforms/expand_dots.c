// Small dots become sums of products, and deep ones sums of dots. Integer dots become sums too,
// unless floats can do them.
#include <math.h>
#include <stdlib.h>

#include "ops/axes.h"
#include "ops/stage.h"
#include "ops/view.h"
#include "transforms/expand.h"

enum {
  // Per batch. Below these a routine's set-up costs more than fused code takes.
  SMALL_DOT = 256,
  SMALL_SHORT_DOT = 512,
  DEEP_DOT = 4096,
  SMALL_DOT_RESULT = 2560,
  DOT_PARTS = 8,
  LONG_ROW = 16,
  FEW_COLUMN_BYTES = 16,
  NARROW_RESULT = 12,
  LEAST_EXACT_DEPTH = 128,
  STREAMED_ROWS = 8,
  STREAMED_DEPTH = 512,
  STREAMED_BYTES = 2 << 20,
};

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

// As [batch..., m..., k..., n...], summed over k.
static value dot_as_sum(graph *g, value a, value b, int batch, int k) {
  ints a_shape = shape_of(g, a), b_shape = shape_of(g, b);
  int first_k = a_shape.count - k;
  ints shape = ints_join(g, a_shape, ints_part(b_shape, batch + k, b_shape.count - batch - k));
  factor both[] = {
      {a, ints_range(g, 0, a_shape.count)},
      {b, ints_join(g, ints_range(g, 0, batch), ints_range(g, first_k, b_shape.count - batch))}};
  ints all = ints_range(g, 0, shape.count), summed = ints_range(g, first_k, k);
  ints places =
      places_in_source_order(g, &both[count_of(g, b) > count_of(g, a)], shape.count,
                             ints_product(shape) / ints_product(ints_picked(g, shape, summed)));
  shape = ints_picked(g, shape, ints_positions(g, places, all));
  value spread[2];
  for (int i = 0; i < 2; i++)
    spread[i] = op_broadcast(g, both[i].array, shape, ints_picked(g, places, both[i].axes));
  op sum = {OP_REDUCE_SUM, VALUES(op_mul(g, spread[0], spread[1]))};
  ints reduced = ints_within(g, all, ints_picked(g, places, summed));
  ints kept = ints_picked(g, places, ints_without(g, all, summed));
  return op_transpose(g, expand_reduction(g, &sum, sum.in, reduced).at[0],
                      ints_positions(g, ints_without(g, all, reduced), kept));
}

// A routine shares out only the result, so a small one over a long k is summed from parts.
static value dot_in_parts(graph *g, value a, value b, int contracted) {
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

// A product with a vector reads each element once, so writing a converted matrix out first would
// triple its traffic.
static bool is_converted(graph *g, value matrix) {
  value base = strided_view_of(g, matrix).base;
  return producer_of(g, base)->code == OP_CONVERT && count_of(g, base) >= count_of(g, matrix);
}

// A matrix past the cache whose k is an outer axis. Parts of k give each thread one run of memory,
// where parts of the result would give it a piece of every row.
static bool is_streamed_by_rows(graph *g, value matrix, int last_k) {
  return type_bytes(type_of(g, matrix)) >= STREAMED_BYTES &&
         strided_view_of(g, matrix).strides[last_k] > 1;
}

// A stack of large matrices whose rows run along k, as the keys of attention do.
static bool has_long_rows(graph *g, value matrix, int last_k, int64_t k, int64_t others) {
  return k >= LONG_ROW && others >= LONG_ROW && strided_view_of(g, matrix).strides[last_k] == 1;
}

// Windows that overlap, and move by an element or two along the last axis that is not summed.
static bool slides(graph *g, value windows, int last) {
  strided_view view = strided_view_of(g, windows);
  while (last > 0 && !view.strides[last]) last--;
  return last >= 0 && view.strides[last] > 0 && view.strides[last] <= 2 &&
         count_of(g, windows) >= 2 * count_of(g, view.base);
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

// Floats multiply narrow integers faster, and exactly, as long as their sums stay small enough.
static value dot_as_floats(graph *g, value a, value b, int batch, int contracted, int64_t k) {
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

// With few terms, a routine's tiles take longer to start than to sum. `width` is the lesser side of
// the result.
static bool is_shallow(int64_t k, int64_t width) {
  return k <= TINY_ELEMENTS || (k <= SHORT_REDUCTION && width <= NARROW_RESULT) ||
         (k <= LONG_ROW && width == 1);
}

// Whether the terms of each sum lie in several long runs, as the channels under a window do. A
// routine's vectors can go along only one.
static bool has_runs_of_terms(graph *g, value x, int first_k, int contracted) {
  strided_view view = strided_view_of(g, x);
  ints shape = shape_of(g, x);
  int64_t run = 0, reach = 1;
  for (int i = first_k; i < first_k + contracted; i++) {
    if (view.strides[i] == 1) run = shape.at[i];
    reach += llabs(view.strides[i]) * (shape.at[i] - 1);
  }
  return run >= LONG_ROW && reach > ints_product(ints_part(shape, first_k, contracted));
}

// The same matrix, laid out with a row for each of its few columns.
static value by_columns(graph *g, value b, int batch, int contracted) {
  ints summed = ints_range(g, batch, contracted);
  value rows = op_in_memory(g, op_axes_last(g, b, summed));
  return op_move_axes(g, rows, ints_range(g, rank_of(g, b) - contracted, contracted), summed);
}

// If its batches lie side by side, each would read a cache line for every element.
static value with_batches_apart(graph *g, value x, int batch) {
  const op *view = producer_of(g, x);
  int dense = transposed_axis(g, view);
  return dense >= 0 && dense < batch ? op_in_memory(g, x) : x;
}

// A routine's vectors go along the last of an operand's free axes. If the operand is dense along
// another, and far larger than the result, it is the result that is turned.
static value dot_along_memory(graph *g, value a, value b, int batch, int contracted) {
  bool is_left = count_of(g, a) >= count_of(g, b);
  value large = is_left ? a : b;
  int free_count = rank_of(g, large) - batch - contracted;
  int first = is_left ? batch : batch + contracted, last = first + free_count - 1;
  strided_view view = strided_view_of(g, large);
  int dense = ints_find((ints){free_count, view.strides + first}, 1);
  int64_t batches = ints_product(ints_part(shape_of(g, b), 0, batch)),
          k = ints_product(ints_part(shape_of(g, b), batch, contracted)),
          others = count_of(g, is_left ? b : a) / batches / k;
  if (dense < 0 || first + dense == last || shape_of(g, large).at[first + dense] < LONG_ROW ||
      k < 4 * others)
    return op_dot(g, a, b, batch, contracted);
  large = op_move_axis(g, large, first + dense, last);
  int start = is_left ? batch : rank_of(g, a) - contracted;
  return op_move_axis(g, op_dot(g, is_left ? large : a, is_left ? b : large, batch, contracted),
                      start + free_count - 1, start + dense);
}

value expand_dot(graph *g, const op *o) {
  value a = o->in.at[0], b = o->in.at[1];
  int batch = (int)op_number(o, 0), contracted = (int)op_number(o, 1);
  ints shape = shape_of(g, b);
  int64_t batches = ints_product(ints_part(shape, 0, batch)),
          k = ints_product(ints_part(shape, batch, contracted));
  int64_t n = count_of(g, b) / batches / k, m = count_of(g, a) / batches / k;
  bool is_small =
      (double)m * (double)n * (double)k <= (k <= SHORT_REDUCTION ? SMALL_SHORT_DOT : SMALL_DOT);
  // With a batch and one column, as in a depthwise convolution, the batch is the axis to vectorise.
  bool is_depthwise = batches > 1 && MIN(m, n) == 1 && k <= 64 &&
                      (m > 1 || !has_long_rows(g, b, batch + contracted - 1, k, n));
  bool is_filter = m > n ? n <= TINY_ELEMENTS && slides(g, a, rank_of(g, a) - contracted - 1)
                         : m <= TINY_ELEMENTS && slides(g, b, shape.count - 1);
  bool is_elementwise = is_shallow(k, MIN(m, n)) || m * n == 1 || is_depthwise || is_filter ||
                        (MIN(m, n) == 1 && is_converted(g, m > 1 ? a : b));
  bool has_room = rank_of(g, a) + shape.count - batch - contracted < FRIT_MAX_RANK;
  if (!is_small && !is_elementwise && has_room &&
      n * MAX(dtypes[dtype_of(g, a)].size, 4) <= FEW_COLUMN_BYTES && m > n &&
      has_runs_of_terms(g, a, rank_of(g, a) - contracted, contracted))
    return dot_as_sum(g, a, by_columns(g, b, batch, contracted), batch, contracted);
  if (dtype_is(dtype_of(g, a), KIND_FLOAT) && !is_small && !is_elementwise) {
    bool is_streamed =
        k >= STREAMED_DEPTH && ((m <= STREAMED_ROWS && is_streamed_by_rows(g, b, contracted - 1)) ||
                                (n == 1 && is_streamed_by_rows(g, a, rank_of(g, a) - 1)));
    bool is_deep =
        !batch && has_room && (is_streamed || (m * n <= SMALL_DOT_RESULT && k >= DEEP_DOT));
    if (is_deep) return dot_in_parts(g, a, b, contracted);
    return dot_along_memory(g, with_batches_apart(g, a, batch), with_batches_apart(g, b, batch),
                            batch, contracted);
  }
  if (dtype_is(dtype_of(g, a), KIND_BITS) && !is_elementwise && MIN(MIN(m, n), k) >= LONG_ROW) {
    value exact = dot_as_floats(g, a, b, batch, contracted, k);
    if (exact.ptr) return exact;
  }
  if (has_room) return dot_as_sum(g, a, b, batch, contracted);
  value product = dot_as_sum(g, op_reshape(g, a, INTS(batches, m, k)),
                             op_reshape(g, b, INTS(batches, k, n)), 1, 1);
  return op_reshape(g, product, type_shape(o->results.at[0]));
}
