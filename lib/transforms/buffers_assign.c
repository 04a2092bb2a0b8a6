// Gives each value a buffer. Updates and loops work in place, on a copy if the old value is still
// needed, and results are computed straight into where they must end up.
#include "ops/view.h"
#include "transforms/buffers.h"

typedef struct {
  graph *g;
  buffer_plan *plan;
  map buffers;   // by value, without reshapes
  map constants; // by blob
  int time;
} assigner;

typedef struct {
  assigner *a;
  MlirBlock block;
  task_list *list;
  const bool *owns_argument;
  map last_users;    // by value
  map last_tasks;    // by buffer
  map first_writers; // by buffer, for those that the block makes
} block_assigner;

static buffer *new_buffer(assigner *a, int64_t bytes) {
  buffer *b = NEW(a->g->job, buffer, 1);
  b->bytes = bytes;
  return b;
}

static buffer *slot_buffer(assigner *a, int64_t bytes, int64_t slot) {
  buffer *b = new_buffer(a, bytes);
  b->place.slot = slot;
  b->is_placed = true;
  return b;
}

static int64_t bytes_of(graph *g, value v) { return type_bytes(type_of(g, v)); }

static buffer *buffer_of(assigner *a, value v) {
  return map_get(&a->buffers, value_key(without_reshapes(a->g, v)));
}

static void set_buffer(assigner *a, value v, buffer *b) {
  map_put(a->g->job, &a->buffers, value_key(v), b);
}

static task *add_task(block_assigner *s, const op *o) {
  task *t = NEW(s->a->g->job, task, 1);
  *t = (task){o, .granules = 1, .time = ++s->a->time};
  PUSH(s->a->g->job, s->list->tasks, t);
  return t;
}

static void add_access(block_assigner *s, task *t, buffer *b, bool writes) {
  job *j = s->a->g->job;
  PUSH(j, t->accesses, (buffer_access){b, writes, 1});
  map_put(j, &s->last_tasks, address_key(b), t);
  if (writes && !map_get(&s->first_writers, address_key(b)))
    map_put(j, &s->first_writers, address_key(b), t);
}

static buffer *add_copy(block_assigner *s, buffer *from, buffer *to) {
  task *t = add_task(s, NULL);
  add_access(s, t, from, false);
  add_access(s, t, to, true);
  return to;
}

static bool owns(const block_assigner *s, value v) {
  if (block_of(v).ptr != s->block.ptr) return false;
  if (mlirValueIsABlockArgument(v))
    return s->owns_argument && s->owns_argument[mlirBlockArgumentGetArgNumber(v)];
  return producer_of(s->a->g, v)->code != OP_DATA;
}

// The buffers of the op's first operands, which it changes.
static buffer **take_over(block_assigner *s, const op *o, values uses) {
  graph *g = s->a->g;
  map counts = {0};
  for (int i = 0; i < uses.count; i++) {
    digest key = value_key(without_reshapes(g, uses.at[i]));
    map_put(g->job, &counts, key, (void *)((intptr_t)map_get(&counts, key) + 1));
  }
  buffer **taken = NEW(g->job, buffer *, o->out.count);
  for (int i = 0; i < o->out.count; i++) {
    value v = without_reshapes(g, uses.at[i]);
    taken[i] = buffer_of(s->a, v);
    if (!owns(s, v) || map_get(&s->last_users, value_key(v)) != o ||
        (intptr_t)map_get(&counts, value_key(v)) > 1)
      taken[i] = add_copy(s, taken[i], new_buffer(s->a, taken[i]->bytes));
  }
  return taken;
}

static void assign_block(assigner *a, MlirBlock block, task_list *list, const bool *owns_argument,
                         buffer **results, task *loop);

static void assign_loop(assigner *a, task *t, buffer **homes) {
  graph *g = a->g;
  const op *o = t->op;
  values tested = block_arguments(g, o->bodies[0]), carries = block_arguments(g, o->bodies[1]);
  buffer **current = NEW(g->job, buffer *, carries.count);
  bool *owns_all = NEW(g->job, bool, carries.count);
  for (int i = 0; i < carries.count; i++) {
    current[i] = new_buffer(a, homes[i]->bytes);
    current[i]->alias = homes[i];
    set_buffer(a, tested.at[i], current[i]);
    set_buffer(a, carries.at[i], current[i]);
    owns_all[i] = true;
  }
  assign_block(a, o->bodies[0], &t->bodies[0], NULL, NULL, NULL);
  t->selector = buffer_of(a, block_results(g, o->bodies[0]).at[0]);
  assign_block(a, o->bodies[1], &t->bodies[1], owns_all, current, t);
}

static void assign_op(block_assigner *s, const op *o) {
  assigner *a = s->a;
  graph *g = a->g;
  values uses = op_uses(g, o);
  bool is_in_place =
      o->code == OP_WHILE || (o->code == OP_STAGE && stage_is_in_place(stage_kind_of(o)));
  buffer **results = is_in_place ? take_over(s, o, uses) : NEW(g->job, buffer *, o->out.count);
  task *t = add_task(s, o);
  for (int i = 0; i < uses.count; i++)
    add_access(s, t, is_in_place && i < o->out.count ? results[i] : buffer_of(a, uses.at[i]),
               false);
  for (int i = 0; i < o->out.count; i++) {
    if (!is_in_place) results[i] = new_buffer(a, bytes_of(g, o->out.at[i]));
    set_buffer(a, o->out.at[i], results[i]);
    add_access(s, t, results[i], true);
  }
  if (o->code == OP_STAGE) return find_granules(g, t);
  t->bodies = NEW(g->job, task_list, o->body_count);
  if (o->code == OP_WHILE) return assign_loop(a, t, results);
  t->selector = buffer_of(a, o->in.at[0]);
  for (int k = 0; k < o->body_count; k++)
    assign_block(a, o->bodies[k], &t->bodies[k], NULL, results, NULL);
}

static buffer *constant_buffer(assigner *a, blob *bytes) {
  buffer *b = map_get(&a->constants, address_key(bytes));
  if (b) return b;
  b = slot_buffer(a, (int64_t)bytes->size, a->plan->slot_count++);
  PUSH(a->g->job, a->plan->constants, bytes);
  map_put(a->g->job, &a->constants, address_key(bytes), b);
  return b;
}

// Constants take their slots before any loop does.
static void assign_constants(assigner *a, MlirBlock block) {
  ops list = block_ops(a->g, block);
  for (int i = 0; i < list.count; i++) {
    const op *o = list.at[i];
    if (o->code == OP_DATA)
      set_buffer(a, o->out.at[0], constant_buffer(a, a->g->blobs.at[op_number(o, 0)]));
    for (int k = 0; o->code != OP_STAGE && k < o->body_count; k++)
      assign_constants(a, o->bodies[k]);
  }
}

// Whether what `target` held before is no longer needed once the block starts to write `source`.
static bool can_become(const block_assigner *s, buffer *source, buffer *target) {
  const task *last = map_get(&s->last_tasks, address_key(target));
  const task *first = map_get(&s->first_writers, address_key(source));
  if (!last || !first) return !last;
  return last->time < first->time ||
         (last == first && replaces_elementwise(s->a->g, last, target, source));
}

static void swap_carry(assigner *a, task *loop, buffer *current, buffer *next) {
  int64_t slot = a->plan->slot_count;
  a->plan->slot_count += 2;
  PUSH(a->g->job, loop->swaps,
       (swapped_carry){slot, current->alias, new_buffer(a, current->bytes)});
  *current = *slot_buffer(a, current->bytes, slot);
  *next = *slot_buffer(a, current->bytes, slot + 1);
}

static void deliver_results(block_assigner *s, values results, buffer **targets, task *loop) {
  assigner *a = s->a;
  buffer **sources = NEW(a->g->job, buffer *, results.count);
  map claimed = {0};
  // First every result gets a buffer of this block's, so that no delivery overwrites another's
  // source.
  for (int i = 0; i < results.count; i++) {
    buffer *b = sources[i] = buffer_of(a, results.at[i]);
    if (b == targets[i]) continue;
    bool is_own = owns(s, without_reshapes(a->g, results.at[i])) && !b->is_placed && !b->alias;
    if (!is_own || map_get(&claimed, address_key(b)))
      sources[i] = add_copy(s, b, new_buffer(a, b->bytes));
    map_put(a->g->job, &claimed, address_key(b), b);
  }
  for (int i = 0; i < results.count; i++) {
    if (sources[i] == targets[i]) continue;
    if (can_become(s, sources[i], targets[i]))
      sources[i]->alias = targets[i];
    else if (loop)
      swap_carry(a, loop, targets[i], sources[i]);
    else
      add_copy(s, sources[i], targets[i]);
  }
}

static void assign_block(assigner *a, MlirBlock block, task_list *list, const bool *owns_argument,
                         buffer **results, task *loop) {
  graph *g = a->g;
  block_assigner s = {a, block, list, owns_argument};
  ops all = block_ops(g, block);
  for (int i = 0; i < all.count; i++) {
    values uses = op_uses(g, all.at[i]);
    for (int k = 0; k < uses.count && all.at[i]->code != OP_RESHAPE; k++)
      map_put(g->job, &s.last_users, value_key(without_reshapes(g, uses.at[k])), all.at[i]);
  }
  for (int i = 0; i + 1 < all.count; i++) {
    const op *o = all.at[i];
    g->location = mlirOperationGetLocation(o->handle);
    if (o->code == OP_STAGE || o->code == OP_WHILE || o->code == OP_CASE)
      assign_op(&s, o);
    else if (o->code == OP_EMPTY)
      set_buffer(a, o->out.at[0], new_buffer(a, bytes_of(g, o->out.at[0])));
    else if (o->code != OP_DATA && o->code != OP_RESHAPE)
      graph_fail(g, FRIT_ERROR_INVALID, "%s: buffers are planned after fusion",
                 primitives[o->code].name);
  }
  if (results) deliver_results(&s, all.at[all.count - 1]->in, results, loop);
}

void assign_buffers(graph *g, buffer_plan *plan) {
  assigner a = {g, plan};
  values arguments = block_arguments(g, g->body), results = block_results(g, g->body);
  bool *is_donated = NEW(g->job, bool, arguments.count);
  buffer **targets = NEW(g->job, buffer *, results.count);
  plan->slot_count = RT_FIRST_INPUT;
  for (int i = 0; i < arguments.count; i++)
    set_buffer(&a, arguments.at[i],
               slot_buffer(&a, bytes_of(g, arguments.at[i]), plan->slot_count++));
  for (int i = 0; i < results.count; i++) {
    int donor = g->results[i].donor - 1;
    targets[i] = slot_buffer(&a, bytes_of(g, results.at[i]), plan->slot_count++);
    if (donor < 0) continue;
    is_donated[donor] = true;
    targets[i] = buffer_of(&a, arguments.at[donor]);
  }
  assign_constants(&a, g->body);
  assign_block(&a, g->body, &plan->main, is_donated, targets, NULL);
}
