// An array that is put together from a few parts, and taken apart again, need never exist. Under
// vmap that is every small vector and matrix. Such an array is held as its components: one array
// for each position along its split axes, which have an extent of 1 there.
#pragma once

#include "ir/graph.h"

typedef uint32_t axis_set; // a bit for each

static inline bool has_axis(axis_set axes, int axis) { return axes >> axis & 1; }

// Of a value that is computed by components. With no axes, it has one, which is itself.
typedef struct {
  axis_set axes;
  const void *origin; // the lowest insert, or the carry, that its components come from
  bool is_chosen, is_needed_whole;
  int late_steps; // from the last value that was chosen for a gain
  value *components;
} split;

// From values to their `split`s. Empty if none is chosen.
map choose_splits(graph *g);

// Or NULL.
split *chosen_split(const map *splits, value v);

int64_t component_count(ints shape, axis_set axes);

// Across a reshape: the axes of `to` that share elements' positions with those of `from`.
axis_set axes_reshaped(ints from, axis_set axes, ints to);
