// Lists the cache lines that a product will want next, for its tiles to prefetch. The parts of rows
// that a block takes are too short, and too far apart, for the hardware to do it.
#pragma once

#include <stdlib.h>

#include "runtime/kernels/dot_offsets.h"
#include "runtime/kernels/dot_tiles.h"

enum { LINE = RT_ALIGNMENT / REAL_BYTES };

// Enough offsets along a group of axes to touch every cache line there.
typedef struct {
  const int64_t *at;
  int64_t count;
} line_offsets;

// The lines at start + outer[i] + inner[j].
typedef struct {
  const real *start;
  line_offsets outer, inner;
} line_grid;

typedef struct {
  const real **at;
  int64_t count;
} wish_list;

// `room` takes one more than the count.
static inline line_offsets lines_of_run(int64_t *room, span run) {
  int64_t count = ceil_div(run.count, LINE);
  fill_steps(room, count, run.start, LINE);
  room[count] = run.start + run.count - 1;
  return (line_offsets){room, count + 1};
}

SPECIALIZED line_offsets lines_along(int64_t *room, operand which, const rt_dot_axes *group,
                                     span wanted) {
  int64_t stride = group->count == 1 ? stride_in(which, group->axes[0]) : 0, kept = 1;
  if (stride == 1) return lines_of_run(room, wanted);
  locate(&(offset_table){room}, which, group, wanted);
  if (stride >= LINE) return (line_offsets){room, wanted.count};
  for (int64_t i = 1; i < wanted.count; i++)
    if (i + 1 == wanted.count || (uint64_t)(room[i + 1] - room[kept - 1]) > LINE)
      room[kept++] = room[i];
  return (line_offsets){room, kept};
}

static inline int64_t spacing(line_offsets lines) {
  return lines.count > 1 ? llabs(lines.at[1] - lines.at[0]) : 0;
}

// In the order of memory.
static inline line_grid grid_of(const real *start, line_offsets x, line_offsets y) {
  return spacing(x) < spacing(y) ? (line_grid){start, y, x} : (line_grid){start, x, y};
}

SPECIALIZED void list_lines(wish_list *list, const real *start, line_offsets outer,
                            line_offsets inner) {
  const real **restrict next = list->at + list->count;
  for (int64_t i = 0; i < outer.count; i++, next += inner.count)
    for (int64_t j = 0; j < inner.count; j++) next[j] = start + outer.at[i] + inner.at[j];
  list->count = next - list->at;
}

// Moves the first of so many parts of the grid to the list, or as much as there is room for.
static void wish_for(wish_list *list, line_grid *grid, int64_t parts) {
  if (!grid->outer.count) return;
  line_offsets part = {grid->outer.at, MIN(ceil_div(grid->outer.count, parts),
                                           (DOT_MOST_WISHES - list->count) / grid->inner.count)};
  if (grid->inner.count < LINE / 2)
    list_lines(list, grid->start, grid->inner, part);
  else
    list_lines(list, grid->start, part, grid->inner);
  grid->outer.at += part.count, grid->outer.count -= part.count;
}

// Equal shares for the tiles of a row. The last line fills up the last share.
static errands share_out(wish_list *list, int64_t tiles, int64_t depth) {
  int64_t per_step = tiles * DOT_WISHES_PER_STEP;
  int64_t steps = MIN(ceil_div(list->count, per_step), depth);
  for (int64_t i = list->count; i < steps * per_step; i++) list->at[i] = list->at[i - 1];
  return (errands){list->at, steps};
}
