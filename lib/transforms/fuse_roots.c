// Chooses the ops whose results go to memory. Everything else is inlined into its users. Ops are
// visited last first, so all of a value's uses are known when it is decided.
#include "transforms/fusion.h"

enum {
  SATURATED = 1 << 12,
  CHEAP = 3, // costs less to compute again than to store and load
  MOST_CHEAP_LEAVES = CHEAP + 1,
  MOST_SELECTED_PARTS = 3,
  MOST_EDGE_COST = 8,
  MANY_WINDOWS = 256,
  MOST_COPIES = 16, // of an op, by unrolled reductions
  MOST_DEPTH = 24,  // of a tree that is copied freely
  LONG_ROW = 32,    // what is the same along a row this long is computed once, before it
  ROW_COST = 40,    // unless it costs more than this, and is better computed as vectors
};

node *node_of(const fusion *f, value v) {
  return map_get(&f->nodes, address_key(producer_of(f->g, v)));
}

bool is_in_memory(const fusion *f, value v) {
  const node *n = node_of(f, v);
  return !n || n->is_root || n->op->code == OP_DATA;
}

static bool is_tiny(const op *o) {
  for (int i = 0; i < o->results.count; i++)
    if (o->results.at[i]->count > TINY_ELEMENTS) return false;
  return true;
}

static bool is_cheap(const node *n) {
  return n->cost <= CHEAP && n->arrays <= 1 && n->depth <= MOST_DEPTH;
}

static bool has_unit_steps(const op *insert) {
  for (int i = 0; i < insert->attributes[1].count; i++)
    if (insert->attributes[1].at[i] > 1) return false;
  return true;
}

static bool replaces_most(graph *g, const op *insert) {
  return has_unit_steps(insert) &&
         4 * count_of(g, update_of(insert)) >= 3 * insert->results.at[0]->count;
}

// A pad or a concatenation, as its parts from the last down.
static bool find_parts(graph *g, const op *insert, const op **parts, int *count) {
  const op *o = insert;
  for (*count = 0; *count < MOST_SELECTED_PARTS && o->code == OP_INSERT && has_unit_steps(o);) {
    parts[(*count)++] = o;
    if (splat_of(g, o->in.at[0]).ptr) return true;
    if (use_count(o->in.at[0], 2) > 1 || block_of(o->in.at[0]).ptr != block_of(o->out.at[0]).ptr)
      return false;
    o = producer_of(g, o->in.at[0]);
  }
  return o->code == OP_EMPTY;
}

// Inlined, an insert may compute both operands for an element, and select. That pays for an update
// that leaves little of its base, and for parts that are plain arrays, or simple edges around one.
static bool insert_selects(const fusion *f, const op *insert) {
  if (is_tiny(insert) || replaces_most(f->g, insert)) return true;
  const op *parts[MOST_SELECTED_PARTS];
  int count;
  if (!find_parts(f->g, insert, parts, &count)) return false;
  bool are_plain = true, are_edges = true, has_middle = false;
  for (int i = 0; i < count; i++) {
    const node *update = node_of(f, update_of(parts[i]));
    bool is_plain = !update || update->is_certain_root || is_cheap(update);
    bool is_middle = replaces_most(f->g, parts[i]);
    are_plain &= is_plain;
    are_edges &= is_plain || is_middle || update->cost + update->leaves <= MOST_EDGE_COST;
    has_middle |= is_middle;
  }
  return are_plain || (are_edges && has_middle);
}

// Sets the kind of stage that the op would be the root of, and tells whether it must be.
static bool classify(const fusion *f, node *n) {
  const op *o = n->op;
  n->kind = is_tiny(o) ? STAGE_TINY : STAGE_MAP;
  if (is_long_reduction(f->g, o))
    n->kind = STAGE_REDUCE;
  else if (class_of(o) == CLASS_CUMULATIVE)
    n->kind = STAGE_CUMULATIVE;
  else if (o->code == OP_SCATTER || (o->code == OP_INSERT && !insert_selects(f, o)))
    n->kind = STAGE_UPDATE;
  else if (o->code == OP_DOT)
    n->kind = STAGE_DOT;
  else if (o->code == OP_ARGSORT)
    n->kind = STAGE_ARGSORT;
  else if (o->code == OP_CALL)
    n->kind = STAGE_CALL;
  else if (o->code == OP_WHILE && fits_in_registers(f->g, o))
    n->kind = STAGE_LOOP;
  else
    return class_of(o) == CLASS_CONTROL;
  return true;
}

// What a slice shares with another user is needed at two indices, so it goes to memory.
static bool slices_root(const fusion *f, const op *o) {
  if (o->code != OP_SLICE) return false;
  value source = without_reshapes(f->g, o->in.at[0]);
  const node *n = node_of(f, source);
  return n && class_of(n->op) != CLASS_VIEW && !is_cheap(n) &&
         (use_count(source, 2) > 1 || use_count(o->in.at[0], 2) > 1);
}

static void measure(const fusion *f, node *n) {
  const op *o = n->op;
  int64_t cost = element_cost(f->g, o);
  n->leaves = n->arrays = o->code == OP_DATA;
  for (int i = 0; i < o->in.count; i++) {
    const node *operand = node_of(f, o->in.at[i]);
    bool is_leaf = !operand || operand->is_certain_root || slices_root(f, o);
    if (i && same_value(o->in.at[i], o->in.at[i - 1])) continue;
    n->leaves += is_leaf ? 1 : operand->leaves;
    n->arrays += is_leaf ? 1 : operand->arrays;
    if (is_leaf) continue;
    cost += operand->cost;
    n->depth = MAX(n->depth, operand->depth + 1);
  }
  // What is broadcast is small, and costs little to read again.
  if (o->code == OP_BROADCAST && 4 * count_of(f->g, o->in.at[0]) <= o->results.at[0]->count)
    n->arrays = 0;
  // Unless it is itself cheap, it will be in memory or hoisted.
  if (o->code == OP_BROADCAST && cost > CHEAP) cost = 0;
  if (f->spares_buffers && n->leaves > 1) cost = MAX(cost, CHEAP + 1);
  n->cost = (int)MIN(cost, SATURATED);
  n->leaves = MIN(n->leaves, SATURATED);
  n->arrays = MIN(n->arrays, SATURATED);
}

// The parts below one that selects do so too, whatever each would have done alone.
static void select_lower_parts(const fusion *f, const op *insert) {
  const op *parts[MOST_SELECTED_PARTS];
  int count;
  if (replaces_most(f->g, insert) || !find_parts(f->g, insert, parts, &count)) return;
  while (--count) {
    node *lower = node_of(f, parts[count]->out.at[0]);
    *lower = (node){lower->op, lower->block, .kind = node_of(f, insert->out.at[0])->kind};
    measure(f, lower);
  }
}

static void note_updates(fusion *f, const node *n) {
  const op *o = n->op;
  if (n->kind != STAGE_UPDATE && o->code != OP_WHILE) return;
  for (int i = 0; i < o->out.count; i++)
    map_put(f->g->job, &f->updated, value_key(without_reshapes(f->g, o->in.at[i])), n);
}

static void describe_block(fusion *f, MlirBlock block) {
  ops list = block_ops(f->g, block);
  for (int i = 0; i < list.count; i++) {
    node *n = NEW(f->g->job, node, 1);
    *n = (node){list.at[i], block};
    map_put(f->g->job, &f->nodes, address_key(n->op), n);
    n->is_root = n->is_certain_root = classify(f, n);
    if (!n->is_root && n->op->code == OP_INSERT) select_lower_parts(f, n->op);
    if (!n->is_root) measure(f, n);
    note_updates(f, n);
    for (int k = 0; is_control(n) && k < n->op->body_count; k++)
      describe_block(f, n->op->bodies[k]);
  }
}

static void demand_in_memory(fusion *f, value v) {
  node *n = node_of(f, without_reshapes(f->g, v));
  scalar constant;
  if (n && n->op->code != OP_DATA && n->op->code != OP_EMPTY &&
      !constant_of(f->g, n->op->out.at[0], &constant))
    n->is_root = true;
}

static void add_use(fusion *f, value v, use u) {
  node *n = node_of(f, v);
  if (!n || n->is_certain_root) return;
  u.repeats |= u.root->block.ptr != n->block.ptr;
  use *known = &n->use;
  if (!known->root) *known = u;
  known->is_several |= u.is_several || known->root != u.root || known->path != u.path;
  known->repeats |= u.repeats;
  known->copies = MAX(known->copies, u.copies);
  known->views = MAX(known->views, u.views);
}

static uint64_t extend_path(uint64_t path, const op *o, int operand) {
  uint64_t parts[] = {path, (uintptr_t)o, (uint64_t)operand};
  return digest_of(parts, sizeof parts).low;
}

// Whether the root computes the broadcast's operand once for all the elements that it goes to:
// before the row that they make up, or as one value for a few unrolled results.
static bool is_shared_along_row(const fusion *f, const node *broadcast, use u) {
  const op *o = broadcast->op;
  const tensor_type *from = type_of(f->g, o->in.at[0]), *to = o->results.at[0];
  axis_map m = view_axis_map(f->g, o);
  int64_t row = 1;
  for (int i = to->rank - 1; i >= 0 && m.sources[i] < 0; i--) row *= to->shape[i];
  if (u.path || row * from->count != to->count) return false;
  const node *operand = node_of(f, o->in.at[0]);
  if (row >= LONG_ROW) return operand && operand->cost <= ROW_COST;
  return row <= TINY_ELEMENTS && u.root->kind == STAGE_REDUCE &&
         ints_find(u.root->op->attributes[0], rank_of(f->g, u.root->op->in.at[0]) - 1) < 0;
}

static use use_of_operand(const fusion *f, const node *n, int operand, use u) {
  const op *o = n->op;
  if (class_of(o) == CLASS_ELEMENTWISE || o->code == OP_RESHAPE) return u;
  if (n->is_root && (n->kind == STAGE_REDUCE || n->kind == STAGE_CUMULATIVE)) return u;
  if (n->kind == STAGE_UPDATE && operand < 2 * o->out.count) return u;
  int64_t count = count_of(f->g, o->in.at[operand]);
  if (is_short_reduction(f->g, o)) u.copies *= (int)reduced_count(f->g, o);
  if (count == 1) return (use){u.root, 1, 1, false, u.is_several, u.views};
  bool spreads = class_of(o) == CLASS_VIEW || (o->code == OP_GATHER && !operand);
  if (spreads && o->results.at[0]->count > count && u.root->kind != STAGE_TINY)
    u.repeats |= o->code != OP_BROADCAST || !is_shared_along_row(f, n, u);
  u.path = extend_path(u.path, o, operand);
  return u;
}

// Left to its users, a read could come after the update, which would then need a copy of it all.
static bool reads_part_of_updated(const fusion *f, const op *o) {
  if (o->code != OP_GATHER && o->code != OP_SLICE) return false;
  value source = without_reshapes(f->g, o->in.at[0]);
  return map_get(&f->updated, value_key(source)) &&
         2 * o->results.at[0]->count <= count_of(f->g, source);
}

static bool should_inline(const fusion *f, const node *n) {
  const op *o = n->op;
  const use *u = &n->use;
  if (class_of(o) == CLASS_SOURCE ||
      (o->in.count == 1 && splat_of(f->g, o->out.at[0]).ptr && class_of(o) == CLASS_VIEW))
    return true;
  if (o->code == OP_STOP_GRADIENT || reads_part_of_updated(f, o)) return false;
  if (o->code == OP_RESHAPE) return true;
  if (u->is_several && u->views > MOST_DEPTH) return false; // each user would copy the whole chain
  if (class_of(o) == CLASS_VIEW)
    return n->depth <= MOST_DEPTH || u->root->op_count < MOST_STAGE_OPS;
  if (is_cheap(n)) return !u->repeats || n->cost <= 1 || !n->leaves;
  bool has_room = u->root->buffer_count + MOST_CHEAP_LEAVES * o->in.count <= MOST_STAGE_BUFFERS;
  return !u->is_several && !u->repeats && has_room && u->copies <= MOST_COPIES &&
         u->root->op_count < MOST_STAGE_OPS;
}

static bool is_first_use(fusion *f, const node *root, value v) {
  digest key = digest_of((const void *[]){root, v.ptr}, 2 * sizeof(void *));
  if (map_get(&f->counted, key)) return false;
  map_put(f->g->job, &f->counted, key, root);
  return true;
}

static void use_operands(fusion *f, node *n, use u, int first) {
  const op *o = n->op;
  u.root->op_count += class_of(o) == CLASS_VIEW ? 1 : u.copies;
  u.views = class_of(o) == CLASS_VIEW ? u.views + 1 : 0;
  // The op's own place among the buffers goes to its operands. A cheap tree is counted whole.
  bool is_counted = !n->is_root && (is_cheap(n) || u.is_several);
  u.root->buffer_count -= !is_counted && !n->is_root;
  for (int i = first; i < o->in.count; i++) {
    const node *operand = node_of(f, o->in.at[i]);
    bool is_tree = operand && !operand->is_certain_root && is_cheap(operand);
    if (!is_counted && is_first_use(f, u.root, o->in.at[i]))
      u.root->buffer_count += is_tree ? MIN(operand->leaves, MOST_CHEAP_LEAVES) : 1;
    add_use(f, o->in.at[i], use_of_operand(f, n, i, u));
  }
}

static void visit_block(fusion *f, MlirBlock block);

static bool can_share_loop(graph *g, const op *first, const op *second) {
  return type_of(g, update_of(first)) == type_of(g, update_of(second)) &&
         ints_equal(first->attributes[1], second->attributes[1]) &&
         inserts_are_apart(g, first, second);
}

// Inserts of one shape, such as the parts of a stack, share one loop and whatever they compute.
// Any other insert below runs in place too, or it would write the whole array.
static void gather_chain(fusion *f, node *root) {
  for (;;) {
    value base = lowest_of(root)->in.at[0];
    node *below = node_of(f, base);
    if (!below || below->op->code != OP_INSERT || is_tiny(below->op) ||
        replaces_most(f->g, below->op))
      return;
    below->kind = STAGE_UPDATE;
    bool can_join = root->op->code == OP_INSERT && root->chain.count + 1 < MOST_CHAINED &&
                    use_count(base, 2) == 1 && below->block.ptr == root->block.ptr &&
                    can_share_loop(f->g, root->op, below->op);
    for (int i = 0; can_join && i < root->chain.count; i++)
      can_join = can_share_loop(f->g, root->chain.at[i], below->op);
    if (!can_join) return;
    below->is_root = false;
    PUSH(f->g->job, root->chain, below->op);
  }
}

// Windows go in one after the other, on one thread, and short ones as scalars. So arithmetic on
// the way to them is better done before.
static void prepare_short_windows(fusion *f, const op *scatter) {
  ints shape = shape_of(f->g, update_of(scatter));
  int64_t windows = ints_product(ints_part(shape, 0, shape.count - scatter->results.at[0]->rank));
  if (windows < MANY_WINDOWS || ints_product(shape) / windows >= LONG_ROW / 2) return;
  for (int i = scatter->out.count; i < scatter->in.count; i++) {
    value base = strided_view_of(f->g, scatter->in.at[i]).base;
    const node *operand = node_of(f, base);
    if (operand && operand->cost > CHEAP + 1) demand_in_memory(f, base);
  }
}

static void visit_root(fusion *f, node *n) {
  const op *o = n->op;
  if (n->kind == STAGE_UPDATE) gather_chain(f, n);
  if (o->code == OP_SCATTER) prepare_short_windows(f, o);
  values needed = memory_operands(f, n);
  for (int i = 0; i < needed.count; i++) demand_in_memory(f, needed.at[i]);
  for (int k = 0; is_control(n) && k < o->body_count; k++) visit_block(f, o->bodies[k]);
  n->buffer_count = needed.count + o->out.count;
  use own = {n, .copies = 1};
  if (inlines_operands(n)) use_operands(f, n, own, needed.count);
  for (int i = 0; i < n->chain.count; i++) {
    n->buffer_count += MOST_CHEAP_LEAVES;
    add_use(f, update_of(n->chain.at[i]), own);
  }
}

static void visit_block(fusion *f, MlirBlock block) {
  ops list = block_ops(f->g, block);
  for (int i = list.count - 1; i >= 0; i--) {
    node *n = map_get(&f->nodes, address_key(list.at[i]));
    if (!n->is_root && !n->use.root) continue;
    if (transposed_axis(f->g, n->op) >= 0) {
      n->is_root = true;
      n->kind = STAGE_COPY;
    }
    if (!n->is_root) n->is_root = !should_inline(f, n);
    if (n->is_root)
      visit_root(f, n);
    else
      use_operands(f, n, n->use, 0);
  }
}

void choose_roots(fusion *f) {
  describe_block(f, f->g->body);
  visit_block(f, f->g->body);
}
