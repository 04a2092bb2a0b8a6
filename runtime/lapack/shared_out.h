// Large products and triangular systems, on the pool. The parts depend on the shapes alone, and so
// do the bits.
#pragma once

#include "lib/support/numbers.h"
#include "runtime/lapack/matrix.h"
#include "runtime/pool.h"

enum {
  PART_UNIT = 32,      // columns
  PART_WORK = 1 << 19, // bytes of reals that are multiplied, which take a few microseconds
  MOST_PARTS = 16,
};

typedef struct {
  const matrix_kernels *kernels;
  matrix c, a, b;
  number factor;
  const triangle *triangle; // if set, c is to be multiplied or solved by it
  bool solves;
  int64_t width;
} column_work;

static void do_columns(void *context, int64_t part, int64_t end, int thread) {
  (void)end, (void)thread;
  const column_work *w = context;
  int64_t first = part * w->width, count = MIN(w->c.columns - first, w->width);
  matrix c = part_of(w->c, 0, first, w->c.rows, count);
  if (w->triangle) return w->kernels->apply_triangle(w->triangle, &c, w->solves);
  matrix b = part_of(w->b, 0, first, w->b.rows, count);
  w->kernels->multiply(&c, w->factor, &w->a, &b);
}

// How many threads the work would pay for. `depth` terms go into each element of c.
static inline int64_t shares_of(matrix c, int64_t depth) {
  double bytes = (double)(c.rows * c.columns) * (double)(depth * PARTS * (int64_t)sizeof(number));
  return (int64_t)MIN(bytes / PART_WORK, MOST_PARTS);
}

static void share_out_columns(column_work w, int64_t shares) {
  w.width = round_up(ceil_div(w.c.columns, next_power_of_two(shares)), PART_UNIT);
  rt_pool_run(ceil_div(w.c.columns, w.width), 1, rt_pool_threads_for(shares), do_columns, &w);
}
