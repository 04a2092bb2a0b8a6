// What a product's plan and its routine agree on.
#pragma once

#include "lib/support/numbers.h"
#include "runtime/dot.h"

enum {
  DOT_TILE_M = 6,          // rows of c in registers: their addresses in a must fit in registers too
  DOT_STRIP_M = 48,        // rows of a that are located at once: whole tiles and cache lines
  DOT_PANEL = 4,           // vectors that the width of a block of b is a multiple of
  DOT_SUM_TERMS = 64,      // partial sums that are added in a row, which bounds the rounding error
  DOT_WISHES_PER_STEP = 2, // cache lines that a tile prefetches
  DOT_MOST_WISHES = 3072,  // for one row of tiles
};

static inline bool dot_prefetches(const rt_dot_schedule *s) {
  return s->prefetches_a || s->prefetches_b || s->prefetches_c;
}

// Offsets in the workspace, in bytes.
typedef struct {
  int64_t a_depths, b_depths, packed_a_depths, packed_b_depths, columns;
  int64_t a_depth_lines, b_depth_lines, b_column_lines, c_column_lines, wishes;
  int64_t packed_a, packed_b, sums, end;
} dot_layout;

static inline int64_t dot_reserve(int64_t *end, int64_t bytes) {
  int64_t start = *end;
  *end += (bytes + RT_ALIGNMENT - 1) & -RT_ALIGNMENT;
  return start;
}

static inline dot_layout dot_lay_out(const rt_dot *dot) {
  const rt_dot_schedule *s = &dot->schedule;
  int64_t entry = sizeof(int64_t), line = s->block_k * dot->element_size;
  int64_t depths = s->is_along_k && !s->packs_a ? 0 : (s->block_k + 1) * entry;
  int64_t columns = (s->block_n + 1) * entry;
  dot_layout at = {0};
  at.a_depths = dot_reserve(&at.end, depths);
  at.b_depths = dot_reserve(&at.end, depths);
  at.packed_a_depths = dot_reserve(&at.end, s->packs_a * depths);
  at.packed_b_depths = dot_reserve(&at.end, depths);
  at.columns = dot_reserve(&at.end, columns);
  at.a_depth_lines = dot_reserve(&at.end, s->prefetches_a * depths);
  at.b_depth_lines = dot_reserve(&at.end, s->prefetches_b * depths);
  at.b_column_lines = dot_reserve(&at.end, s->prefetches_b * columns);
  at.c_column_lines = dot_reserve(&at.end, s->prefetches_c * columns);
  at.wishes = dot_reserve(&at.end, dot_prefetches(s) * (DOT_MOST_WISHES * entry + columns));
  at.packed_a = dot_reserve(&at.end, s->packs_a * line * (s->is_along_k ? s->m : DOT_STRIP_M));
  at.packed_b = dot_reserve(&at.end, s->pack_b_from <= s->m ? line * s->block_n : 0);
  at.sums = dot_reserve(&at.end, s->sum_levels * s->block_m * s->block_n * dot->element_size);
  return at;
}

// NOLINTNEXTLINE(*ArrayBound): a plan leaves at least one
static inline rt_dot_axis innermost_of(const rt_dot_axes *group) {
  return group->axes[group->count - 1];
}

// Whether c[i, j + 1] is not next to c[i, j].
static inline bool dot_is_scattered(const rt_dot_schedule *s) { return s->is_swapped && s->m > 1; }
