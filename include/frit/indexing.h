/* Reading and updating parts of arrays.
 *
 * An index is one item or a FRIT_LIST of them, as between NumPy's brackets: an integer, a slice,
 * FRIT_ELLIPSIS, FRIT_NEW_AXIS, or an integer array. Negative positions count from the end. A
 * number that is out of range is an error. A traced position that is out of range is clamped when
 * reading, and skipped when updating, as in JAX. */
#ifndef FRIT_INDEXING_H
#define FRIT_INDEXING_H

#include <frit/apply.h>

/* start:stop:step, with FRIT_OPEN for a part that is left out. */
static inline frit_argument frit_slice(int64_t start, int64_t stop, int64_t step) {
  const int64_t parts[] = {start, stop, step};
  return frit_argument_of(FRIT_ARGUMENT_SLICE, parts, sizeof parts);
}

#define FRIT_ALL frit_slice(FRIT_OPEN, FRIT_OPEN, 1)
#define FRIT_ELLIPSIS frit_argument_of(FRIT_ARGUMENT_ELLIPSIS, "", 0)
#define FRIT_NEW_AXIS FRIT_NONE

/* frit_index(x, 0, FRIT_ALL, rows) is x[0, :, rows]. */
#define frit_index(x, ...) FRIT_OP2("index", x, FRIT_LIST(__VA_ARGS__))

/* A new value: x with `update` broadcast, converted to x's dtype, and put in or combined at the
 * index. Repeated positions are applied in order. Where x has no other use, no copy is made. The
 * index may also be one bool mask of x's first axes, if the update does not vary along them. */
#define frit_index_set(x, index, update) FRIT_OP3("index_set", x, index, update)
#define frit_index_add(x, index, update) FRIT_OP3("index_add", x, index, update)
#define frit_index_multiply(x, index, update) FRIT_OP3("index_multiply", x, index, update)
#define frit_index_min(x, index, update) FRIT_OP3("index_min", x, index, update)
#define frit_index_max(x, index, update) FRIT_OP3("index_max", x, index, update)

/* The mode "wrap" or "clip" brings any position into range.
 * (x, positions, axis, .mode) */
#define frit_take(x, positions, ...) FRIT_OP3("take", x, positions, __VA_ARGS__)

#define frit_take_along_axis(x, positions, axis) FRIT_OP3("take_along_axis", x, positions, axis)

/* `starts` is a list of a number or a scalar value for each axis. A negative one counts from the
 * end, and each is then clamped so that the part fits. */
#define frit_dynamic_slice(x, starts, sizes) FRIT_OP3("dynamic_slice", x, starts, sizes)
#define frit_dynamic_update_slice(x, update, starts)                                               \
  FRIT_OP3("dynamic_update_slice", x, update, starts)

#endif
