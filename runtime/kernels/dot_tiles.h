// The innermost loops of a product: a tile of c, in registers. An element's bits do not depend on
// the size of its tile or on its place there.
#pragma once

#include "runtime/kernels/dot_layout.h"
#include "runtime/kernels/real.h"

enum {
  TILE_VECTORS = VECTOR_REGISTERS / 8,
  TILE_N = TILE_VECTORS * LANES,
  THIN_VECTORS = 8, // sums in a tile of one or two rows, so that no step waits for the last
  ALONG_K_M = VECTOR_REGISTERS / 8,
  ALONG_K_N = 4,
};

// Offsets come from tables, which serve any number of axes.
typedef struct {
  const real *a;
  const int64_t *a_depths, *b_depths;
  int64_t depth, c_stride;
  bool adds;              // to what c holds
  int64_t a_step, b_step; // of the tables, or 0. A narrow tile has no loads to spare for them.
} tile_operands;

// What a full tile does besides its sums, in the time that the load and store units have to spare.
typedef struct {
  const real *const *wishes; // cache lines to prefetch, DOT_WISHES_PER_STEP at a time
  int64_t wishing_steps;
  real *packed_b; // if set, gets a copy of the tile's panel of b
} errands;

typedef struct {
  int height, vectors;
  bool is_ragged, packs_b; // only a ragged tile has a last vector that is not full
} tile_form;

SPECIALIZED vector load_part(const real *row, int j, tile_form form, lane_mask mask) {
  return form.is_ragged && j == form.vectors - 1 ? load_masked(row + j * LANES, mask, 0)
                                                 : load(row + j * LANES);
}

SPECIALIZED void step_along_n(vector sums[][THIN_VECTORS], const real *const *a, int64_t a_depth,
                              const real *b, real *packed_b, tile_form form, lane_mask mask) {
  vector across[THIN_VECTORS];
  UNROLLED_FOR (int j = 0; j < form.vectors; j++) across[j] = load_part(b, j, form, mask);
  UNROLLED_FOR (int i = 0; i < form.height; i++)
    UNROLLED_FOR (int j = 0; j < form.vectors; j++)
      sums[i][j] = multiply_add(a[i][a_depth], across[j], sums[i][j]);
  UNROLLED_FOR (int j = 0; form.packs_b && j < form.vectors; j++)
    store(packed_b + j * LANES, across[j]);
}

// Vectors run along n.
SPECIALIZED void tile_along_n(const tile_operands *t, const int64_t *rows, const real *b, real *c,
                              int64_t width, tile_form form, errands also) {
  const real *a[DOT_TILE_M];
  vector sums[DOT_TILE_M][THIN_VECTORS];
  int64_t last = width - (form.vectors - 1) * LANES, c_stride = t->c_stride;
  lane_mask mask = first_lanes(last);
  UNROLLED_FOR (int i = 0; i < form.height; i++) {
    a[i] = t->a + rows[i];
    __asm__("" : "+r"(a[i])); // or the sum is done again in every step
    UNROLLED_FOR (int j = 0; j < form.vectors; j++) sums[i][j] = 0;
  }
  const int64_t *a_depths = t->a_depths, *b_depths = t->b_depths;
  int64_t k = 0, depth = t->depth;
  for (; k < also.wishing_steps; k++) {
    UNROLLED_FOR (int i = 0; i < DOT_WISHES_PER_STEP; i++)
      __builtin_prefetch(also.wishes[k * DOT_WISHES_PER_STEP + i], 0, 2);
    step_along_n(sums, a, a_depths[k], b + b_depths[k],
                 form.packs_b ? also.packed_b + k * TILE_N : NULL, form, mask);
  }
  bool is_narrow = VECTOR_BYTES < RT_ALIGNMENT && form.height > DOT_TILE_M / 2 && !form.packs_b;
  if (is_narrow && t->a_step && t->b_step) {
    int64_t a_step = t->a_step, b_step = t->b_step, a_depth = *a_depths + k * a_step;
    for (b += *b_depths + k * b_step; k < depth; k++, a_depth += a_step, b += b_step)
      step_along_n(sums, a, a_depth, b, NULL, form, mask);
  }
  for (; k < depth; k++)
    step_along_n(sums, a, a_depths[k], b + b_depths[k],
                 form.packs_b ? also.packed_b + k * TILE_N : NULL, form, mask);
  if (t->adds)
    UNROLLED_FOR (int i = 0; i < form.height; i++)
      UNROLLED_FOR (int j = 0; j < form.vectors; j++)
        sums[i][j] += load_part(c + i * c_stride, j, form, mask);
  UNROLLED_FOR (int i = 0; i < form.height; i++)
    UNROLLED_FOR (int j = 0; j < form.vectors; j++) {
      real *to = c + i * c_stride + j * LANES;
      if (form.is_ragged && j == form.vectors - 1)
        store_first(to, sums[i][j], last);
      else
        store(to, sums[i][j]);
    }
}

SPECIALIZED void tile_of_any_width(const tile_operands *t, const int64_t *rows, const real *b,
                                   real *c, int64_t width, int height, errands also) {
  UNROLLED_FOR (int vectors = 1; vectors <= TILE_VECTORS; vectors++) {
    if (width == vectors * LANES)
      tile_along_n(t, rows, b, c, width, (tile_form){height, vectors}, also);
    if (width / LANES == vectors - 1 && width % LANES)
      tile_along_n(t, rows, b, c, width, (tile_form){height, vectors, true}, also);
  }
}

// A row of tiles, which share the errands. Their panels of b lie `b_step` apart.
__attribute__((noinline)) static void tiles_along_n(const tile_operands *t, const int64_t *rows,
                                                    int64_t height, const real *b, int64_t b_step,
                                                    real *c, int64_t width, const errands *each) {
  errands also = *each;
  UNROLLED_FOR (int known = 1; known <= DOT_TILE_M; known++) {
    if (height != known) continue;
    int wide = THIN_VECTORS / known * LANES;
    for (; known <= 2 && b_step == TILE_N && wide > TILE_N && width >= wide;
         width -= wide, b += wide, c += wide)
      tile_along_n(t, rows, b, c, wide, (tile_form){known, THIN_VECTORS / known}, (errands){0});
    for (; width > 0; width -= TILE_N, b += b_step, c += TILE_N) {
      tile_of_any_width(t, rows, b, c, MIN(width, TILE_N), known,
                        known > DOT_TILE_M / 2 ? also : (errands){0});
      also.wishes += also.wishing_steps * DOT_WISHES_PER_STEP;
    }
  }
}

// The same for full tiles that read b where it lies, and pack it for the rows to come.
static inline void packing_tiles(const tile_operands *t, const int64_t *rows, const real *b,
                                 real *c, int64_t width, real *packed_b) {
  for (int64_t j = 0; j < width; j += TILE_N)
    tile_along_n(t, rows, b + j, c + j, TILE_N, (tile_form){DOT_TILE_M, TILE_VECTORS, false, true},
                 (errands){.packed_b = packed_b + j * t->depth});
}

// The sums of neighbouring lanes: those of `a`, then those of `b`.
SPECIALIZED vector add_pairs(vector a, vector b) {
  vector even, odd;
  UNROLLED_FOR (int i = 0; i < LANES; i++) {
    even[i] = 2 * i < LANES ? a[2 * i % LANES] : b[2 * i % LANES];
    odd[i] = 2 * i < LANES ? a[2 * i % LANES + 1] : b[2 * i % LANES + 1];
  }
  return even + odd;
}

// Adds up the lanes of each of ALONG_K_N vectors.
SPECIALIZED void add_lanes(vector *sums, real *totals) {
  int count = ALONG_K_N;
  UNROLLED_FOR (int round = 0; round < __builtin_ctz(LANES); round++) {
    sums[0] = add_pairs(sums[0], sums[count > 1]);
    if (count > 2) sums[1] = add_pairs(sums[2], sums[3]);
    count = MAX(count / 2, 1);
  }
  UNROLLED_FOR (int j = 0; j < ALONG_K_N; j++) totals[j] = sums[j / LANES][j % LANES];
}

SPECIALIZED void step_along_k(vector sums[][ALONG_K_N], const real *const *a, const real *const *b,
                              int64_t k, int64_t count, int height, int width) {
  vector down[ALONG_K_M];
  UNROLLED_FOR (int i = 0; i < height; i++)
    down[i] = count < LANES ? load_masked(a[i] + k, first_lanes(count), 0) : load(a[i] + k);
  UNROLLED_FOR (int j = 0; j < width; j++) {
    vector other = count < LANES ? load_masked(b[j] + k, first_lanes(count), 0) : load(b[j] + k);
    UNROLLED_FOR (int i = 0; i < height; i++) sums[i][j] = multiply_add(down[i], other, sums[i][j]);
  }
}

// Vectors run along k, which is contiguous in both operands.
SPECIALIZED void tile_along_k(const tile_operands *t, const int64_t *rows, const real *b,
                              const int64_t *columns, real *c, int height, int width) {
  const real *a_lines[ALONG_K_M], *b_lines[ALONG_K_N];
  vector sums[ALONG_K_M][ALONG_K_N] = {0};
  UNROLLED_FOR (int i = 0; i < height; i++) a_lines[i] = t->a + rows[i];
  UNROLLED_FOR (int j = 0; j < width; j++) b_lines[j] = b + columns[j];
  int64_t whole = t->depth & -LANES, rest = t->depth & (LANES - 1);
  for (int64_t k = 0; k < whole; k += LANES)
    step_along_k(sums, a_lines, b_lines, k, LANES, height, width);
  if (rest) step_along_k(sums, a_lines, b_lines, whole, rest, height, width);
  UNROLLED_FOR (int i = 0; i < height; i++) {
    real totals[ALONG_K_N], *to = c + i * t->c_stride;
    add_lanes(sums[i], totals);
    if (t->adds)
      UNROLLED_FOR (int j = 0; j < width; j++) totals[j] += to[j];
    UNROLLED_FOR (int j = 0; j < width; j++) to[j] = totals[j];
  }
}

// A column of tiles, either ALONG_K_N wide or 1.
SPECIALIZED void tiles_along_k(tile_operands t, const int64_t *rows, int64_t height, const real *b,
                               const int64_t *columns, real *c, int width) {
  for (int64_t i = 0; i < height; i += ALONG_K_M)
    UNROLLED_FOR (int known = 1; known <= ALONG_K_M; known++)
      if (MIN(height - i, ALONG_K_M) == known)
        tile_along_k(&t, rows + i, b, columns, c + i * t.c_stride, known, width);
}
