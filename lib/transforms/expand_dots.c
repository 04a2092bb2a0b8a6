// Chooses a form for each dot. Small ones become sums of products, and deep ones sums of dots.
// Integer dots become sums too, unless floats can do them.
#include <stdlib.h>

#include "ops/stage.h"
#include "ops/view.h"
#include "transforms/dot_forms.h"
#include "transforms/expand.h"

enum {
  // Per batch. Below these a routine's set-up costs more than fused code takes.
  SMALL_DOT = 256,
  SMALL_SHORT_DOT = 512,
  DEEP_DOT = 4096,
  SMALL_DOT_RESULT = 2560,
  FEW_COLUMN_BYTES = 16, // of a row of the result; each column has its own sums, and its own code
  NARROW_RESULT = 12,
  STREAMED_ROWS = 8,
  STREAMED_DEPTH = 512,
  STREAMED_BYTES = 2 << 20,
};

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

value expand_dot(graph *g, const op *o) {
  value a = o->in.at[0], b = o->in.at[1];
  int batch = (int)op_number(o, 0), contracted = (int)op_number(o, 1);
  ints shape = shape_of(g, b);
  dot_extents size = dot_extents_of(g, a, b, batch, contracted);
  int64_t batches = size.batches, m = size.m, n = size.n, k = size.k;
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
    return dot_by_columns(g, a, b, batch, contracted);
  if (dtype_is(dtype_of(g, a), KIND_FLOAT) && !is_small && !is_elementwise) {
    bool is_streamed =
        k >= STREAMED_DEPTH && ((m <= STREAMED_ROWS && is_streamed_by_rows(g, b, contracted - 1)) ||
                                (n == 1 && is_streamed_by_rows(g, a, rank_of(g, a) - 1)));
    bool is_deep =
        !batch && has_room && (is_streamed || (m * n <= SMALL_DOT_RESULT && k >= DEEP_DOT));
    return is_deep ? dot_in_parts(g, a, b, contracted)
                   : dot_along_memory(g, a, b, batch, contracted);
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
