// Small and integer dots become sums of products, and deep ones sums of dots.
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
  STREAMED_ROWS = 8,
  STREAMED_DEPTH = 512,
  STREAMED_BYTES = 2 << 20,
};

// As [batch..., m..., k..., n...], summed over k.
static value dot_as_sum(graph *g, value a, value b, int batch, int k) {
  ints a_shape = shape_of(g, a), b_shape = shape_of(g, b);
  int first_k = a_shape.count - k;
  ints shape = ints_join(g, a_shape, ints_part(b_shape, batch + k, b_shape.count - batch - k));
  ints b_axes =
      ints_join(g, ints_range(g, 0, batch), ints_range(g, first_k, b_shape.count - batch));
  value left = op_broadcast(g, a, shape, ints_range(g, 0, a_shape.count));
  value products = op_mul(g, left, op_broadcast(g, b, shape, b_axes));
  op sum = {OP_REDUCE_SUM, VALUES(products)};
  return expand_reduction(g, &sum, sum.in, ints_range(g, first_k, k)).at[0];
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
  bool is_elementwise = k <= 2 || m * n == 1 || (batches > 1 && MIN(m, n) == 1 && k <= 64) ||
                        (k <= TINY_ELEMENTS && MIN(m, n) <= TINY_ELEMENTS) ||
                        (MIN(m, n) == 1 && is_converted(g, m > 1 ? a : b));
  bool has_room = rank_of(g, a) + shape.count - batch - contracted < FRIT_MAX_RANK;
  if (dtype_is(dtype_of(g, a), KIND_FLOAT) && !is_small && !is_elementwise) {
    bool is_streamed =
        k >= STREAMED_DEPTH && ((m <= STREAMED_ROWS && is_streamed_by_rows(g, b, contracted - 1)) ||
                                (n == 1 && is_streamed_by_rows(g, a, rank_of(g, a) - 1)));
    bool is_deep =
        !batch && has_room && (is_streamed || (m * n <= SMALL_DOT_RESULT && k >= DEEP_DOT));
    return is_deep ? dot_in_parts(g, a, b, contracted) : op_dot(g, a, b, batch, contracted);
  }
  if (has_room) return dot_as_sum(g, a, b, batch, contracted);
  value product = dot_as_sum(g, op_reshape(g, a, INTS(batches, m, k)),
                             op_reshape(g, b, INTS(batches, k, n)), 1, 1);
  return op_reshape(g, product, type_shape(o->results.at[0]));
}
