// Which buffers of a call share memory.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  uintptr_t start, end;
} extent;

// The memory that a call writes. Starts as {room for all of it}.
typedef struct {
  extent *at;
  int count;
} extents;

static inline extent extent_of(const void *data, size_t bytes) {
  return (extent){(uintptr_t)data, (uintptr_t)data + bytes};
}

static inline void extents_add(extents *list, extent e) {
  if (e.start != e.end) list->at[list->count++] = e;
}

// Sorts them, and returns false if any two overlap.
bool extents_sort_apart(extents *list);

// Whether any in the sorted list overlaps `e`.
static inline bool extents_meet(const extents *list, extent e) {
  int low = 0, high = list->count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (list->at[middle].end <= e.start)
      low = middle + 1;
    else
      high = middle;
  }
  return low < list->count && list->at[low].start < e.end && e.start != e.end;
}
