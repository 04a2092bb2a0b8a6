// The transposes of the linear ops.
#include "ops/axes.h"
#include "ops/combine.h"
#include "ops/indexing.h"
#include "transforms/derive/transpose.h"

static bool is_linear(const transposer *t, const op *old, int index) {
  return set_has(&t->linear, old->in.at[index]);
}

static void give(transposer *t, const op *old, int index, value cotangent) {
  cotangent_add(t, old->in.at[index], cotangent);
}

static void transpose_select(transposer *t, const op *old, value c) {
  value condition = constant_operand(t, old, 0), zero = op_like(t->g, c, 0);
  if (is_linear(t, old, 1)) give(t, old, 1, op_select(t->g, condition, c, zero));
  if (is_linear(t, old, 2)) give(t, old, 2, op_select(t->g, condition, zero, c));
}

static void transpose_elementwise(transposer *t, const op *old, value c) {
  graph *g = t->g;
  int side = !is_linear(t, old, 0);
  frit_dtype dtype = dtype_of(g, old->in.at[0]);
  switch (old->code) {
  case OP_ADD:
  case OP_SUB:
    give(t, old, 0, c);
    if (is_linear(t, old, 1)) give(t, old, 1, old->code == OP_ADD ? c : op_neg(g, c));
    break;
  case OP_NEG: give(t, old, 0, op_neg(g, c)); break;
  case OP_MUL: give(t, old, side, op_mul(g, c, constant_operand(t, old, !side))); break;
  case OP_DIV: give(t, old, 0, op_div(g, c, constant_operand(t, old, 1))); break;
  case OP_SELECT: transpose_select(t, old, c); break;
  case OP_STOP_GRADIENT:
  case OP_IMPORTED:
  case OP_REAL:
  case OP_CONVERT: give(t, old, 0, op_convert(g, c, dtype)); break;
  case OP_IMAG: give(t, old, 0, op_complex(g, op_like(g, c, 0), op_neg(g, c))); break;
  case OP_COMPLEX:
    give(t, old, 0, op_real(g, c));
    give(t, old, 1, op_neg(g, op_imag(g, c)));
    break;
  default: fail_not_linear(g, old);
  }
}

static value unbroadcast(graph *g, const op *old, value c) {
  ints from = shape_of(g, old->in.at[0]), to = shape_of(g, c);
  int64_t summed[FRIT_MAX_RANK];
  int count = 0;
  for (int axis = 0; axis < to.count; axis++) {
    int source = ints_find(old->attributes[0], axis);
    if (to.at[axis] != (source < 0 ? 1 : from.at[source])) summed[count++] = axis;
  }
  return op_reshape(g, op_reduce(g, OP_REDUCE_SUM, c, (ints){count, summed}), from);
}

static void transpose_insert(transposer *t, const op *old, value c) {
  graph *g = t->g;
  value update = old->in.at[1];
  ints starts = old->attributes[0], steps = old->attributes[1];
  if (is_linear(t, old, 1)) give(t, old, 1, op_slice(g, c, starts, steps, shape_of(g, update)));
  if (is_linear(t, old, 0)) give(t, old, 0, op_insert(g, c, op_like(g, update, 0), starts, steps));
}

static void transpose_concatenate(transposer *t, const op *old, value c) {
  int axis = (int)op_number(old, 0);
  int64_t start = 0;
  for (int i = 0; i < old->in.count; i++) {
    int64_t extent = shape_of(t->g, old->in.at[i]).at[axis];
    if (is_linear(t, old, i)) give(t, old, i, op_slice_axis(t->g, c, axis, start, extent));
    start += extent;
  }
}

// After the batch axes, puts the first `count` axes last.
static value swap_sides(graph *g, value x, int batch, int count) {
  return op_axes_last(g, x, ints_range(g, batch, count));
}

static void transpose_dot(transposer *t, const op *old, value c) {
  graph *g = t->g;
  int batch = (int)op_number(old, 0), k = (int)op_number(old, 1);
  int m = rank_of(g, old->in.at[0]) - batch - k, n = rank_of(g, c) - batch - m;
  if (is_linear(t, old, 0))
    give(t, old, 0, op_dot(g, c, swap_sides(g, constant_operand(t, old, 1), batch, k), batch, n));
  else
    give(t, old, 1, op_dot(g, swap_sides(g, constant_operand(t, old, 0), batch, m), c, batch, m));
}

// For each window, whether it fits, and so is written.
static value windows_that_fit(graph *g, const op *scatter, values starts, ints shape) {
  ints axes = scatter->attributes[0], sizes = scatter_window(g, scatter);
  value fits =
      op_full(g, type_get(g, FRIT_BOOL, ints_part(shape, 0, shape.count - sizes.count)), 1);
  for (int i = 0; i < axes.count; i++) {
    value start = starts.at[i];
    int64_t last = shape_of(g, scatter->in.at[0]).at[axes.at[i]] - sizes.at[axes.at[i]];
    value is_inside = op_eq(g, start, op_clamp_start(g, start, last));
    fits = i ? op_and(g, fits, is_inside) : is_inside;
  }
  return op_broadcast(g, fits, shape, ints_range(g, 0, rank_of(g, fits)));
}

// For each element of the updates, whether it is written and never overwritten.
static value last_writers(graph *g, const op *scatter, values starts, ints shape) {
  ints axes = scatter->attributes[0], sizes = scatter_window(g, scatter);
  ints places = ints_part(shape, 0, shape.count - sizes.count);
  int64_t count = ints_product(places);
  value numbers = op_reshape(g, op_iota(g, index_dtype(count), INTS(count), 0), places);
  numbers = op_broadcast(g, numbers, shape, ints_range(g, 0, places.count));
  value nobody = op_full(g, type_get(g, index_dtype(count), shape_of(g, scatter->in.at[0])), -1);
  value writers = op_scatter(g, nobody, numbers, starts, axes, OP_YIELD);
  return op_eq(g, numbers, op_gather(g, writers, starts, axes, sizes));
}

static void transpose_scatter(transposer *t, const op *old, value c) {
  graph *g = t->g;
  bool adds = old->body_count;
  if (adds && body_reduction(g, old->bodies[0]) != OP_REDUCE_SUM) fail_not_linear(g, old);
  ints axes = old->attributes[0], sizes = scatter_window(g, old),
       shape = shape_of(g, old->in.at[1]);
  values starts = values_create(g, axes.count);
  for (int i = 0; i < axes.count; i++) starts.at[i] = constant_operand(t, old, 2 + i);
  value zeros = op_like(g, old->in.at[1], 0);
  if (is_linear(t, old, 1)) {
    bool can_overwrite = !adds && ints_product(shape) > ints_product(sizes);
    value counts = (can_overwrite ? last_writers : windows_that_fit)(g, old, starts, shape);
    give(t, old, 1, op_select(g, counts, op_gather(g, c, starts, axes, sizes), zeros));
  }
  if (is_linear(t, old, 0))
    give(t, old, 0, adds ? c : op_scatter(g, c, zeros, starts, axes, OP_YIELD));
}

static value sums_from_end(graph *g, value x, int axis) {
  return op_reverse(g, op_cumulative(g, OP_CUMSUM, op_reverse(g, x, INTS(axis)), axis), INTS(axis));
}

void transpose_op(transposer *t, const op *old, value c) {
  graph *g = t->g;
  ints shape = shape_of(g, old->in.at[0]), axes = old->attributes[0];
  switch (old->code) {
  case OP_RESHAPE: give(t, old, 0, op_reshape(g, c, shape)); break;
  case OP_BROADCAST: give(t, old, 0, unbroadcast(g, old, c)); break;
  case OP_TRANSPOSE: give(t, old, 0, op_broadcast(g, c, shape, axes)); break;
  case OP_REDUCE_SUM: give(t, old, 0, op_spread(g, c, shape, axes)); break;
  case OP_CUMSUM: give(t, old, 0, sums_from_end(g, c, (int)axes.at[0])); break;
  case OP_SLICE:
  case OP_GATHER:
    for (int i = 1; i < old->in.count; i++) constant_operand(t, old, i);
    cotangent_add_part(t, old, c);
    break;
  case OP_WINDOWS: transpose_windows(t, old, c); break;
  case OP_INSERT: transpose_insert(t, old, c); break;
  case OP_CONCATENATE: transpose_concatenate(t, old, c); break;
  case OP_DOT: transpose_dot(t, old, c); break;
  case OP_SCATTER: transpose_scatter(t, old, c); break;
  case OP_CALL: transpose_call(t, old, c); break;
  default: transpose_elementwise(t, old, c);
  }
}
