// The ops of <frit/indexing.h>.
#include <frit/indexing.h>

#include "api/ops/selection.h"
#include "ops/axes.h"
#include "ops/combine.h"
#include "ops/formulas.h"
#include "ops/indexing.h"
#include "ops/sort.h"

static ints result_shape(graph *g, const selection *s) {
  return ints_splice(g, s->other_shape, s->place, 0, s->picked_shape);
}

static value sliced(graph *g, value x, const selection *s) {
  return op_slice(g, x, (ints){s->rank, s->starts}, (ints){s->rank, s->steps},
                  (ints){s->rank, s->counts});
}

// The reverse of `sliced`.
static value inserted(graph *g, value x, value part, selection s) {
  for (int i = 0; i < s.rank; i++) {
    if (s.steps[i] > 0) continue;
    part = op_reverse(g, part, INTS(i));
    s.starts[i] += (s.counts[i] - 1) * s.steps[i];
    s.steps[i] = -s.steps[i];
  }
  if (type_of(g, part) == type_of(g, x)) return part;
  return op_insert(g, x, part, (ints){s.rank, s.starts}, (ints){s.rank, s.steps});
}

// A selection with positions, as a gather or scatter on a slice. Only steps need the slice: the
// windows do the rest, so that the work is in proportion to what is selected.
typedef struct {
  selection stepped;
  values starts;
  ints axes, sizes;
} windows;

static windows windows_of(const request *r, value x, const selection *s) {
  graph *g = r->g;
  int64_t *sizes = job_copy(g->job, s->counts, (size_t)s->rank, sizeof *sizes);
  windows w = {*s, s->positions, s->picked, {s->rank, sizes}};
  for (int i = 0; i < s->rank; i++) {
    if (ints_find(s->picked, i) >= 0) sizes[i] = 1;
    if (sizes[i] > s->counts[i]) refuse(r, "axis %d of %s has no positions", i, describe(r, x));
    if (s->steps[i] != 1) continue;
    w.stepped.starts[i] = 0;
    w.stepped.counts[i] = shape_of(g, x).at[i];
    if (!s->starts[i]) continue;
    value start = op_integer(g, index_dtype(s->starts[i]), s->starts[i]);
    w.starts = values_join(g, w.starts, VALUES(op_broadcast_to(g, start, s->picked_shape)));
    w.axes = ints_join(g, w.axes, INTS(i));
  }
  return w;
}

static value read_at(const request *r, value x, frit_arguments index) {
  graph *g = r->g;
  selection s = select_from(r, x, index);
  const tensor_type *result = type_get(g, dtype_of(g, x), result_shape(g, &s));
  if (!result->count) return op_full(g, result, 0);
  if (!s.picked.count) return op_reshape(g, sliced(g, x, &s), s.other_shape);
  windows w = windows_of(r, x, &s);
  value y =
      op_gather_windows(g, sliced(g, x, &w.stepped), (placed_windows){w.starts, w.axes, w.sizes},
                        ints_join(g, s.picked_shape, s.other_shape));
  int count = s.picked_shape.count;
  return op_move_axes(g, y, ints_range(g, 0, count), ints_range(g, s.place, count));
}

// An INTS argument is an array of positions, where a LIST is the items of an index.
static frit_arguments get_index(const request *r) {
  const frit_argument *index = &r->arguments[1];
  return index->kind == FRIT_ARGUMENT_INTS ? (frit_arguments){1, index} : items_of(r, *index);
}

static value read_index(const request *r) { return read_at(r, get_operand(r, "x"), get_index(r)); }

static value combined(const request *r, value old, value update) {
  opcode combiner = r->row->variant;
  return combiner == OP_YIELD ? update : op_elementwise(r->g, combiner, VALUES(old, update));
}

// NumPy lets an update have extra axes of 1 in front.
static value get_update(const request *r, value x, ints shape) {
  value update = operand_as(r, get(r, "update"), dtype_of(r->g, x));
  ints own = shape_of(r->g, update);
  while (own.count > shape.count && own.at[0] == 1) own = ints_part(own, 1, own.count - 1);
  return stretch(r, op_reshape(r->g, update, own), shape);
}

static value write_masked(const request *r, value x, value mask) {
  graph *g = r->g;
  ints shape = shape_of(g, x);
  int rank = rank_of(g, mask);
  if (rank > shape.count || !ints_equal(shape_of(g, mask), ints_part(shape, 0, rank)))
    refuse(r, "the mask %s does not fit %s", describe(r, mask), describe(r, x));
  value update =
      op_broadcast_to(g, get_update(r, x, ints_part(shape, rank, shape.count - rank)), shape);
  return op_select(g, op_broadcast(g, mask, shape, ints_range(g, 0, rank)), combined(r, x, update),
                   x);
}

// The variant is the binary op, or OP_YIELD to replace.
static value write_index(const request *r) {
  graph *g = r->g;
  value x = get_operand(r, "x");
  frit_arguments index = get_index(r);
  if (index.count == 1 && index.at->kind == FRIT_ARGUMENT_VALUE &&
      common_dtype(r, index) == FRIT_BOOL)
    return write_masked(r, x, operand(r, *index.at));
  selection s = select_from(r, x, index);
  value update = get_update(r, x, result_shape(g, &s));
  if (!count_of(g, update)) return x;
  if (!s.picked.count) {
    value old = sliced(g, x, &s);
    return inserted(g, x, combined(r, old, op_reshape(g, update, shape_of(g, old))), s);
  }
  windows w = windows_of(r, x, &s);
  int count = s.picked_shape.count;
  update = op_move_axes(g, update, ints_range(g, s.place, count), ints_range(g, 0, count));
  values part = op_scatter_windows(g, VALUES(sliced(g, x, &w.stepped)), VALUES(update),
                                   (placed_windows){w.starts, w.axes, w.sizes},
                                   binary_body(g, r->row->variant, dtype_of(g, x)));
  return inserted(g, x, part.at[0], w.stepped);
}

// The positions, wrapped or clipped to an extent.
static frit_argument brought_in(const request *r, int64_t extent, bool wraps) {
  graph *g = r->g;
  value i = op_convert(g, require_kind(r, get_operand(r, "indices"), KIND_INTEGER), FRIT_I64);
  if (wraps)
    i = op_floor_remainder(g, i, op_integer_like(g, i, extent));
  else
    i = op_clamp_start(g, i, extent - 1);
  frit_argument a = frit_from_value(trace_wrap(r->trace, i));
  a.keyword = "indices";
  return a;
}

static value take(const request *r) {
  int axis;
  value x = get_along_axis(r, &axis);
  frit_argument index[FRIT_MAX_RANK];
  for (int i = 0; i < axis; i++) index[i] = FRIT_ALL;
  index[axis] = get(r, "indices");
  if (!dtype_is(common_dtype(r, (frit_arguments){1, index + axis}), KIND_NUMBER))
    refuse(r, "positions must be integers");
  int mode = get_choice(r, "mode", "raise wrap clip");
  if (mode) index[axis] = brought_in(r, shape_of(r->g, x).at[axis], mode == 1);
  return read_at(r, x, (frit_arguments){axis + 1, index});
}

static value take_along_axis(const request *r) {
  graph *g = r->g;
  value x = get_operand(r, "arr"), positions = get_operand(r, "indices");
  ints own = shape_of(g, x), other = shape_of(g, positions);
  int axis = get_axis(r, "axis", own.count, -1);
  if (own.count != other.count)
    refuse(r, "%s and %s must have one rank", describe(r, x), describe(r, positions));
  int64_t extents[FRIT_MAX_RANK];
  for (int i = 0; i < own.count; i++)
    extents[i] = i == axis || own.at[i] == 1 ? other.at[i] : own.at[i];
  ints shape = {own.count, extents};
  positions = stretch(r, from_the_end(r, positions, own.at[axis]), shape);
  x = op_broadcast_to(g, x, ints_splice(g, shape, axis, 1, INTS(own.at[axis])));
  return op_take_along(g, x, positions, axis);
}

static values get_starts(const request *r, value x, ints sizes) {
  graph *g = r->g;
  frit_arguments items = items_of(r, get(r, "starts"));
  ints shape = shape_of(g, x);
  if (items.count != shape.count || sizes.count != shape.count)
    refuse(r, "needs a start and a size for each axis of %s", describe(r, x));
  values starts = values_create(g, items.count);
  for (int i = 0; i < items.count; i++) {
    if (sizes.at[i] < 0 || sizes.at[i] > shape.at[i])
      refuse(r, "%s does not fit in %s", ints_text(g, sizes), describe(r, x));
    value start = from_the_end(r, stretch(r, operand(r, items.at[i]), NO_INTS), shape.at[i]);
    if (dtypes[dtype_of(g, start)].size < 8) start = op_convert(g, start, FRIT_I64);
    starts.at[i] = op_clamp_start(g, start, shape.at[i] - sizes.at[i]);
  }
  return starts;
}

static value dynamic_slice(const request *r) {
  value x = get_operand(r, "x");
  ints sizes = get_ints(r, "sizes");
  return op_gather(r->g, x, get_starts(r, x, sizes), ints_range(r->g, 0, sizes.count), sizes);
}

static value dynamic_update_slice(const request *r) {
  graph *g = r->g;
  value x = get_operand(r, "x"), update = operand_as(r, get(r, "update"), dtype_of(g, x));
  values starts = get_starts(r, x, shape_of(g, update));
  return op_scatter(g, x, update, starts, ints_range(g, 0, starts.count), OP_YIELD);
}

const operation indexing_operations[] = {
    {"index", "x index", read_index},
    {"index_set", "x index update", write_index, OP_YIELD},
    {"index_add", "x index update", write_index, OP_ADD},
    {"index_multiply", "x index update", write_index, OP_MUL},
    {"index_min", "x index update", write_index, OP_MIN},
    {"index_max", "x index update", write_index, OP_MAX},
    {"take", "a indices | axis mode", take},
    {"take_along_axis", "arr indices | axis", take_along_axis},
    {"dynamic_slice", "x starts sizes", dynamic_slice},
    {"dynamic_update_slice", "x update starts", dynamic_update_slice},
    {0},
};
