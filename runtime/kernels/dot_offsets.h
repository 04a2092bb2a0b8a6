// Where the elements of a product's operands lie, as tables of offsets.
#pragma once

#include "runtime/dot.h"
#include "runtime/kernels/vector.h"

typedef struct {
  int64_t start, count;
} span;

// The offsets of some positions along a group of axes. Batches mostly ask for the same ones.
typedef struct {
  int64_t *at;
  span held;
} offset_table;

typedef enum { IN_A, IN_B } operand;

SPECIALIZED int64_t stride_in(operand which, rt_dot_axis axis) {
  return which == IN_A ? axis.a_stride : axis.b_stride;
}

SPECIALIZED int64_t offset_in(operand which, const rt_dot_axes *group, int64_t position) {
  int64_t offset = 0;
  for (int64_t i = group->count - 1; i; i--) {
    offset += position % group->axes[i].extent * stride_in(which, group->axes[i]);
    position /= group->axes[i].extent;
  }
  return offset + position * stride_in(which, group->axes[0]);
}

static inline void fill_steps(int64_t *offsets, int64_t count, int64_t first, int64_t step) {
  for (int64_t i = 0; i < count; i++, first += step) offsets[i] = first;
}

SPECIALIZED const int64_t *locate(offset_table *table, operand which, const rt_dot_axes *group,
                                  span wanted) {
  if (table->held.start == wanted.start && table->held.count >= wanted.count) return table->at;
  rt_dot_axis inner = group->axes[group->count - 1];
  for (int64_t done = 0, count; done < wanted.count; done += count) {
    int64_t position = wanted.start + done;
    count = wanted.count - done;
    if (group->count > 1) count = MIN(count, inner.extent - position % inner.extent);
    fill_steps(table->at + done, count, offset_in(which, group, position), stride_in(which, inner));
  }
  table->held = wanted;
  return table->at;
}

// The part of `whole` that starts `done` into it.
static inline span part_of(span whole, int64_t done, int64_t limit) {
  return (span){whole.start + done, MIN(whole.count - done, limit)};
}
