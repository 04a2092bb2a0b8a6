// Gathers and scatters that are slices, inserts or selects in disguise.
#include "ops/combine.h"
#include "ops/stage.h"
#include "ops/view.h"
#include "transforms/simplify.h"

enum { MOST_INDEX_DEPTH = 4, LEAST_ROWS = 4, LONG_RUN = 16 };

// Element i of a vector is first + step * i. JAX writes the starts of a strided update so.
typedef struct {
  int64_t first, step;
} progression;

static bool find_progression(graph *g, value v, int depth, progression *p) {
  const op *o = producer_of(g, v);
  progression a, b;
  *p = (progression){0, o->code == OP_IOTA};
  if (o->code == OP_ADD || o->code == OP_MUL) {
    if (!depth || !find_progression(g, o->in.at[0], depth - 1, &a) ||
        !find_progression(g, o->in.at[1], depth - 1, &b) || (o->code == OP_MUL && a.step && b.step))
      return false;
    *p = o->code == OP_ADD ? (progression){a.first + b.first, a.step + b.step}
                           : (progression){a.first * b.first, a.first * b.step + a.step * b.first};
  } else if (o->code == OP_CONVERT) {
    return depth && dtype_of(g, v) == FRIT_I64 && find_progression(g, o->in.at[0], depth - 1, p);
  } else if (o->code != OP_IOTA && !integer_of(g, v, &p->first)) {
    return false;
  }
  // Nothing may wrap.
  double last = (double)p->first + (double)p->step * (double)count_of(g, v);
  return (dtype_of(g, v) == FRIT_I32 || dtype_of(g, v) == FRIT_I64) && p->first >= 0 &&
         p->first < INT32_MAX && p->step >= 0 && last < INT32_MAX;
}

// Windows that together are one strided part of the array.
typedef struct {
  int64_t starts[FRIT_MAX_RANK], steps[FRIT_MAX_RANK];
  ints shape;
  ints order; // the axes of the windows' own array, as they lie in the part
} lattice;

// Places the windows along one axis of the array. Returns the axis of `start` that moves them, its
// rank if none does, or -1 if they are not evenly spaced.
static int place_windows(graph *g, value start, int64_t *first, int64_t *step) {
  int rank = rank_of(g, start), moving = rank;
  if (integer_of(g, start, first)) return moving;
  strided_view view = strided_view_of(g, start);
  progression p;
  if (rank_of(g, view.base) != 1 || !find_progression(g, view.base, MOST_INDEX_DEPTH, &p))
    return -1;
  *first = p.first + p.step * view.offset;
  for (int i = 0; i < rank; i++) {
    if (!view.strides[i]) continue;
    if (moving < rank || view.strides[i] < 0 || !p.step) return -1;
    moving = i;
    *step = p.step * view.strides[i];
  }
  return moving;
}

// `windows` is the shape of a gather's result, or of a scatter's updates.
static bool find_lattice(graph *g, const op *o, ints windows, lattice *at) {
  ints axes = o->attributes[0];
  values starts = values_from(o->in, o->in.count - axes.count);
  int rank = rank_of(g, o->in.at[0]), batch = windows.count - rank;
  int64_t *shape = job_copy(g->job, windows.at + batch, (size_t)rank, sizeof *shape);
  ints order = NO_INTS;
  *at = (lattice){.shape = {rank, shape}};
  for (int axis = 0; axis < rank; axis++) {
    int given = ints_find(axes, axis), moving = batch;
    at->steps[axis] = 1;
    if (given >= 0)
      moving = place_windows(g, starts.at[given], &at->starts[axis], &at->steps[axis]);
    if (moving < 0) return false;
    if (moving < batch) {
      if (shape[axis] != 1 || ints_find(order, moving) >= 0) return false;
      shape[axis] = windows.at[moving];
      order = ints_join(g, order, INTS(moving));
    }
    order = ints_join(g, order, INTS(batch + axis));
  }
  at->order = ints_join(g, ints_others(g, order, windows.count), order);
  return ints_product(at->shape) == ints_product(windows);
}

static int64_t last_start(const lattice *at, ints array, int axis) {
  return array.at[axis] - 1 - (at->shape.at[axis] - 1) * at->steps[axis];
}

static bool lattice_overhangs(const lattice *at, ints array) {
  for (int i = 0; i < array.count; i++)
    if (at->starts[i] < 0 || at->starts[i] > last_start(at, array, i)) return true;
  return false;
}

value simplify_gather(graph *g, const op *gather) {
  value x = gather->in.at[0];
  ints windows = type_shape(gather->results.at[0]), array = shape_of(g, x);
  lattice at;
  if (!find_lattice(g, gather, windows, &at)) return NO_VALUE;
  bool is_one_window = ints_equal(at.shape, gather->attributes[1]);
  for (int i = 0; is_one_window && i < array.count; i++)
    at.starts[i] = MAX(MIN(at.starts[i], last_start(&at, array, i)), 0);
  if (lattice_overhangs(&at, array)) return NO_VALUE;
  op slice = {OP_SLICE,
              VALUES(x),
              {{array.count, at.starts}, {array.count, at.steps}},
              TYPES(type_get(g, dtype_of(g, x), at.shape))};
  value part = simplify_reshape(g, simplify_view(g, &slice), ints_picked(g, windows, at.order));
  return simplify_transpose(g, part, ints_positions(g, at.order, ints_range(g, 0, windows.count)));
}

static value combine(graph *g, const op *scatter, value old, value new) {
  return scatter->body_count ? apply_body(g, scatter->bodies[0], VALUES(old, new)).at[0] : new;
}

static value scatter_as_insert(graph *g, const op *scatter, const lattice *at) {
  value base = scatter->in.at[0];
  ints starts = {at->shape.count, at->starts}, steps = {at->shape.count, at->steps};
  value update =
      simplify_reshape(g, simplify_transpose(g, scatter->in.at[1], at->order), at->shape);
  if (scatter->body_count)
    update = combine(g, scatter, op_slice(g, base, starts, steps, at->shape), update);
  return type_of(g, update) == type_of(g, base) ? update
                                                : op_insert(g, base, update, starts, steps);
}

static value scatter_as_select(graph *g, const op *scatter, int rows) {
  value base = scatter->in.at[0], is_hit = op_integer(g, FRIT_BOOL, 1);
  ints shape = shape_of(g, base), row_shape = ints_part(shape, 0, rows),
       row_axes = ints_range(g, 0, rows);
  for (int axis = rows; axis < shape.count; axis++) {
    int given = ints_find(scatter->attributes[0], axis);
    value start = given < 0 ? op_full(g, type_get(g, FRIT_I32, row_shape), 0)
                            : simplify_reshape(g, scatter->in.at[2 + given], row_shape);
    if (dtypes[dtype_of(g, start)].size < 4) start = op_convert(g, start, FRIT_I32);
    value here = op_eq(g, op_broadcast(g, start, shape, row_axes),
                       op_iota(g, dtype_of(g, start), shape, axis));
    is_hit = axis == rows ? here : op_and(g, is_hit, here);
  }
  value update =
      op_broadcast(g, simplify_reshape(g, scatter->in.at[1], row_shape), shape, row_axes);
  return op_select(g, is_hit, combine(g, scatter, base, update), base);
}

// Windows that go down the array, as its columns do, touch a cache line for every element. So each
// row becomes a member of a batch, and takes its part of every window.
static value scatter_by_rows(graph *g, const op *scatter) {
  ints array = shape_of(g, scatter->in.at[0]), shape = shape_of(g, scatter->in.at[1]),
       axes = scatter->attributes[0];
  int batch = shape.count - array.count, rows = 0;
  while (rows < array.count && ints_find(axes, rows) < 0 &&
         shape.at[batch + rows] == array.at[rows])
    rows++;
  ints places = ints_part(shape, 0, batch), leading = ints_part(array, 0, rows),
       rest = ints_part(shape, batch + rows, array.count - rows);
  if (ints_product(leading) < LEAST_ROWS || ints_product(places) < LEAST_ROWS ||
      ints_product(rest) >= LONG_RUN || shape.count + rows > FRIT_MAX_RANK)
    return NO_VALUE;
  ints windows = ints_join(g, leading, places);
  ints order = ints_join(g, ints_range(g, batch, rows), ints_range(g, 0, batch));
  value updates = simplify_transpose(g, scatter->in.at[1],
                                     ints_join(g, order, ints_range(g, batch + rows, rest.count)));
  values in = values_create(g, scatter->in.count + rows);
  in.at[0] = scatter->in.at[0];
  in.at[1] = simplify_reshape(g, updates,
                              ints_join(g, windows, ints_join(g, ints_repeat(g, 1, rows), rest)));
  for (int i = 0; i < rows; i++) in.at[2 + i] = op_iota(g, FRIT_I64, windows, i);
  for (int i = 0; i < axes.count; i++)
    in.at[2 + rows + i] = op_broadcast_to(g, scatter->in.at[2 + i], windows);
  op by_rows = *scatter;
  by_rows.attributes[0] = ints_join(g, ints_range(g, 0, rows), axes);
  return rewrite_copy(&(rewriter){g, rewrite_copy}, &by_rows, in).at[0];
}

value simplify_scatter(graph *g, const op *scatter) {
  value base = scatter->in.at[0];
  ints shape = shape_of(g, scatter->in.at[1]);
  lattice at;
  if (find_lattice(g, scatter, shape, &at)) {
    if (!lattice_overhangs(&at, shape_of(g, base))) return scatter_as_insert(g, scatter, &at);
    if (ints_equal(at.shape, scatter_window(g, scatter))) return base; // its one window is skipped
  }
  // A select fuses, and it wastes nothing on a base that is tiny or has yet to be filled.
  bool may_select = count_of(g, base) <= TINY_ELEMENTS ||
                    (splat_of(g, base).ptr && count_of(g, base) <= INT32_MAX);
  ints rows = may_select ? batch_shape_of(g, scatter) : NO_INTS;
  if (may_select && ints_product(rows) == ints_product(shape))
    return scatter_as_select(g, scatter, rows.count);
  return scatter_by_rows(g, scatter);
}
