// The loops of a product around its tiles: over batches, then blocks of c, then blocks of k.
#pragma once

#include "runtime/kernels/dot_pack.h"
#include "runtime/kernels/dot_prefetch.h"

// The next block of b is fetched during this many rows of tiles, so it does not wait long in L2.
enum { FETCHING_ROWS = 16 };

typedef struct {
  const rt_dot *dot;
  const real *a, *b; // of this batch
  offset_table rows, columns, a_depths, b_depths;
  int64_t *packed_rows, *packed_a_depths, *packed_b_depths;
  int64_t *a_depth_lines, *b_depth_lines, *b_column_lines, *c_column_lines;
  const real **wishes;
  real *packed_a, *packed_b, *sums;
} product;

// A block of c, and where it is to go.
typedef struct {
  span m, n;
  real *at;
  int64_t stride;
} block;

static void multiply_along_k(product *p, block c, span k, bool adds) {
  const rt_dot *dot = p->dot;
  tile_operands t = {p->a + k.start, .depth = k.count, .c_stride = c.stride, .adds = adds};
  const int64_t *rows = locate(&p->rows, IN_A, &dot->m, c.m);
  const int64_t *columns = locate(&p->columns, IN_B, &dot->n, c.n);
  if (dot->schedule.packs_a) {
    pack_elements((packing){p->a, rows, c.m.count, k.count}, p->packed_a,
                  locate(&p->a_depths, IN_A, &dot->k, k), k.count);
    fill_steps(p->packed_rows, c.m.count, 0, k.count);
    t.a = p->packed_a, rows = p->packed_rows;
  }
  int64_t j = 0;
  for (; j + ALONG_K_N <= c.n.count; j += ALONG_K_N)
    tiles_along_k(t, rows, c.m.count, p->b + k.start, columns + j, c.at + j, ALONG_K_N);
  for (; j < c.n.count; j++)
    tiles_along_k(t, rows, c.m.count, p->b + k.start, columns + j, c.at + j, 1);
}

// What the rows of tiles in a block are to prefetch.
typedef struct {
  line_grid a, b;
  line_offsets a_depths, c_columns;
  int64_t a_rows[DOT_STRIP_M + 1];
} outlook;

// The block after the last may be another task's, which this thread is likely to take.
static line_grid next_block_of_b(const product *p, block c, span k) {
  const rt_dot_schedule *s = &p->dot->schedule;
  int64_t depth = k.start + k.count < s->k ? k.start + k.count : 0;
  int64_t column = c.n.start + (!depth && c.m.start + c.m.count == s->m ? c.n.count : 0);
  if (column == s->n) return (line_grid){0};
  return grid_of(
      p->b,
      lines_along(p->b_depth_lines, IN_B, &p->dot->k, part_of((span){0, s->k}, depth, s->block_k)),
      lines_along(p->b_column_lines, IN_B, &p->dot->n,
                  part_of((span){0, s->n}, column, c.n.count)));
}

static void look_ahead(const product *p, block c, span k, outlook *next) {
  const rt_dot_schedule *s = &p->dot->schedule;
  next->a = (line_grid){0};
  next->b = s->prefetches_b ? next_block_of_b(p, c, k) : (line_grid){0};
  if (s->prefetches_a) next->a_depths = lines_along(p->a_depth_lines, IN_A, &p->dot->k, k);
  if (s->prefetches_c) next->c_columns = lines_of_run(p->c_column_lines, (span){0, c.n.count});
}

// For the row of tiles that takes the rows `now` of the block. Rows of a that share their cache
// lines are fetched a strip at a time.
static errands errands_of(const product *p, block c, span k, span now, outlook *next) {
  const rt_dot *dot = p->dot;
  wish_list list = {p->wishes};
  span later = part_of(c.m, now.start + now.count, DOT_TILE_M);
  if (dot->schedule.prefetches_c) {
    int64_t rows[DOT_TILE_M];
    fill_steps(rows, later.count, (now.start + now.count) * c.stride, c.stride);
    wish_for(&list, &(line_grid){c.at, {rows, later.count}, next->c_columns}, 1);
  }
  bool by_strips = dot->m.axes[dot->m.count - 1].a_stride == 1;
  int64_t in_strip = now.start % DOT_STRIP_M;
  if (by_strips)
    later = part_of(c.m, now.start - in_strip + DOT_STRIP_M, next->a.outer.count ? 0 : DOT_STRIP_M);
  if (dot->schedule.prefetches_a && later.count > 0)
    next->a = grid_of(p->a, lines_along(next->a_rows, IN_A, &dot->m, later), next->a_depths);
  wish_for(&list, &next->a, by_strips ? ceil_div(DOT_STRIP_M - in_strip, DOT_TILE_M) : 1);
  int64_t rows_left = ceil_div(c.m.count - now.start, DOT_TILE_M);
  if (rows_left <= FETCHING_ROWS) wish_for(&list, &next->b, rows_left);
  return share_out(&list, ceil_div(c.n.count, TILE_N), k.count);
}

// Packs the block of b. Whole panels that tiles can read in place are packed by the first row of
// tiles, which is then done. Returns how many rows of c that is.
static int64_t pack_b(product *p, block c, tile_operands *t) {
  const rt_dot *dot = p->dot;
  int64_t whole = dot->schedule.pack_b_from ? c.n.count / TILE_N * TILE_N : 0;
  real *rest = p->packed_b + whole * t->depth;
  if (whole < c.n.count)
    pack((packing){p->b, t->b_depths, t->depth, TILE_N}, rest,
         locate(&p->columns, IN_B, &dot->n, c.n) + whole, c.n.count - whole);
  const int64_t *rows = locate(&p->rows, IN_A, &dot->m, part_of(c.m, 0, DOT_STRIP_M));
  packing_tiles(t, rows, p->b + c.n.start, c.at, whole, p->packed_b);
  t->b_depths = p->packed_b_depths, t->b_step = TILE_N;
  if (!whole) return 0;
  tiles_along_n(t, rows, DOT_TILE_M, rest, 0, c.at + whole, c.n.count - whole, &(errands){0});
  return DOT_TILE_M;
}

// Returns where the strip's rows now are.
static const int64_t *pack_a(product *p, const int64_t *rows, int64_t count, tile_operands *t) {
  packing from = {p->a, p->a_depths.at, t->depth};
  t->a = p->packed_a, t->a_depths = p->packed_a_depths, t->a_step = DOT_TILE_M;
  pack_tiles(from, p->packed_a, rows, count, p->packed_rows);
  return p->packed_rows;
}

static void multiply_along_n(product *p, block c, span k, bool adds) {
  const rt_dot *dot = p->dot;
  const rt_dot_schedule *s = &dot->schedule;
  tile_operands t = {p->a,
                     locate(&p->a_depths, IN_A, &dot->k, k),
                     locate(&p->b_depths, IN_B, &dot->k, k),
                     k.count,
                     c.stride,
                     adds,
                     dot->k.count == 1 ? dot->k.axes->a_stride : 0,
                     dot->k.count == 1 ? dot->k.axes->b_stride : 0};
  bool is_packed = c.m.count >= s->pack_b_from;
  const real *b = is_packed ? p->packed_b : p->b + c.n.start;
  int64_t done = is_packed ? pack_b(p, c, &t) : 0, b_step = is_packed ? k.count * TILE_N : TILE_N;
  outlook next;
  if (dot_prefetches(s)) look_ahead(p, c, k, &next);
  for (int64_t first = 0; first < c.m.count; first += DOT_STRIP_M) {
    span strip = part_of(c.m, first, DOT_STRIP_M);
    const int64_t *rows = locate(&p->rows, IN_A, &dot->m, strip);
    if (s->packs_a) rows = pack_a(p, rows, strip.count, &t);
    for (int64_t left, height; (left = first + strip.count - done); done += height) {
      // Two middling tiles are faster than a full and a thin one.
      height = left <= DOT_TILE_M ? left : MIN(left / 2, DOT_TILE_M);
      errands each =
          dot_prefetches(s) ? errands_of(p, c, k, (span){done, height}, &next) : (errands){0};
      tiles_along_n(&t, rows + done - first, height, b, b_step, c.at + done * c.stride, c.n.count,
                    &each);
    }
  }
}

static void add_block(block to, block from) {
  for (int64_t i = 0; i < to.m.count; i++)
    for (int64_t j = 0; j < to.n.count; j++)
      to.at[i * to.stride + j] += from.at[i * from.stride + j];
}

// A long sum is a tree of short ones. Each level below the first takes one block from `spare`.
static void sum_block(product *p, block c, span k, real *spare) {
  const rt_dot_schedule *s = &p->dot->schedule;
  int64_t step = s->block_k;
  while (step * DOT_SUM_TERMS < k.count) step *= DOT_SUM_TERMS;
  for (int64_t done = 0; done < k.count; done += step) {
    span part = part_of(k, done, step);
    if (step == s->block_k) {
      (s->is_along_k ? multiply_along_k : multiply_along_n)(p, c, part, done);
    } else if (!done) {
      sum_block(p, c, part, spare);
    } else {
      block aside = {c.m, c.n, spare, s->block_n};
      sum_block(p, aside, part, spare + s->block_m * s->block_n);
      add_block(c, aside);
    }
  }
}

static void compute_block(product *p, real *c, span m, span n) {
  const rt_dot_schedule *s = &p->dot->schedule;
  span k = {0, s->k};
  if (!dot_is_scattered(s)) {
    sum_block(p, (block){m, n, c + m.start * s->n + n.start, s->n}, k, p->sums);
    return;
  }
  sum_block(p, (block){m, n, p->sums, s->block_n}, k, p->sums + s->block_m * s->block_n);
  for (int64_t i = 0; i < m.count; i++)
    for (int64_t j = 0; j < n.count; j++)
      c[(n.start + j) * s->m + m.start + i] = p->sums[i * s->block_n + j];
}

static void compute_part(product *p, void *const *buffers, int64_t batch, span m, span n) {
  const rt_dot *dot = p->dot;
  const rt_dot_schedule *s = &dot->schedule;
  p->a = (const real *)buffers[s->is_swapped] + dot->a_offset + offset_in(IN_A, &dot->batch, batch);
  p->b =
      (const real *)buffers[!s->is_swapped] + dot->b_offset + offset_in(IN_B, &dot->batch, batch);
  real *c = (real *)buffers[2] + batch * s->m * s->n;
  for (int64_t j = 0; j < n.count; j += s->block_n)
    for (int64_t i = 0; i < m.count; i += s->block_m)
      compute_block(p, c, part_of(m, i, s->block_m), part_of(n, j, s->block_n));
}

static void compute_rows(product *p, void *const *buffers, int64_t begin, int64_t end) {
  const rt_dot_schedule *s = &p->dot->schedule;
  int64_t height = s->is_swapped ? s->n : s->m;
  for (int64_t batch = begin / height; batch * height < end; batch++) {
    int64_t start = MAX(begin - batch * height, 0);
    span rows = {start, MIN(end - batch * height, height) - start};
    compute_part(p, buffers, batch, s->is_swapped ? (span){0, s->m} : rows,
                 s->is_swapped ? rows : (span){0, s->n});
  }
}

// Tasks go down c, then across it. Neighbours are joined, so that they share what is packed.
static void compute_tasks(product *p, void *const *buffers, int64_t begin, int64_t end) {
  const rt_dot_schedule *s = &p->dot->schedule;
  int64_t down = ceil_div(s->m, s->task_m), across = ceil_div(s->n, s->task_n);
  int64_t i = begin % down, j = begin / down % across, batch = begin / down / across;
  for (int64_t left = end - begin; left;) {
    int64_t height = MIN(left, down - i);
    int64_t width = height < down ? 1 : left >= (across - j) * down ? across - j : left / down;
    compute_part(p, buffers, batch, part_of((span){0, s->m}, i * s->task_m, height * s->task_m),
                 part_of((span){0, s->n}, j * s->task_n, width * s->task_n));
    left -= height * width, i = 0, j += width;
    if (j == across) j = 0, batch++;
  }
}

static real *operand_in(void *const *buffers, int number, rt_dot_row row) {
  if (!row.index_size) return buffers[number];
  const void *index = buffers[row.buffer];
  int64_t wanted = row.index_size == 4 ? *(const int32_t *)index : *(const int64_t *)index;
  return (real *)buffers[number] + MAX(MIN(wanted, row.last), 0) * row.stride;
}

static int compute_product(void *const *given, int64_t begin, int64_t end, const rt_dot *dot,
                           char *workspace) {
  const rt_dot_schedule *s = &dot->schedule;
  void *buffers[] = {operand_in(given, 0, dot->rows[0]), operand_in(given, 1, dot->rows[1]),
                     given[2 + !!dot->rows[0].index_size + !!dot->rows[1].index_size]};
  dot_layout at = dot_lay_out(dot);
  int64_t rows[DOT_STRIP_M], packed_rows[DOT_STRIP_M];
  product p = {dot,
               .rows = {rows},
               .columns = {(int64_t *)(workspace + at.columns)},
               .a_depths = {(int64_t *)(workspace + at.a_depths)},
               .b_depths = {(int64_t *)(workspace + at.b_depths)},
               .packed_rows = packed_rows,
               .packed_a_depths = (int64_t *)(workspace + at.packed_a_depths),
               .packed_b_depths = (int64_t *)(workspace + at.packed_b_depths),
               .a_depth_lines = (int64_t *)(workspace + at.a_depth_lines),
               .b_depth_lines = (int64_t *)(workspace + at.b_depth_lines),
               .b_column_lines = (int64_t *)(workspace + at.b_column_lines),
               .c_column_lines = (int64_t *)(workspace + at.c_column_lines),
               .wishes = (const real **)(workspace + at.wishes),
               .packed_a = (real *)(workspace + at.packed_a),
               .packed_b = (real *)(workspace + at.packed_b),
               .sums = (real *)(workspace + at.sums)};
  if (s->packs_a) fill_steps(p.packed_a_depths, s->block_k, 0, DOT_TILE_M);
  if (s->pack_b_from <= s->m) fill_steps(p.packed_b_depths, s->block_k, 0, TILE_N);
  (s->by_rows ? compute_rows : compute_tasks)(&p, buffers, begin, end);
  return 0;
}
