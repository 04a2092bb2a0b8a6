// Chooses how to compute a product. The choice fixes the order of every sum.
#include "runtime/dot.h"

#include <stdlib.h>

#include "runtime/kernels/dot_layout.h"
#include "runtime/kernels/variants.h"

RT_VARIANTS(rt_routine_function, rt_dot_f32);
RT_VARIANTS(rt_routine_function, rt_dot_f64);

enum {
  BLOCK_VECTORS = 8192,  // of b: half of the L2 cache that usually comes with the vector width
  BLOCK_DEPTH = 512,     // deep enough to hide the update of c
  ALONG_K_VECTORS = 256, // the same, where vectors run along k
  STREAMS = 16,          // rows of b that the prefetcher follows at once
  STREAM_BYTES = 16384,  // of each, so that the rows of c stay in L1
  THIN_ROWS = 24,        // up to here, much of the time for a large b goes on reading it
  FEW_ROWS = 12,         // too few to pay for packing a large b
  ASIDE_ROWS = 192,      // of a block of c that is kept aside
  TASK_ROWS = 192,       // the fewest over which the packing of a block of b is spread
  LEAST_TASKS = 8,
  L1_BYTES = 32768,
  ALIASED_BYTES = 2048, // rows a multiple of this apart fall in the same sets of L1
  // For vectors that are narrower than a cache line.
  TURNED_BYTES = 1024, // the depth of a transposed a, where each step is another cache line
  STREAMED_ROWS = 9,   // too few for a second row of tiles to prefetch in
  FAR_BYTES = 2 << 20, // of a b that is likely to come from memory
  PACK_A_VECTORS = 12, // the least width of c that pays for packing a
};

static int64_t extent_of(const rt_dot_axes *group) {
  int64_t extent = 1;
  for (int i = 0; i < group->count; i++) extent *= group->axes[i].extent;
  return extent;
}

// Leaves as few axes as it can, but at least one.
static void merge_axes(rt_dot_axes *group) {
  int count = 0;
  for (int i = 0; i < group->count; i++) {
    rt_dot_axis axis = group->axes[i];
    if (axis.extent == 1) continue;
    if (count && group->axes[count - 1].a_stride == axis.a_stride * axis.extent &&
        group->axes[count - 1].b_stride == axis.b_stride * axis.extent)
      axis.extent *= group->axes[--count].extent;
    group->axes[count++] = axis;
  }
  if (!count) group->axes[count++] = (rt_dot_axis){1, 1, 1};
  group->count = count;
}

// The terms of a sum may come in any order, so take them as they lie in a.
static void sort_depth_axes(rt_dot_axes *k) {
  for (int i = 1; i < k->count; i++)
    for (int j = i; j && llabs(k->axes[j - 1].a_stride) < llabs(k->axes[j].a_stride); j--) {
      rt_dot_axis outer = k->axes[j];
      k->axes[j] = k->axes[j - 1];
      k->axes[j - 1] = outer;
    }
}

// Batch axes that b lacks are more rows of one product.
static void move_batches_to_rows(rt_dot *dot) {
  rt_dot_axes *batch = &dot->batch, *m = &dot->m;
  while (batch->count && !batch->axes[batch->count - 1].b_stride && m->count < RT_MAX_RANK) {
    for (int64_t i = m->count++; i; i--) m->axes[i] = m->axes[i - 1];
    m->axes[0] = batch->axes[--batch->count];
  }
}

static rt_dot_axes swapped_axes(rt_dot_axes group) {
  for (int i = 0; i < group.count; i++) {
    rt_dot_axis axis = group.axes[i];
    group.axes[i] = (rt_dot_axis){axis.extent, axis.b_stride, axis.a_stride};
  }
  return group;
}

static rt_dot swapped(const rt_dot *dot) {
  return (rt_dot){dot->element_size,        dot->b_offset,        dot->a_offset,
                  swapped_axes(dot->batch), swapped_axes(dot->n), swapped_axes(dot->m),
                  swapped_axes(dot->k),     {.is_swapped = true}, {dot->rows[0], dot->rows[1]}};
}

static bool is_contiguous_in_b(const rt_dot_axes *group) {
  return group->count == 1 && group->axes[0].b_stride == 1;
}

// Costs are in cycles, for one batch, at one vector multiply-add a cycle.
static double cost_of_scattering(const rt_dot_schedule *s) {
  return dot_is_scattered(s) ? 1.5 * (double)s->m * (double)s->n : 0;
}

static double cost_along_n(const rt_dot *dot, int64_t lanes) {
  const rt_dot_schedule *s = &dot->schedule;
  double per_vector = is_contiguous_in_b(&dot->n)           ? 1
                      : innermost_of(&dot->n).b_stride == 1 ? 4
                      : is_contiguous_in_b(&dot->k)         ? 6
                                                            : 1.5 * (double)MIN(lanes, s->n);
  double vectors = (double)ceil_div(s->n, lanes), m = (double)s->m;
  double per_step = MAX(vectors * m, 4) + vectors * per_vector; // an addition takes four cycles
  return per_step * (double)s->k + 4 * vectors * m + cost_of_scattering(s);
}

static double cost_along_k(const rt_dot *dot, int64_t lanes) {
  const rt_dot_schedule *s = &dot->schedule;
  double vectors = (double)ceil_div(s->k, lanes), m = (double)s->m;
  double per_column = vectors * (m + 1) + 5 * m;
  double packing = innermost_of(&dot->k).a_stride == 1 ? 0 : 2 * m * (double)s->k;
  return per_column * (double)s->n + packing + cost_of_scattering(s);
}

// Returns the cost of the better direction for the vectors.
static double choose_direction(rt_dot *dot, int64_t lanes) {
  rt_dot_schedule *s = &dot->schedule;
  s->batches = extent_of(&dot->batch);
  s->m = extent_of(&dot->m);
  s->n = extent_of(&dot->n);
  s->k = extent_of(&dot->k);
  s->is_along_k = s->m <= FEW_ROWS && is_contiguous_in_b(&dot->k) &&
                  cost_along_k(dot, lanes) < cost_along_n(dot, lanes);
  return s->is_along_k ? cost_along_k(dot, lanes) : cost_along_n(dot, lanes);
}

// The size of the fewest equal parts of at most about `limit`, as a multiple of `unit`.
static int64_t even_part(int64_t extent, int64_t limit, int64_t unit) {
  int64_t parts = 1 + (extent - 1) / MAX(MAX(limit, unit), 1);
  return round_up(ceil_div(extent, parts), unit);
}

static void block_along_k(rt_dot *dot, int64_t lanes) {
  rt_dot_schedule *s = &dot->schedule;
  s->block_k = even_part(s->k, ALONG_K_VECTORS * lanes, lanes);
  s->block_n = even_part(s->n, 256, 4);
  s->packs_a = innermost_of(&dot->k).a_stride != 1;
  s->pack_b_from = INT64_MAX;
  s->task_m = s->m;
  s->task_n = 4;
}

// With few rows, b is read once, and a few of its rows at a time, from end to end.
static void block_for_streaming(rt_dot *dot, int64_t panel) {
  rt_dot_schedule *s = &dot->schedule;
  bool share_sets = innermost_of(&dot->k).b_stride * dot->element_size % ALIASED_BYTES == 0;
  s->block_k = s->m > 2 && !share_sets ? STREAMS : STREAMS / 2;
  s->block_n = even_part(s->n, STREAM_BYTES / dot->element_size / MIN(s->m, 4), panel);
  s->pack_b_from = INT64_MAX;
  s->task_m = s->m;
  s->task_n = s->batches >= LEAST_TASKS
                  ? s->block_n
                  : even_part(s->n, MIN(s->n / 2, 4096 / dot->element_size), panel);
}

// Each task reads its part of both operands afresh, so tasks are large and nearly square. Where
// there are few, their number is even, since so is that of the cores.
static void cut_tasks(rt_dot_schedule *s, int64_t panel) {
  int64_t down = ceil_div(s->m, TASK_ROWS), across = ceil_div(s->n, s->block_n);
  for (;;) {
    s->task_m = round_up(ceil_div(s->m, down), DOT_TILE_M);
    s->task_n = round_up(ceil_div(s->n, across), panel);
    int64_t tasks = s->batches * ceil_div(s->m, s->task_m) * ceil_div(s->n, s->task_n);
    bool is_packed = s->pack_b_from <= s->m;
    bool can_cut_m = s->task_m > (is_packed && tasks > 1 ? 2 * DOT_STRIP_M : 2 * DOT_TILE_M);
    bool can_cut_n = s->task_n > panel && (s->task_n * 2 > s->task_m || !can_cut_m);
    if (tasks >= LEAST_TASKS * (tasks % 2 ? 3 : 1) || !(can_cut_m || can_cut_n)) return;
    *(can_cut_n ? &across : &down) *= 2;
  }
}

static bool is_turned(const rt_dot *dot) {
  return innermost_of(&dot->k).a_stride != 1 && dot->m.count == 1 && dot->m.axes[0].a_stride == 1;
}

static int64_t best_depth(const rt_dot *dot, bool is_narrow) {
  if (is_narrow && is_turned(dot)) return TURNED_BYTES / dot->element_size;
  return is_narrow && dot->schedule.k <= 2 * BLOCK_DEPTH ? 2 * BLOCK_DEPTH : BLOCK_DEPTH;
}

// A narrow tile's loads straddle cache lines, unless b is packed.
static int64_t rows_worth_packing(const rt_dot *dot, int64_t lanes, bool is_narrow) {
  const rt_dot_schedule *s = &dot->schedule;
  int64_t vectors = s->n * s->k / lanes, step = llabs(innermost_of(&dot->k).b_stride);
  if (is_narrow) return 1 + (vectors > BLOCK_VECTORS ? DOT_TILE_M : FEW_ROWS);
  if (step <= DOT_PANEL * lanes || step * s->block_k * dot->element_size <= L1_BYTES)
    return INT64_MAX;
  return vectors <= 2 * BLOCK_VECTORS ? 2 * DOT_STRIP_M : FEW_ROWS;
}

static void block_along_n(rt_dot *dot, int64_t lanes) {
  rt_dot_schedule *s = &dot->schedule;
  int64_t panel = DOT_PANEL * lanes, size = dot->element_size;
  bool is_readable = is_contiguous_in_b(&dot->n), is_narrow = lanes * size < RT_ALIGNMENT;
  if (is_readable && s->m <= (is_narrow ? STREAMED_ROWS : DOT_TILE_M) && s->n > 2 * panel &&
      s->n * s->k > BLOCK_VECTORS * lanes) {
    block_for_streaming(dot, panel);
    return;
  }
  // A narrow tile has no time to spare for its own rows.
  s->prefetches_a = !is_narrow && s->m * s->k > BLOCK_VECTORS * lanes;
  s->prefetches_b = s->n * s->k > (is_narrow ? FAR_BYTES / size : BLOCK_VECTORS * lanes);
  s->prefetches_c = !is_narrow && s->m * s->n > BLOCK_VECTORS * lanes;
  // With few rows, a block of b shares the cache with the next, and long runs of it stream best.
  int64_t shrink = !s->prefetches_b || s->m > TASK_ROWS ? 1
                   : s->m > THIN_ROWS                   ? 2
                   : s->m > FEW_ROWS                    ? 4
                                                        : 8;
  s->block_k =
      even_part(s->k, MIN(shrink > 1 ? BLOCK_DEPTH / shrink : s->k, best_depth(dot, is_narrow)), 1);
  s->block_n = even_part(s->n, MIN(BLOCK_VECTORS / MIN(shrink, 2) / s->block_k, 64) * lanes, panel);
  s->pack_b_from = is_readable ? rows_worth_packing(dot, lanes, is_narrow) : 0;
  cut_tasks(s, panel);
  s->packs_a =
      is_narrow && s->m > FEW_ROWS && s->task_n >= PACK_A_VECTORS * lanes && is_turned(dot);
}

static void plan_sums(rt_dot_schedule *s) {
  s->sum_levels = dot_is_scattered(s);
  for (int64_t terms = ceil_div(s->k, s->block_k); terms > DOT_SUM_TERMS;
       terms = ceil_div(terms, DOT_SUM_TERMS))
    s->sum_levels++;
  s->block_m = s->sum_levels ? MIN(s->m, ASIDE_ROWS) : s->m;
}

rt_work rt_dot_plan(rt_dot *dot, rt_isa isa, bool by_rows) {
  int64_t lanes = rt_vector_bytes(isa) / dot->element_size;
  move_batches_to_rows(dot);
  sort_depth_axes(&dot->k);
  merge_axes(&dot->batch), merge_axes(&dot->m), merge_axes(&dot->n), merge_axes(&dot->k);
  dot->schedule = (rt_dot_schedule){0};
  rt_dot other = swapped(dot);
  double cycles = choose_direction(dot, lanes), other_cycles = choose_direction(&other, lanes);
  rt_dot_schedule *s = &dot->schedule;
  int64_t rows = s->batches * s->m;
  if (other_cycles < 0.9 * cycles) *dot = other, cycles = other_cycles;
  (s->is_along_k ? block_along_k : block_along_n)(dot, lanes);
  plan_sums(s);
  s->by_rows = by_rows;
  if (!by_rows) rows = s->batches * ceil_div(s->m, s->task_m) * ceil_div(s->n, s->task_n);
  int64_t grain = !by_rows ? 1 : s->is_along_k ? 4 : s->is_swapped ? lanes : 2;
  double per_nanosecond = isa == RT_ISA_AVX512 ? 3.5 : 5.5; // narrower vectors go two at a time
  return (rt_work){(dot->element_size == 4 ? rt_dot_f32 : rt_dot_f64)[isa], rows, grain,
                   dot_lay_out(dot).end, (double)s->batches * (cycles + 100) / per_nanosecond};
}
