// Finds the ops that could be split, from the inserts onwards. Then, last first, keeps those that
// lead to a gain: an op that takes an array apart, or joins two that were put together.
#include "ops/stage.h"
#include "ops/view.h"
#include "transforms/components.h"

enum {
  MOST_INSERTED = 16,   // components, where an array is put together
  MOST_COMPONENTS = 64, // later, as in the terms of a product of 4x4 matrices
  LEAST_ELEMENTS = 64,  // of a component; smaller arrays are better off in registers
  SLICE_DEPTH = 2,      // of the search for what takes a carry apart
  CHEAP_STEP = 8,       // the cost of an op that is split with no gain ahead
  MOST_LATE_STEPS = 10, // of those in a row
  // Each component has its own code. Past these costs of it all, nothing is split.
  FREE_COST = 8192,
  MOST_GROWTH = 4,
  MOST_COST = 1 << 17,
};

typedef struct {
  graph *g;
  map splits;
  LIST(value) candidates;
  int64_t cost; // of all ops, as they are
} chooser;

split *chosen_split(const map *splits, value v) {
  split *it = map_get(splits, value_key(v));
  return it && it->is_chosen ? it : NULL;
}

int64_t component_count(ints shape, axis_set axes) {
  int64_t count = 1;
  for (int i = 0; i < shape.count; i++) count *= has_axis(axes, i) ? shape.at[i] : 1;
  return count;
}

static int64_t stride_of(ints shape, int axis) {
  return ints_product(ints_part(shape, axis + 1, shape.count - axis - 1));
}

axis_set axes_reshaped(ints from, axis_set axes, ints to) {
  axis_set result = 0;
  for (int i = 0; i < from.count; i++)
    for (int k = 0; has_axis(axes, i) && k < to.count; k++) {
      int64_t a = stride_of(from, i), b = stride_of(to, k);
      if (MAX(a, b) < MIN(a * from.at[i], b * to.at[k])) result |= 1U << k;
    }
  return result;
}

// One that still has axes, or NULL.
static split *candidate(const chooser *c, value v) {
  split *it = map_get(&c->splits, value_key(v));
  return it && it->axes ? it : NULL;
}

static bool through_reshape(ints from, ints to, axis_set *axes) {
  *axes = axes_reshaped(from, *axes, to);
  return axes_reshaped(from, axes_reshaped(to, *axes, from), to) == *axes;
}

static axis_set through_view(graph *g, const op *view, axis_set axes) {
  axis_map m = view_axis_map(g, view);
  axis_set result = 0;
  for (int i = 0; i < view->results.at[0]->rank; i++)
    if (m.sources[i] >= 0 && has_axis(axes, m.sources[i])) result |= 1U << i;
  // The other side of a product is split along such an axis, or would not fill a vector.
  ints shape = shape_of(g, view->out.at[0]);
  for (int i = 0; view->code == OP_BROADCAST && i < shape.count; i++)
    if (m.sources[i] < 0 && shape.at[i] > 1 && shape.at[i] <= TINY_ELEMENTS &&
        component_count(shape, result) * shape.at[i] <= MOST_COMPONENTS)
      result |= 1U << i;
  return result;
}

static axis_set through_reduction(graph *g, const op *o, axis_set axes) {
  ints kept = ints_others(g, o->attributes[0], rank_of(g, o->in.at[0]));
  axis_set result = 0;
  for (int i = 0; i < kept.count; i++) result |= (axis_set)has_axis(axes, (int)kept.at[i]) << i;
  return result;
}

// Into any other base, an insert runs in place.
static bool through_insert(const chooser *c, const op *o, axis_set *axes) {
  graph *g = c->g;
  value base = o->in.at[0];
  ints shape = shape_of(g, base), part = shape_of(g, o->in.at[1]);
  axis_set all = *axes;
  for (int i = 0; i < shape.count; i++) all |= (axis_set)(part.at[i] != shape.at[i]) << i;
  if (component_count(shape, all) <= MOST_INSERTED) *axes = all;
  return *axes && component_count(shape, *axes) <= MOST_INSERTED &&
         (candidate(c, base) || splat_of(g, base).ptr || producer_of(g, base)->code == OP_EMPTY);
}

// From the axes of the operands to those of the result.
static bool can_split(const chooser *c, const op *o, axis_set *axes) {
  graph *g = c->g;
  if (o->code == OP_INSERT) return through_insert(c, o, axes);
  if (!*axes || o->code == OP_STOP_GRADIENT || o->code == OP_WINDOWS || o->body_count) return false;
  if (o->code == OP_RESHAPE)
    return through_reshape(shape_of(g, o->in.at[0]), shape_of(g, o->out.at[0]), axes);
  switch (class_of(o)) {
  case CLASS_ELEMENTWISE: return true;
  case CLASS_VIEW: *axes = through_view(g, o, *axes); return true;
  case CLASS_REDUCTION: *axes = through_reduction(g, o, *axes); return true;
  default: return false;
  }
}

static int64_t count_of_split(graph *g, value v, const split *it) {
  return component_count(shape_of(g, v), it->axes);
}

static void add_candidate(chooser *c, value v, split it) {
  map_put(c->g->job, &c->splits, value_key(v), job_copy(c->g->job, &it, 1, sizeof it));
  PUSH(c->g->job, c->candidates, v);
}

static void consider(chooser *c, const op *o) {
  graph *g = c->g;
  split it = {0};
  bool joins = false;
  for (int i = 0; i < o->in.count; i++) {
    const split *operand = candidate(c, o->in.at[i]);
    if (!operand) continue;
    it.axes |= operand->axes;
    if (!it.origin) it.origin = operand->origin;
    joins |= it.origin != operand->origin;
  }
  if (!can_split(c, o, &it.axes)) return;
  int64_t count = count_of_split(g, o->out.at[0], &it);
  bool is_small = o->results.at[0]->count < count * LEAST_ELEMENTS;
  if (count > MOST_COMPONENTS || (is_small && it.axes && (!it.origin || class_of(o) != CLASS_VIEW)))
    return;
  const split *first = candidate(c, o->in.at[0]);
  it.is_chosen = joins || (first && o->code != OP_RESHAPE &&
                           __builtin_popcount(it.axes) < __builtin_popcount(first->axes));
  if (!it.origin) it.origin = o->out.at[0].ptr;
  add_candidate(c, o->out.at[0], it);
}

static int64_t cost_of(const op *o) {
  return o->in.count && class_of(o) == CLASS_ELEMENTWISE ? primitives[o->code].cost : 1;
}

static bool find_candidates(chooser *c, MlirBlock block);

static bool is_sliced(graph *g, value v, int depth) {
  for (MlirOpOperand use = mlirValueGetFirstUse(v); use.ptr; use = mlirOpOperandGetNextUse(use)) {
    const op *user = op_of(g, mlirOpOperandGetOwner(use));
    if (user->code == OP_SLICE ||
        (depth && class_of(user) <= CLASS_VIEW && is_sliced(g, user->out.at[0], depth - 1)))
      return true;
  }
  return false;
}

// A loop's state that each turn takes apart and puts together stays apart. The candidates from
// `first` on are the loop's, and are found again.
static void split_carries(chooser *c, const op *loop, int first) {
  graph *g = c->g;
  values tested = block_arguments(g, loop->bodies[0]), before = block_arguments(g, loop->bodies[1]),
         after = block_results(g, loop->bodies[1]);
  axis_set *axes = NEW(g->job, axis_set, after.count), any = 0;
  for (int i = 0; i < after.count; i++) {
    const split *next = candidate(c, after.at[i]);
    if (next && count_of_split(g, after.at[i], next) <= MOST_INSERTED &&
        is_sliced(g, before.at[i], SLICE_DEPTH))
      any |= axes[i] = next->axes;
  }
  if (!any) return;
  while (c->candidates.count > first)
    map_put(g->job, &c->splits, value_key(c->candidates.at[--c->candidates.count]), NULL);
  for (int i = 0; i < after.count; i++) {
    if (!axes[i]) continue;
    add_candidate(c, tested.at[i], (split){axes[i], tested.at[i].ptr, true});
    add_candidate(c, before.at[i], (split){axes[i], before.at[i].ptr, true});
  }
  for (int k = 0; k < loop->body_count; k++) find_candidates(c, loop->bodies[k]);
  for (int i = 0; i < after.count; i++)
    if (axes[i] && candidate(c, after.at[i])) candidate(c, after.at[i])->is_chosen = true;
}

// Returns whether the block has control flow.
static bool find_candidates(chooser *c, MlirBlock block) {
  ops list = block_ops(c->g, block);
  bool has_control = false;
  for (int i = 0; i + 1 < list.count; i++) {
    const op *o = list.at[i];
    c->cost += cost_of(o);
    if (o->code == OP_INSERT || c->candidates.count) consider(c, o);
    if (class_of(o) != CLASS_CONTROL) continue;
    int first = c->candidates.count;
    bool is_nest = false;
    for (int k = 0; k < o->body_count; k++) is_nest |= find_candidates(c, o->bodies[k]);
    if (o->code == OP_WHILE && !is_nest && c->candidates.count > first) split_carries(c, o, first);
    has_control = true;
  }
  return has_control;
}

static bool has_whole_user(const chooser *c, value v) {
  for (MlirOpOperand use = mlirValueGetFirstUse(v); use.ptr; use = mlirOpOperandGetNextUse(use)) {
    const op *user = op_of(c->g, mlirOpOperandGetOwner(use));
    if (user->out.count != 1 || !chosen_split(&c->splits, user->out.at[0])) return true;
  }
  return false;
}

static void choose_operands(const chooser *c, value v) {
  const op *o = producer_of(c->g, v);
  for (int i = 0; chosen_split(&c->splits, v) && i < o->in.count; i++) {
    split *operand = candidate(c, o->in.at[i]);
    if (operand) operand->is_chosen = true;
  }
}

// A last cheap step on components saves a pass over the whole.
static void choose_if_last_step(const chooser *c, value v) {
  const op *o = producer_of(c->g, v);
  split *it = candidate(c, v);
  if (!it || it->is_chosen || cost_of(o) > CHEAP_STEP || class_of(o) > CLASS_VIEW) return;
  for (int i = 0; i < o->in.count; i++) {
    const split *operand = chosen_split(&c->splits, o->in.at[i]);
    if (operand ? !operand->axes : producer_of(c->g, o->in.at[i])->code != OP_BROADCAST) return;
    if (operand) it->late_steps = MAX(it->late_steps, operand->late_steps + 1);
  }
  it->is_chosen = it->late_steps && it->late_steps <= MOST_LATE_STEPS;
}

map choose_splits(graph *g) {
  chooser c = {g};
  find_candidates(&c, g->body);
  for (int i = c.candidates.count - 1; i >= 0; i--) choose_operands(&c, c.candidates.at[i]);
  for (int i = 0; i < c.candidates.count; i++) choose_if_last_step(&c, c.candidates.at[i]);
  int64_t cost = 0;
  for (int i = 0; i < c.candidates.count; i++) {
    value v = c.candidates.at[i];
    split *it = chosen_split(&c.splits, v);
    if (!it) continue;
    it->is_needed_whole = !it->axes || has_whole_user(&c, v);
    cost += count_of_split(g, v, it) * cost_of(producer_of(g, v));
  }
  return cost && cost <= MIN(MAX(FREE_COST, MOST_GROWTH * c.cost), MOST_COST) ? c.splits : (map){0};
}
