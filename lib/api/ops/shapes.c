// The ops of <frit/shapes.h>.
#include <inttypes.h>

#include "api/ops/request.h"
#include "ops/axes.h"
#include "ops/linalg.h"
#include "ops/promote.h"

static value first(const request *r) { return operand(r, r->arguments[0]); }

static value with_rank_from(const request *r, value x, int least) {
  if (rank_of(r->g, x) < least)
    refuse(r, "needs %d axes or more, but got %s", least, describe(r, x));
  return x;
}

// Puts axes of extent 1 in front.
static value raised(graph *g, value x, int rank) {
  return op_reshape(g, x,
                    ints_join(g, ints_repeat(g, 1, MAX(rank - rank_of(g, x), 0)), shape_of(g, x)));
}

static ints backwards(graph *g, ints list) {
  int64_t *reversed = NEW(g->job, int64_t, list.count);
  for (int i = 0; i < list.count; i++) reversed[i] = list.at[list.count - 1 - i];
  return (ints){list.count, reversed};
}

static value axes_reversed(graph *g, value x) {
  return op_transpose(g, x, backwards(g, ints_range(g, 0, rank_of(g, x))));
}

// The shape, with its extent of -1 worked out.
static ints completed(const request *r, value x, ints shape) {
  graph *g = r->g;
  int unknown = ints_find(shape, -1);
  if (unknown < 0) return shape;
  int64_t known = type_get(g, FRIT_BOOL, ints_splice(g, shape, unknown, 1, NO_INTS))->count;
  if (!known || count_of(g, x) % known)
    refuse(r, "cannot make %s from %s", ints_text(g, shape), describe(r, x));
  return ints_splice(g, shape, unknown, 1, INTS(count_of(g, x) / known));
}

// With no shape, it flattens.
static value reshape(const request *r) {
  graph *g = r->g;
  value x = first(r);
  ints shape = is_given(r, "shape") ? completed(r, x, get_ints(r, "shape"))
                                    : ints_repeat(g, count_of(g, x), 1);
  if (!get_choice(r, "order", "C F")) return op_reshape(g, x, shape);
  return axes_reversed(g, op_reshape(g, axes_reversed(g, x), backwards(g, shape)));
}

static value expand_dims(const request *r) {
  value x = first(r);
  ints axes = ints_in(r, get(r, "axis"));
  return op_expand(r->g, x, checked_axes(r, axes, rank_of(r->g, x) + axes.count));
}

static value squeeze(const request *r) {
  value x = first(r);
  ints shape = shape_of(r->g, x), axes = get_axes(r, "axis", shape.count), kept = NO_INTS;
  for (int i = 0; i < shape.count; i++) {
    bool is_named = ints_find(axes, i) >= 0;
    if (is_named && shape.at[i] != 1 && is_given(r, "axis"))
      refuse(r, "axis %d of %s does not have one element", i, describe(r, x));
    if (!is_named || shape.at[i] != 1) kept = ints_join(r->g, kept, INTS(shape.at[i]));
  }
  return op_reshape(r->g, x, kept);
}

static value broadcast_to(const request *r) {
  return stretch(r, first(r), ints_in(r, get(r, "shape")));
}

static value transpose(const request *r) {
  value x = first(r);
  if (!is_given(r, "axes")) return axes_reversed(r->g, x);
  return op_transpose(r->g, x, get_axes(r, "axes", rank_of(r->g, x)));
}

static value matrix_transpose(const request *r) {
  return op_matrix_transpose(r->g, with_rank_from(r, first(r), 2));
}

static value swapaxes(const request *r) {
  value x = first(r);
  int rank = rank_of(r->g, x), a = get_axis(r, "axis1", rank, 0), b = get_axis(r, "axis2", rank, 0);
  return a == b ? x : op_move_axes(r->g, x, INTS(a, b), INTS(b, a));
}

static value moveaxis(const request *r) {
  value x = first(r);
  int rank = rank_of(r->g, x);
  ints from = get_axes(r, "source", rank), to = get_axes(r, "destination", rank);
  if (from.count != to.count) refuse(r, "needs a destination for each source");
  return op_move_axes(r->g, x, from, to);
}

static values parts_given(const request *r) {
  values parts = promoted(r, items_of(r, r->arguments[0]));
  if (!is_list(r->arguments[0]) || !parts.count) refuse(r, "needs a list of one array or more");
  return parts;
}

static value concatenate(const request *r) {
  values parts = parts_given(r);
  return op_concatenate(r->g, parts, get_axis(r, "axis", rank_of(r->g, parts.at[0]), 0));
}

static value stack(const request *r) {
  values parts = parts_given(r);
  return op_stack(r->g, parts, get_axis(r, "axis", rank_of(r->g, parts.at[0]) + 1, 0));
}

// The variant is the least rank: 1 for hstack, and 2 for vstack.
static value stack_raised(const request *r) {
  values parts = parts_given(r);
  for (int i = 0; i < parts.count; i++) parts.at[i] = raised(r->g, parts.at[i], r->row->variant);
  return op_concatenate(r->g, parts, r->row->variant == 1 && rank_of(r->g, parts.at[0]) > 1);
}

static values equal_parts(const request *r, value x, int axis, int64_t count) {
  int64_t extent = shape_of(r->g, x).at[axis];
  if (count < 1 || count > MAX_OPS || (r->row->variant && extent % count))
    refuse(r, "cannot cut axis %d of %s into %" PRId64 " parts", axis, describe(r, x), count);
  values parts = values_create(r->g, (int)count);
  for (int i = 0; i < count; i++)
    parts.at[i] = op_slice_axis(r->g, x, axis, i * (extent / count) + MIN(i, extent % count),
                                extent / count + (i < extent % count));
  return parts;
}

// The variant is whether parts must be equal.
static values split(const request *r) {
  value x = first(r);
  int axis = get_axis(r, "axis", rank_of(r->g, x), 0);
  frit_argument sections = get(r, "indices_or_sections");
  if (is_number(sections)) return equal_parts(r, x, axis, integer_in(r, sections));
  int64_t extent = shape_of(r->g, x).at[axis], start = 0;
  ints cuts = ints_join(r->g, ints_in(r, sections), INTS(extent));
  values parts = values_create(r->g, cuts.count);
  for (int i = 0; i < cuts.count; i++) {
    int64_t stop = cuts.at[i] < 0 ? MAX(cuts.at[i] + extent, 0) : MIN(cuts.at[i], extent);
    parts.at[i] = op_slice_axis(r->g, x, axis, start, MAX(stop - start, 0));
    start = stop;
  }
  return parts;
}

static values unstack(const request *r) {
  value x = first(r);
  ints shape = shape_of(r->g, x);
  int axis = get_axis(r, "axis", shape.count, 0);
  values parts = shape.at[axis] ? equal_parts(r, x, axis, shape.at[axis]) : (values){0};
  for (int i = 0; i < parts.count; i++)
    parts.at[i] = op_reshape(r->g, parts.at[i], ints_splice(r->g, shape, axis, 1, NO_INTS));
  return parts;
}

static value flip(const request *r) {
  value x = first(r);
  return op_reverse(r->g, x, get_axes(r, "axis", rank_of(r->g, x)));
}

static value roll(const request *r) {
  graph *g = r->g;
  value x = first(r), y = is_given(r, "axis") ? x : op_flatten(g, x);
  ints shifts = ints_in(r, get(r, "shift")),
       axes = is_given(r, "axis") ? get_ints(r, "axis") : INTS(0);
  if (!shifts.count || !axes.count ||
      (shifts.count != axes.count && MIN(shifts.count, axes.count) != 1))
    refuse(r, "needs a shift for each axis");
  for (int i = 0; i < MAX(shifts.count, axes.count); i++)
    y = op_roll(g, y, checked_axis(r, axes.at[i % axes.count], rank_of(g, y)),
                shifts.at[i % shifts.count]);
  return op_reshape(g, y, shape_of(g, x));
}

// Copies along a new axis at `place`, which then merges with `axis`.
static value copied(const request *r, value x, int axis, int place, int64_t copies) {
  graph *g = r->g;
  ints shape = shape_of(g, x);
  if (copies == 1) return x;
  x = op_spread(g, x, ints_splice(g, shape, place, 0, INTS(copies)), INTS(place));
  return op_reshape(g, x, ints_splice(g, shape, axis, 1, INTS(shape.at[axis] * copies)));
}

static value tile(const request *r) {
  ints copies = ints_in(r, get(r, "reps"));
  value x = raised(r->g, first(r), copies.count);
  for (int i = 0, axis = rank_of(r->g, x) - copies.count; i < copies.count; i++, axis++)
    x = copied(r, x, axis, axis, copies.at[i]);
  return x;
}

static value repeat(const request *r) {
  int axis;
  value x = get_along_axis(r, &axis);
  return copied(r, x, axis, axis + 1, integer_in(r, get(r, "repeats")));
}

// (before, after) for each axis in turn.
static ints pad_widths(const request *r, int rank) {
  frit_arguments items = items_of(r, get(r, "pad_width"));
  ints given = NO_INTS;
  for (int i = 0; i < items.count && i <= 2 * FRIT_MAX_RANK; i++) {
    ints part = ints_in(r, items.at[i]);
    given = ints_join(r->g, given,
                      is_list(items.at[i]) && part.count == 1 ? ints_repeat(r->g, part.at[0], 2)
                                                              : part);
  }
  if (given.count != 1 && given.count != 2 && given.count != 2 * rank)
    refuse(r, "needs one width, a pair, or a pair for each of %d axes", rank);
  int64_t *widths = NEW(r->g->job, int64_t, 2 * rank);
  for (int i = 0; i < 2 * rank; i++) {
    widths[i] = given.at[i % given.count];
    if (widths[i] < 0) refuse(r, "a width is negative");
  }
  return (ints){2 * rank, widths};
}

static value pad(const request *r) {
  graph *g = r->g;
  value x = first(r);
  int rank = rank_of(g, x), mode = get_choice(r, "mode", "constant edge reflect symmetric wrap");
  ints widths = pad_widths(r, rank);
  int64_t low[FRIT_MAX_RANK], high[FRIT_MAX_RANK];
  for (int i = 0; i < rank; i++) {
    low[i] = widths.at[2 * i];
    high[i] = widths.at[2 * i + 1];
    if (mode) x = op_extend(g, x, i, low[i], high[i], (extension)(mode - 1));
  }
  if (mode) return x;
  frit_argument fill =
      is_given(r, "constant_values") ? get(r, "constant_values") : frit_from_integer(0);
  return op_pad(g, x, stretch(r, operand_as(r, fill, dtype_of(g, x)), NO_INTS), (ints){rank, low},
                (ints){rank, high}, ints_repeat(g, 0, rank));
}

static value sliding_window_view(const request *r) {
  graph *g = r->g;
  value x = first(r);
  int rank = rank_of(g, x);
  ints sizes = ints_in(r, get(r, "window_shape"));
  ints axes = is_given(r, "axis") ? get_ints(r, "axis") : ints_range(g, 0, rank);
  if (sizes.count != axes.count) refuse(r, "needs a size for each axis");
  for (int i = 0; i < axes.count; i++) {
    int axis = checked_axis(r, axes.at[i], rank);
    if (sizes.at[i] > shape_of(g, x).at[axis])
      refuse(r, "the window is larger than %s", describe(r, x));
    x = op_windows(g, x, INTS(axis), INTS(sizes.at[i]), INTS(1), INTS(1));
  }
  return x;
}

// The variant is whether it is the upper one.
static value triangle(const request *r) {
  graph *g = r->g;
  value x = with_rank_from(r, first(r), 1);
  if (rank_of(g, x) == 1) x = op_broadcast_to(g, x, INTS(count_of(g, x), count_of(g, x)));
  bool is_upper = r->row->variant;
  value is_low =
      op_diagonal_mask(g, is_upper ? OP_LT : OP_LE, shape_of(g, x), get_integer(r, "k", 0));
  return op_select(g, is_upper ? op_not(g, is_low) : is_low, x, op_like(g, x, 0));
}

static value diagonal(const request *r) {
  value x = with_rank_from(r, first(r), 2);
  ints axes = INTS(get_integer(r, "axis1", 0), get_integer(r, "axis2", 1));
  return op_diagonal(r->g, x, checked_axes(r, axes, rank_of(r->g, x)), get_integer(r, "offset", 0));
}

static value matrix_trace(const request *r) {
  value x = diagonal(r);
  x = op_convert(r->g, x, get_dtype(r, dtype_summing(dtype_of(r->g, x))));
  return op_reduce(r->g, OP_REDUCE_SUM, x, INTS(rank_of(r->g, x) - 1));
}

static value diag(const request *r) {
  graph *g = r->g;
  value x = first(r), zero = op_integer(g, dtype_of(g, x), 0);
  int64_t k = get_integer(r, "k", 0);
  if (rank_of(g, x) == 2) return op_diagonal(g, x, INTS(0, 1), k);
  if (rank_of(g, x) != 1) refuse(r, "needs a vector or a matrix, but got %s", describe(r, x));
  x = op_pad(g, x, zero, INTS(MAX(k, 0)), INTS(MAX(-k, 0)), INTS(0));
  ints shape = INTS(count_of(g, x), count_of(g, x));
  return op_select(g, op_diagonal_mask(g, OP_EQ, shape, k), op_broadcast_to(g, x, shape), zero);
}

const operation shape_operations[] = {
    {"reshape", "a shape | order", reshape},
    {"ravel", "a | order", reshape},
    {"expand_dims", "a axis", expand_dims},
    {"squeeze", "a | axis", squeeze},
    {"broadcast_to", "array shape", broadcast_to},
    {"transpose", "a | axes", transpose},
    {"matrix_transpose", "x", matrix_transpose},
    {"swapaxes", "a axis1 axis2", swapaxes},
    {"moveaxis", "a source destination", moveaxis},
    {"concatenate", "arrays | axis", concatenate},
    {"stack", "arrays | axis", stack},
    {"hstack", "tup", stack_raised, 1},
    {"vstack", "tup", stack_raised, 2},
    {"split", "ary indices_or_sections | axis", .variant = true, .build_many = split},
    {"array_split", "ary indices_or_sections | axis", .build_many = split},
    {"unstack", "x | axis", .build_many = unstack},
    {"flip", "m | axis", flip},
    {"roll", "a shift | axis", roll},
    {"tile", "A reps", tile},
    {"repeat", "a repeats | axis", repeat},
    {"pad", "array pad_width | constant_values mode", pad},
    {"sliding_window_view", "x window_shape | axis", sliding_window_view},
    {"tril", "m | k", triangle, false},
    {"triu", "m | k", triangle, true},
    {"diag", "v | k", diag},
    {"diagonal", "a | offset axis1 axis2", diagonal},
    {"matrix_trace", "a | offset axis1 axis2 dtype", matrix_trace},
    {0},
};
