// Ops that move elements to places that are computed: all become OP_GATHER or OP_SCATTER.
#include "ops/indexing.h"

#include "import/translate.h"
#include "ops/axes.h"
#include "ops/combine.h"

// How StableHLO's gather and scatter relate their arrays' axes. The "windows" are a gather's result
// or a scatter's updates: their axes are those of the starts, mixed with those of a window.
typedef struct {
  ints window_axes;             // of the windows
  ints dropped, indexed, batch; // of the operand; a window has no dropped or batch axes
  ints index_batch;             // of the indices, one for each of `batch`
  int64_t vector_axis;          // of the indices
} index_axes;

typedef struct {
  values at;
  ints axes, shape;
} window_starts;

static ints without(graph *g, ints list, int64_t position) {
  return position < list.count ? ints_splice(g, list, (int)position, 1, NO_INTS) : list;
}

static bool ascends(ints list) {
  for (int i = 1; i < list.count; i++)
    if (list.at[i] <= list.at[i - 1]) return false;
  return true;
}

static void check_index_axes(const source_op *o, const index_axes *a, value operand, value indices,
                             int windows_rank) {
  graph *g = o->g;
  ints shape = shape_of(g, operand), index_shape = shape_of(g, indices);
  source_require(o, dtype_is(dtype_of(g, indices), KIND_INTEGER), "the indices must be integers");
  source_require(o, a->vector_axis >= 0 && a->vector_axis <= index_shape.count,
                 "index_vector_dim must be an axis of the indices, or their rank");
  bool has_vector = a->vector_axis < index_shape.count;
  source_require(o, a->indexed.count == (has_vector ? index_shape.at[a->vector_axis] : 1),
                 "an index vector must have a number for each indexed axis");
  source_require(o,
                 are_distinct_axes(ints_join(g, a->dropped, a->batch), shape.count) &&
                     are_distinct_axes(ints_join(g, a->indexed, a->batch), shape.count),
                 "a batching axis can be neither collapsed nor indexed");
  source_require(o,
                 ascends(a->window_axes) &&
                     a->window_axes.count + a->dropped.count + a->batch.count == shape.count &&
                     a->window_axes.count + index_shape.count - has_vector == windows_rank,
                 "the window's axes must ascend, and the ranks must add up");
  bool batches_match = a->batch.count == a->index_batch.count;
  for (int i = 0; batches_match && i < a->batch.count; i++)
    batches_match = a->index_batch.at[i] != a->vector_axis &&
                    index_shape.at[a->index_batch.at[i]] == shape.at[a->batch.at[i]];
  source_require(o, batches_match, "the batching axes of the operand and indices must match");
}

// Splits the index vectors. A batching axis starts at its own position.
static window_starts find_starts(graph *g, const index_axes *a, value indices) {
  window_starts s = {values_create(g, a->indexed.count + a->batch.count),
                     ints_join(g, a->indexed, a->batch),
                     without(g, shape_of(g, indices), a->vector_axis)};
  for (int i = 0; i < a->indexed.count; i++) {
    value part =
        a->indexed.count > 1 ? op_slice_axis(g, indices, (int)a->vector_axis, i, 1) : indices;
    s.at.at[i] = op_reshape(g, part, s.shape);
  }
  for (int i = 0; i < a->batch.count; i++) {
    int axis = (int)a->index_batch.at[i] - (a->index_batch.at[i] > a->vector_axis);
    frit_dtype dtype = s.shape.at[axis] > INT32_MAX ? FRIT_I64 : FRIT_I32;
    s.at.at[a->indexed.count + i] = op_iota(g, dtype, s.shape, axis);
  }
  return s;
}

// The primitives learn how many windows there are from the starts, so they need at least one.
static void ensure_a_start(graph *g, window_starts *s) {
  if (s->axes.count || !s->shape.count) return;
  s->axes = ints_range(g, 0, 1);
  s->at = values_create(g, 1);
  s->at.at[0] = op_full(g, type_get(g, FRIT_I32, s->shape), 0);
}

// The operand's axes that a window keeps.
static ints kept_axes(graph *g, const index_axes *a, int rank) {
  return ints_others(g, ints_join(g, a->dropped, a->batch), rank);
}

// The windows' axes in the primitives' order: those of the starts, then those of a window.
static ints primitive_order(graph *g, const index_axes *a, int rank) {
  return ints_join(g, ints_others(g, a->window_axes, rank), a->window_axes);
}

// A window's extent along each of the operand's axes.
static ints window_sizes(graph *g, const index_axes *a, ints windows_shape, int rank) {
  ints kept = kept_axes(g, a, rank);
  int64_t *sizes = NEW(g->job, int64_t, rank);
  for (int axis = 0; axis < rank; axis++) {
    int position = ints_find(kept, axis);
    sizes[axis] = position < 0 ? 1 : windows_shape.at[a->window_axes.at[position]];
  }
  return (ints){rank, sizes};
}

// A dynamic gather has its sizes in a third operand, but the result's shape tells them too.
values translate_gather(const source_op *whole) {
  source_op opened = source_opened(whole, "dimension_numbers"), *o = &opened;
  graph *g = o->g;
  value x = o->in.at[0], indices = o->in.at[1];
  int rank = rank_of(g, x), result_rank = source_result(o)->rank;
  index_axes a = {source_axes(o, "offset_dims", result_rank),
                  source_axes(o, "collapsed_slice_dims", rank),
                  source_axes(o, "start_index_map", rank),
                  source_axes(o, "operand_batching_dims", rank),
                  source_axes(o, "start_indices_batching_dims", rank_of(g, indices)),
                  source_integer_or(o, "index_vector_dim", 0)};
  check_index_axes(o, &a, x, indices, result_rank);
  ints sizes = o->in.count > 2 ? window_sizes(g, &a, type_shape(source_result(o)), rank)
                               : source_ints(o, "slice_sizes");
  source_require(o, sizes.count == rank, "needs a slice size for each axis");
  window_starts s = find_starts(g, &a, indices);
  ints shape = ints_join(g, s.shape, ints_picked(g, sizes, kept_axes(g, &a, rank)));
  const tensor_type *type = type_get(g, dtype_of(g, x), shape);
  value windows;
  if (!type->count || !count_of(g, x)) {
    windows = op_full(g, type, 0);
  } else if (!s.axes.count) {
    value window = op_slice(g, x, ints_repeat(g, 0, rank), ints_repeat(g, 1, rank), sizes);
    window = op_reshape(g, window, ints_part(shape, s.shape.count, a.window_axes.count));
    windows = op_broadcast_to(g, window, shape);
  } else {
    windows = op_gather_windows(g, x, (placed_windows){s.at, s.axes, sizes}, shape);
  }
  ints order = primitive_order(g, &a, result_rank);
  int64_t inverse[FRIT_MAX_RANK];
  for (int i = 0; i < result_rank; i++) inverse[order.at[i]] = i;
  return only(o, op_transpose(g, windows, (ints){result_rank, inverse}));
}

values translate_scatter(const source_op *whole) {
  source_op opened = source_opened(whole, "scatter_dimension_numbers"), *o = &opened;
  graph *g = o->g;
  int count = o->in.count / 2;
  source_require(o, count && o->in.count % 2, "needs operands, indices, and an update for each");
  values arrays = values_part(o->in, 0, count), given = values_part(o->in, count + 1, count);
  value indices = o->in.at[count];
  int rank = rank_of(g, arrays.at[0]), updates_rank = rank_of(g, given.at[0]);
  index_axes a = {source_axes(o, "update_window_dims", updates_rank),
                  source_axes(o, "inserted_window_dims", rank),
                  source_axes(o, "scatter_dims_to_operand_dims", rank),
                  source_axes(o, "input_batching_dims", rank),
                  source_axes(o, "scatter_indices_batching_dims", rank_of(g, indices)),
                  source_integer_or(o, "index_vector_dim", 0)};
  check_index_axes(o, &a, arrays.at[0], indices, updates_rank);
  window_starts s = find_starts(g, &a, indices);
  MlirBlock body = scalar_region(o, 0);
  values updates = body_operands(g, "scatter", body, given);
  ints shape = shape_of(g, updates.at[0]), sizes = window_sizes(g, &a, shape, rank);
  source_require(
      o, ints_equal(ints_picked(g, shape, ints_others(g, a.window_axes, updates_rank)), s.shape),
      "needs a window of updates for each index vector");
  if (!count_of(g, arrays.at[0]) || !count_of(g, updates.at[0]))
    return body_operands(g, "scatter", body, arrays);
  for (int i = 0; i < count; i++)
    updates.at[i] = op_transpose(g, updates.at[i], primitive_order(g, &a, updates_rank));
  ensure_a_start(g, &s);
  if (rank || !s.axes.count)
    return op_scatter_windows(g, arrays, updates, (placed_windows){s.at, s.axes, sizes}, body);
  // A scalar has no axis for that start, so it is lent one.
  arrays = op_scatter_windows(g, all_reshaped(g, arrays, INTS(1)), updates,
                              (placed_windows){s.at, s.axes, INTS(1)}, body);
  return all_reshaped(g, arrays, NO_INTS);
}

// An axis that the window spans whole can only start at 0, so it needs no start.
static window_starts scalar_starts(const source_op *o, int first, ints sizes) {
  graph *g = o->g;
  ints shape = shape_of(g, o->in.at[0]);
  source_require(o, o->in.count - first == shape.count && sizes.count == shape.count,
                 "needs a start and a size for each axis");
  int64_t *axes = NEW(g->job, int64_t, shape.count);
  value *starts = NEW(g->job, value, shape.count);
  int count = 0;
  for (int axis = 0; axis < shape.count; axis++) {
    value start = o->in.at[first + axis];
    source_require(o, !rank_of(g, start) && dtype_is(dtype_of(g, start), KIND_INTEGER),
                   "the starts must be scalar integers");
    source_require(o, sizes.at[axis] >= 0 && sizes.at[axis] <= shape.at[axis],
                   "the slice must fit in the operand");
    if (sizes.at[axis] == shape.at[axis]) continue;
    axes[count] = axis;
    starts[count++] = start;
  }
  return (window_starts){{count, starts}, {count, axes}};
}

values translate_dynamic_slice(const source_op *o) {
  source_require(o, o->in.count >= 1, "needs an operand");
  value x = o->in.at[0];
  ints sizes = source_ints(o, "slice_sizes|sizes");
  window_starts s = scalar_starts(o, 1, sizes);
  return only(o, s.axes.count ? op_gather(o->g, x, s.at, s.axes, sizes) : x);
}

values translate_dynamic_update_slice(const source_op *o) {
  graph *g = o->g;
  source_require(o, o->in.count >= 2, "needs an operand and an update");
  value x = o->in.at[0], update = o->in.at[1];
  ints shape = shape_of(g, x), sizes = shape_of(g, update);
  window_starts s = scalar_starts(o, 2, sizes);
  if (!s.axes.count) return only(o, update);
  for (int i = 0; i < s.axes.count; i++)
    s.at.at[i] = op_clamp_start(g, s.at.at[i], shape.at[s.axes.at[i]] - sizes.at[s.axes.at[i]]);
  return only(o, op_scatter(g, x, update, s.at, s.axes, OP_YIELD));
}
