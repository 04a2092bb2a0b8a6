#include "codegen/nest.h"

#include "ops/view.h"

enum { LEAST_EDGED_TURNS = 6 }; // so that most are not the two masked ones

static bool is_vector(const nest *n, int axis) { return axis == n->s.vector_axis; }

static int fold_of(const nest *n, int axis) { return is_vector(n, axis) ? n->s.fold : 1; }

static int64_t steps_of(const nest *n, int axis) { return n->s.extents[axis] / fold_of(n, axis); }

int64_t steps_per_turn(const nest *n, int axis) {
  return is_vector(n, axis) ? n->s.lanes / n->s.fold : 1;
}

int64_t whole_steps(const nest *n, int axis) {
  return steps_of(n, axis) / steps_per_turn(n, axis) * steps_per_turn(n, axis);
}

static void write_turn(nest *n, int axis, const affine *step, int lanes, int active, loop_body body,
                       vec *carried) {
  indexer *x = &n->e->x;
  int outer_lanes = n->lanes;
  if (is_vector(n, axis)) n->lanes = lanes;
  n->positions[axis] =
      is_vector(n, axis) ? affine_add(x, affine_lane(x, lanes, active), n->s.fold, step) : step;
  body.write(n, body.level, carried);
  n->lanes = outer_lanes;
}

// `begin` and `end` count from the start of the stretch, so the body learns the bounds of its
// steps.
static void write_turns_within(nest *n, int axis, stretch bounds, vec begin, vec end,
                               loop_body body, vec *carried) {
  vec_builder *b = n->e->b;
  int64_t stride = steps_per_turn(n, axis), most = bounds.end - bounds.first - stride;
  if (most < 0) return;
  vec step = begin ? vec_loop(b, begin, end, stride, carried, body.count) : 0;
  if (begin && !most) vec_confine_loads(b);
  write_turn(n, axis, affine_shift(&n->e->x, affine_of(&n->e->x, step, most), bounds.first),
             n->s.lanes, n->s.lanes, body, carried);
  if (begin) vec_repeat(b, carried);
}

void write_turns(nest *n, int axis, vec begin, vec end, loop_body body, vec *carried) {
  write_turns_within(n, axis, (stretch){0, steps_of(n, axis)}, begin, end, body, carried);
}

// A single turn needs no loop.
static void write_known_turns(nest *n, int axis, int64_t first, int64_t end, loop_body body,
                              vec *carried) {
  vec begin = end - first > steps_per_turn(n, axis) ? vec_index(n->e->b, 0) : 0;
  write_turns_within(n, axis, (stretch){first, end}, begin, vec_index(n->e->b, end - first), body,
                     carried);
}

static vec first_lanes(nest *n, int lanes, vec count) {
  vec_builder *b = n->e->b;
  vec numbers = affine_value(&n->e->x, affine_lane(&n->e->x, lanes, lanes));
  return vec_binary(b, VEC_LT, numbers, vec_cast(b, VEC_CONVERT, count, vec_type_of(b, numbers)));
}

void write_tail(nest *n, int axis, loop_body body, vec *carried) {
  int64_t done = whole_steps(n, axis);
  int active = (int)(steps_of(n, axis) - done) * fold_of(n, axis), lanes = n->s.lanes;
  if (!active) return;
  // A reduction's lanes must match its accumulators'. Other tails take no more than they need.
  if (axis < n->s.kept_count)
    lanes = (int)MIN(lanes, active > 16 ? round_up(active, 16) : next_power_of_two(active));
  n->e->active = active < lanes ? first_lanes(n, lanes, vec_index(n->e->b, active)) : 0;
  write_turn(n, axis, affine_constant(&n->e->x, done), lanes, active, body, carried);
  n->e->active = 0;
}

// These are few, so they take one register at a time, and little code.
static void write_masked_turns(nest *n, int axis, vec begin, vec end, loop_body body) {
  vec_builder *b = n->e->b;
  int lanes = n->s.fold == 1 ? MIN(n->s.lanes, n->s.width) : n->s.lanes, stride = lanes / n->s.fold;
  vec step = vec_loop(b, begin, end, stride, NULL, 0);
  vec left = vec_binary(b, VEC_MIN, vec_binary(b, VEC_SUB, end, step), vec_index(b, stride));
  n->e->active = first_lanes(n, lanes, vec_binary(b, VEC_MUL, left, vec_index(b, n->s.fold)));
  write_turn(n, axis, affine_of(&n->e->x, step, steps_of(n, axis) - 1), lanes, lanes, body, NULL);
  n->e->active = 0;
  vec_repeat(b, NULL);
}

// Whether the vector axis has cuts, and all of them are near its ends.
static bool has_edges(const nest *n) {
  int64_t steps = steps_of(n, n->s.vector_axis), length = n->s.middle.end - n->s.middle.first;
  return length < steps && length >= MAX(steps - steps / 8, steps_per_turn(n, n->s.vector_axis));
}

static vec clamp_index(vec_builder *b, int64_t index, vec least, vec most) {
  return vec_binary(b, VEC_MIN, vec_binary(b, VEC_MAX, vec_index(b, index), least), most);
}

// Any range of steps along the vector axis, which is kept, in two copies of the body. Whole turns
// take the middle, and masked ones the rest.
static void write_vector_range(nest *n, vec begin, vec end, loop_body body) {
  vec_builder *b = n->e->b;
  int axis = n->s.vector_axis;
  bool is_whole = !has_edges(n);
  stretch inner = is_whole ? (stretch){0, steps_of(n, axis)} : n->s.middle;
  vec stride = vec_index(b, steps_per_turn(n, axis));
  vec from = is_whole ? begin : clamp_index(b, inner.first, begin, end);
  vec room = vec_binary(b, VEC_SUB, is_whole ? end : clamp_index(b, inner.end, from, end), from);
  vec to = vec_binary(b, VEC_ADD, from,
                      vec_binary(b, VEC_MUL, vec_binary(b, VEC_UDIV, room, stride), stride));
  vec first = vec_index(b, inner.first);
  write_turns_within(n, axis, inner, vec_binary(b, VEC_SUB, from, first),
                     vec_binary(b, VEC_SUB, to, first), body, NULL);
  if (!inner.first) return write_masked_turns(n, axis, to, end, body);
  vec is_before = vec_binary(b, VEC_EQ, vec_loop(b, vec_index(b, 0), vec_index(b, 2), 1, NULL, 0),
                             vec_index(b, 0));
  write_masked_turns(n, axis, vec_select(b, is_before, begin, to),
                     vec_select(b, is_before, from, end), body);
  vec_repeat(b, NULL);
}

// A turn that has a cut inside it is written alone, so that its masks are constants.
void write_loop(nest *n, int axis, loop_body body, vec *carried) {
  int64_t done = 0, whole = whole_steps(n, axis), stride = steps_per_turn(n, axis);
  if (is_vector(n, axis) && axis < n->s.kept_count && !n->s.cut_count && has_edges(n) &&
      whole >= LEAST_EDGED_TURNS * stride)
    return write_vector_range(n, vec_index(n->e->b, 0), vec_index(n->e->b, steps_of(n, axis)),
                              body);
  for (int i = 0; is_vector(n, axis) && i < n->s.cut_count; i++) {
    int64_t cut = MIN(n->s.cuts[i], whole), before = MAX(cut / stride * stride, done);
    write_known_turns(n, axis, done, before, body, carried);
    done = round_up(cut, stride);
    write_known_turns(n, axis, before, done, body, carried);
  }
  write_known_turns(n, axis, done, whole, body, carried);
  write_tail(n, axis, body, carried);
}

const affine *kept_position(nest *n, int unrolled) {
  indexer *x = &n->e->x;
  return affine_add(x, affine_constant(x, unrolled), n->s.unroll,
                    flat_position(x, &n->s, n->positions, 0, n->s.kept_count));
}

const affine *serial_position(nest *n) {
  return flat_position(&n->e->x, &n->s, n->positions, n->s.kept_count,
                       n->s.count - n->s.kept_count);
}

// All loads come before all stores, since a result may take the place of an operand.
void store_results(evaluator *e, const affine *flat) {
  values results = block_results(e->g, e->stage->bodies[0]);
  vec *elements = NEW(e->g->job, vec, results.count);
  for (int i = 0; i < results.count; i++)
    if (!is_long_reduction(e->g, producer_of(e->g, results.at[i])))
      elements[i] = evaluate_flat(e, results.at[i], flat);
  for (int i = 0; i < results.count; i++)
    if (elements[i])
      store_elements(e, e->stage->in.count + i, dtype_of(e->g, results.at[i]), flat, 0,
                     elements[i]);
}

static void write_elements(evaluator *e, const domain *d, const affine *kept,
                           const affine *serial) {
  if (d->kind == STAGE_MAP)
    store_results(e, kept);
  else
    store_update(e, d->root, affine_add(&e->x, kept, ints_product(d->kept), serial));
}

static bool is_reducing(const domain *d) {
  return d->kind == STAGE_REDUCE || d->kind == STAGE_CUMULATIVE;
}

// Each form is a loop of one turn or none.
static void write_reduction_by_edge(nest *n) {
  vec_builder *b = n->e->b;
  int axis = n->s.edge_axis;
  if (axis < 0 || axis >= n->s.kept_count || is_vector(n, axis)) return write_reduction(n);
  const affine *position = n->positions[axis];
  int64_t edge = n->s.extents[axis] - 1;
  vec step = affine_value(&n->e->x, position), next = vec_binary(b, VEC_ADD, step, vec_index(b, 1));
  vec inside = vec_loop(b, step, vec_binary(b, VEC_MIN, next, vec_index(b, edge)), 1, NULL, 0);
  if (edge == 1) vec_confine_loads(b);
  n->positions[axis] = affine_of(&n->e->x, inside, edge - 1);
  write_reduction(n);
  vec_repeat(b, NULL);
  vec_loop(b, vec_index(b, edge), next, 1, NULL, 0);
  vec_confine_loads(b);
  n->positions[axis] = affine_constant(&n->e->x, edge);
  write_reduction(n);
  vec_repeat(b, NULL);
  n->positions[axis] = position;
}

static void write_kept_loops(nest *n, int axis, vec *carried) {
  if (axis < n->s.kept_count)
    write_loop(n, axis, (loop_body){write_kept_loops, axis + 1}, carried);
  else if (is_reducing(n->d))
    write_reduction_by_edge(n);
  else
    write_elements(n->e, n->d, kept_position(n, 0), serial_position(n));
}

static void write_window_loops(nest *n, int axis, vec *carried) {
  if (axis < n->s.count)
    write_loop(n, axis, (loop_body){write_window_loops, axis + 1}, carried);
  else
    write_kept_loops(n, 0, carried);
}

static void write_vector_rows(nest *n, vec begin, vec end) {
  vec_builder *b = n->e->b;
  loop_body body = {write_kept_loops, 1};
  vec per_row = vec_index(b, n->s.steps_per_row);
  begin = vec_binary(b, VEC_MUL, begin, per_row), end = vec_binary(b, VEC_MUL, end, per_row);
  if (!has_edges(n) && n->s.steps_per_row == steps_per_turn(n, 0))
    write_turns(n, 0, begin, end, body, NULL);
  else
    write_vector_range(n, begin, end, body);
}

static bool has_windows(const nest *n) {
  return n->d->kind == STAGE_UPDATE && n->s.count > n->s.kept_count;
}

static void write_row(nest *n) {
  if (has_windows(n))
    write_window_loops(n, n->s.kept_count + n->s.row_axes, NULL);
  else
    write_kept_loops(n, n->s.row_axes, NULL);
}

static bool has_vector_rows(const nest *n) {
  return n->s.row_axes && is_vector(n, 0) && !has_windows(n);
}

static void write_rows(nest *n) {
  vec_builder *b = n->e->b;
  vec begin = vec_unary(b, VEC_BEGIN, 0), end = vec_unary(b, VEC_END, 0);
  if (has_vector_rows(n)) return write_vector_rows(n, begin, end);
  int first = has_windows(n) ? n->s.kept_count : 0;
  const affine *row = affine_of(&n->e->x, vec_loop(b, begin, end, 1, NULL, 0), n->s.rows - 1);
  indices positions = unflatten(&n->e->x, row, (ints){n->s.row_axes, n->s.extents + first});
  for (int i = 0; i < n->s.row_axes; i++) n->positions[first + i] = positions[i];
  write_row(n);
  vec_repeat(b, NULL);
}

static domain domain_of(graph *g, const op *stage) {
  domain d = {stage_kind_of(stage)};
  values results = block_results(g, stage->bodies[0]);
  d.kept = shape_of(g, results.at[0]);
  for (int i = 0; d.kind != STAGE_MAP && !d.root; i++) {
    const op *o = producer_of(g, results.at[i]);
    if (d.kind != STAGE_REDUCE || is_long_reduction(g, o)) d.root = o;
  }
  if (d.kind == STAGE_UPDATE) {
    ints shape = shape_of(g, update_of(d.root));
    d.serial = ints_part(shape, 0, shape.count - d.kept.count);
    d.kept = ints_part(shape, d.serial.count, d.kept.count);
    if (d.root->code == OP_SCATTER) d.batches = ints_product(batch_shape_of(g, d.root));
  } else if (d.root) {
    ints shape = shape_of(g, d.root->in.at[0]);
    d.kept = NO_INTS;
    for (int i = 0; i < shape.count; i++) {
      ints *part = ints_find(d.root->attributes[0], i) >= 0 ? &d.serial : &d.kept;
      *part = ints_join(g, *part, ints_part(shape, i, 1));
    }
  }
  return d;
}

stage_code write_nest(graph *g, const op *stage, const vec_target *target, int64_t granules) {
  domain d = domain_of(g, stage);
  nest n = {evaluator_create(g, stage, target), &d, .lanes = 1};
  n.s = choose_schedule(g, stage, &d, is_reducing(&d) ? probe_reduction : write_elements, target,
                        granules);
  for (int i = 0; d.kind == STAGE_UPDATE && i < stage->out.count; i++) vec_mark_written(n.e->b, i);
  (n.s.row_axes ? write_rows : write_row)(&n);
  int64_t grain = has_vector_rows(&n) ? steps_per_turn(&n, 0) / n.s.steps_per_row : 1;
  return (stage_code){vec_builder_finish(n.e->b), n.s.rows, grain, n.s.nanoseconds};
}
