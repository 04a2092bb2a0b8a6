// Simplifying loops and branches.
#include "ops/stage.h"
#include "ops/view.h"
#include "transforms/loops.h"
#include "transforms/simplify.h"

// A short loop over large arrays is unrolled, so that its turns fuse into one pass over memory.
// Branches this cheap are all computed, and selected from.
enum { MOST_UNROLLED_TURNS = 8, MOST_UNROLLED_OPS = 640, MOST_SELECTED_COST = 200 };

static bool is_fusible(const op *o) {
  return class_of(o) <= CLASS_VIEW || o->code == OP_GATHER || o->code == OP_CONCATENATE ||
         o->code == OP_INSERT;
}

static bool should_unroll(graph *g, const op *loop, int64_t turns) {
  if (turns <= 1) return turns >= 0;
  ops body = block_ops(g, loop->bodies[1]);
  bool has_large = false;
  for (int i = 0; i + 1 < body.count; i++) {
    if (!is_fusible(body.at[i])) return false;
    has_large |= class_of(body.at[i]) == CLASS_ELEMENTWISE &&
                 body.at[i]->results.at[0]->count > TINY_ELEMENTS;
  }
  return has_large && turns <= MOST_UNROLLED_TURNS && turns * body.count <= MOST_UNROLLED_OPS;
}

// A loop's body, with the ops that give the same on every turn built before the loop.
typedef struct {
  MlirBlock block;
  LIST(const op *) remaining;
} hoisted_body;

// Marks the carries that `wanted` values of one of the loop's bodies need, on any turn.
static void mark_needed(graph *g, const op *loop, values wanted, bool *is_needed) {
  values next = block_results(g, loop->bodies[1]);
  LIST(value) pending = {0};
  map seen = {0};
  for (int i = 0; i < wanted.count; i++) PUSH(g->job, pending, wanted.at[i]);
  while (pending.count) {
    value v = pending.at[--pending.count];
    bool is_inside =
        block_of(v).ptr == loop->bodies[0].ptr || block_of(v).ptr == loop->bodies[1].ptr;
    if (!is_inside || map_get(&seen, value_key(v))) continue;
    map_put(g->job, &seen, value_key(v), loop);
    values uses = op_uses(g, producer_of(g, v));
    if (mlirValueIsABlockArgument(v)) {
      int carry = (int)mlirBlockArgumentGetArgNumber(v);
      is_needed[carry] = true;
      uses = values_part(next, carry, 1);
    }
    for (int i = 0; i < uses.count; i++) PUSH(g->job, pending, uses.at[i]);
  }
}

// The carries that change, and that a result, the condition or an effect depends on.
static bool *live_carries(graph *g, const op *loop) {
  values carries = block_arguments(g, loop->bodies[1]), next = block_results(g, loop->bodies[1]);
  bool *is_live = NEW(g->job, bool, carries.count), has_effects = g->has_built[OP_CALL];
  values wanted = values_join(g, block_results(g, loop->bodies[0]), carries);
  wanted.count = 1;
  for (int i = 0; i < carries.count; i++)
    if (has_effects || use_count(loop->out.at[i], 1)) wanted.at[wanted.count++] = carries.at[i];
  mark_needed(g, loop, wanted, is_live);
  for (int i = 0; i < carries.count; i++) is_live[i] &= !same_value(next.at[i], carries.at[i]);
  return is_live;
}

// A branch may become selects in the loop itself. Its data is built first, and is then shared.
static void hoist_data(graph *g, const op *o) {
  if (o->code == OP_DATA) build(g, o);
  for (int k = 0; o->code == OP_CASE && k < o->body_count; k++) {
    ops list = block_ops(g, o->bodies[k]);
    for (int i = 0; i < list.count; i++) hoist_data(g, list.at[i]);
  }
}

static hoisted_body hoist(rewriter *r, MlirBlock block, values in, const bool *varies) {
  graph *g = r->g;
  hoisted_body body = {block};
  map varying = {0};
  values arguments = block_arguments(g, block);
  rewrite_set(r, arguments, in);
  for (int i = 0; i < arguments.count; i++)
    if (varies[i]) map_put(g->job, &varying, value_key(arguments.at[i]), r);
  ops list = block_ops(g, block);
  for (int i = 0; i + 1 < list.count; i++) {
    const op *o = list.at[i];
    hoist_data(g, o);
    // What may never end, or has effects, must not run for a loop of no turns.
    bool stays = class_of(o) == CLASS_CONTROL || o->code == OP_CALL || o->code == OP_EMPTY;
    for (int k = 0; k < o->in.count; k++)
      stays |= map_get(&varying, value_key(o->in.at[k])) != NULL;
    if (!stays)
      rewrite_op(r, o);
    else
      PUSH(g->job, body.remaining, o);
    for (int k = 0; stays && k < o->out.count; k++)
      map_put(g->job, &varying, value_key(o->out.at[k]), r);
  }
  return body;
}

static values those_that_vary(graph *g, values list, const bool *varies) {
  values kept = values_create(g, list.count);
  kept.count = 0;
  for (int i = 0; i < list.count; i++)
    if (varies[i]) kept.at[kept.count++] = list.at[i];
  return kept;
}

static MlirBlock finish_body(rewriter *r, const hoisted_body *body, const bool *varies,
                             values results) {
  graph *g = r->g;
  values carries = those_that_vary(g, block_arguments(g, body->block), varies);
  rewrite_set(r, carries, body_begin(g, types_of(g, carries), false));
  for (int i = 0; i < body->remaining.count; i++) rewrite_op(r, body->remaining.at[i]);
  return body_end(g, all_rewritten(r, results));
}

values simplify_while(rewriter *r, const op *old, values in) {
  graph *g = r->g;
  int64_t turns = turn_count(g, old, in);
  if (should_unroll(g, old, turns)) {
    for (int64_t turn = 0; turn < turns; turn++) in = rewrite_block(r, old->bodies[1], in);
    return in;
  }
  values next = block_results(g, old->bodies[1]);
  const bool *varies = live_carries(g, old);
  hoisted_body test = hoist(r, old->bodies[0], in, varies),
               body = hoist(r, old->bodies[1], in, varies);
  MlirBlock bodies[2];
  bodies[0] = finish_body(r, &test, varies, block_results(g, old->bodies[0]));
  bodies[1] = finish_body(r, &body, varies, those_that_vary(g, next, varies));
  op loop = {OP_WHILE, those_that_vary(g, in, varies), .body_count = 2, bodies};
  const bool *is_overwritten = overwritten_carries(g, &loop);
  for (int i = 0; i < loop.in.count; i++)
    if (is_overwritten[i]) loop.in.at[i] = op_empty(g, type_of(g, loop.in.at[i]));
  values last = build(g, &loop);
  for (int i = 0, k = 0; i < in.count; i++)
    if (varies[i]) in.at[i] = last.at[k++];
  return in;
}

bool is_cheap_to_select(graph *g, const op *branches) {
  int64_t cost = 0;
  for (int i = 0; i < branches->results.count; i++)
    if (branches->results.at[i]->count > 4 * TINY_ELEMENTS) return false;
  for (int k = 0; k < branches->body_count; k++) {
    ops body = block_ops(g, branches->bodies[k]);
    for (int i = 0; i + 1 < body.count; i++) {
      const op *o = body.at[i];
      if (!is_fusible(o) && !is_short_reduction(g, o)) return false;
      cost += element_cost(g, o) * o->results.at[0]->count;
      if (cost > MOST_SELECTED_COST) return false;
    }
  }
  return true;
}

values simplify_case(rewriter *r, const op *old, values in) {
  graph *g = r->g;
  int last = old->body_count - 1;
  int64_t index = last;
  if (!last || integer_of(g, in.at[0], &index))
    return rewrite_block(r, old->bodies[index >= 0 && index < last ? index : last], (values){0});
  if (!is_cheap_to_select(g, old)) {
    values out = rewrite_copy(r, old, in);
    return out.count ? move_updates_out(r, producer_of(g, out.at[0])) : out;
  }
  values results = rewrite_block(r, old->bodies[last], (values){0});
  for (int k = 0; k < last; k++) {
    value is_taken = op_eq(g, in.at[0], op_integer(g, FRIT_I32, k));
    values branch = rewrite_block(r, old->bodies[k], (values){0});
    for (int i = 0; i < results.count; i++)
      results.at[i] = op_select(g, is_taken, branch.at[i], results.at[i]);
  }
  return results;
}
