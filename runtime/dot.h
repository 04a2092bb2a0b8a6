// Products of strided f32 or f64 tensors: GEMM, matrix by vector, and convolution as a product
// with a view of sliding windows.
#pragma once

#include <stdbool.h>

#include "runtime/isa.h"
#include "runtime/routine.h"

// Strides are in elements, and may be zero, negative or overlapping. An operand's stride along an
// axis that it lacks is zero.
typedef struct {
  int64_t extent, a_stride, b_stride;
} rt_dot_axis;

typedef struct {
  int64_t count; // none stands for an extent of one
  rt_dot_axis axes[RT_MAX_RANK];
} rt_dot_axes;

// How the product is cut up. It is given in terms of the operands as the plan leaves them.
typedef struct {
  bool is_swapped; // a and b have changed places, so c is written transposed
  bool is_along_k; // vectors run along k, which is contiguous in b; otherwise along n
  bool packs_a;    // a block of a is copied before it is used
  bool prefetches_a, prefetches_b, prefetches_c, by_rows;
  int64_t pack_b_from;         // the fewest rows for which a block of b is worth copying
  int64_t batches, m, n, k;    // the whole extents
  int64_t task_m, task_n;      // without `by_rows`, the part of c that is one row of the work
  int64_t block_n, block_k;    // of b, what stays in the cache while the rows of a go by
  int64_t block_m, sum_levels; // the size and number of blocks of c that are kept aside
} rt_dot_schedule;

// An operand may lie in one row of its buffer, which an i32 or i64 in another buffer names. That is
// clamped to [0, last].
typedef struct {
  int64_t buffer, index_size; // a size of 0 if there is no such row
  int64_t last, stride;
} rt_dot_row;

// c[batch, m, n] = the sum over k of a[batch, m, k] * b[batch, k, n]. No extent is zero.
typedef struct {
  int64_t element_size, a_offset, b_offset;
  rt_dot_axes batch, m, n, k;
  rt_dot_schedule schedule; // the plan's to fill in
  rt_dot_row rows[2];       // of the first two buffers
} rt_dot;

// Buffers: a, b, an index for each of `rows` that has one, c. With `by_rows`, the work's rows are
// the batch * m rows of c, so that the product can be a stage of a tiled kernel. Without, they are
// whatever blocks suit it best. May rewrite `dot`, which is then the routine's parameters.
rt_work rt_dot_plan(rt_dot *dot, rt_isa isa, bool by_rows);
