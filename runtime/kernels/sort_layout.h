// What a sort's plan and its routine agree on.
#pragma once

#include <stdbool.h>

#include "lib/support/numbers.h"
#include "runtime/sort.h"

enum {
  SORT_NETWORK_WORDS = 4096, // the most that a network sorts
  SORT_DIGIT_BITS = 11,      // the widest digit of a radix sort
  SORT_DIGITS = 4,
  SORT_INSERTED = 32, // the most keys that are kept in order by insertion
};

// A selection bounds the keys that it wants by the minima of this many groups.
static inline int64_t sort_groups(const rt_argsort *sort) {
  return next_power_of_two(MAX(2 * sort->count, 64));
}

static inline bool sort_selects(const rt_argsort *sort) {
  return 4 * sort_groups(sort) <= sort->length;
}

// Insertion takes length * count steps, but on a vector of rows at once. Few CPUs order 64-bit
// lanes quickly.
static inline bool sort_inserts(const rt_argsort *sort) {
  if (sort->key_size == 8) return sort->length <= SORT_INSERTED / 4;
  return sort->length <= SORT_INSERTED || (sort->count <= SORT_INSERTED / 2 && !sort_selects(sort));
}

// The workspace has two arrays of this many 64-bit words, then the counts of digits.
static inline int64_t sort_capacity(const rt_argsort *sort) {
  if (sort_selects(sort)) return 2 * sort_groups(sort);
  if (sort->length > SORT_NETWORK_WORDS) return round_up(sort->length, 8);
  return next_power_of_two(MAX(sort->length, 8));
}
