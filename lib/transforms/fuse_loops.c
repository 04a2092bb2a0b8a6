// Decides which while loops run as one stage. Such a loop keeps its tiny arrays in registers, and
// may read and update parts of large ones in place.
#include "transforms/fusion.h"

// Past this much code in one turn, or this many registers between turns, separate stages are
// faster. An array too large for registers may still be computed on the way into a reduction.
enum { MOST_TURN_COST = 1600, MOST_CARRIED_REGISTERS = 96, MOST_PASSING_ELEMENTS = 512 };

typedef struct {
  graph *g;
  map current; // the versions of large carries that have not been updated yet
  map carried; // every version
  int64_t cost;
} loop_check;

static bool is_large(graph *g, value v) { return count_of(g, v) > REGISTER_ELEMENTS; }

static int64_t vectors_in(int64_t count) {
  return count <= SCALAR_ELEMENTS ? count : ceil_div(count, 8);
}

static bool updates_large_carry(loop_check *c, const op *o) {
  graph *g = c->g;
  if ((o->code != OP_INSERT && o->code != OP_SCATTER) || o->out.count != 1) return false;
  void *carry = map_get(&c->current, value_key(o->in.at[0]));
  bool has_one_window = o->code == OP_INSERT || o->in.count == 2 || count_of(g, o->in.at[2]) == 1;
  if (!carry || !has_one_window || is_large(g, update_of(o))) return false;
  map_put(g->job, &c->current, value_key(o->in.at[0]), NULL);
  map_put(g->job, &c->current, value_key(o->out.at[0]), carry);
  map_put(g->job, &c->carried, value_key(o->out.at[0]), carry);
  c->cost += vectors_in(count_of(g, update_of(o)));
  return true;
}

static bool op_fits(loop_check *c, const op *o, bool may_update) {
  graph *g = c->g;
  if (may_update && updates_large_carry(c, o)) return true;
  bool reads_part = o->code == OP_GATHER || o->code == OP_SLICE;
  bool is_plain = class_of(o) <= CLASS_REDUCTION || o->code == OP_GATHER || o->code == OP_INSERT;
  if (!is_plain || o->code == OP_DATA) return false; // a stage reads data only as an operand
  int64_t count = o->results.at[0]->count;
  bool is_held = count <= REGISTER_ELEMENTS;
  for (int i = 0; i < o->in.count; i++) {
    digest key = value_key(o->in.at[i]);
    bool is_carried = map_get(&c->carried, key);
    bool is_whole = !is_carried && count_of(g, o->in.at[i]) <= MOST_PASSING_ELEMENTS;
    if (!is_whole && !(reads_part && !i && is_held)) return false;
    if (is_carried && !map_get(&c->current, key)) return false;
  }
  bool passes = count <= MOST_PASSING_ELEMENTS && class_of(o) <= CLASS_VIEW &&
                (!o->in.count || use_count(o->out.at[0], 2) == 1);
  int64_t work =
      class_of(o) == CLASS_REDUCTION ? vectors_in(count) * reduced_count(g, o) : vectors_in(count);
  c->cost +=
      class_of(o) == CLASS_VIEW
          ? 2
          : work * (is_short_reduction(g, o) || o->code == OP_INSERT ? 1 : element_cost(g, o));
  // An array in registers that is indexed at run time is a chain of selects.
  if (o->code == OP_GATHER && !is_large(g, o->in.at[0])) c->cost += work * count_of(g, o->in.at[0]);
  return count && (is_held || passes) && c->cost <= MOST_TURN_COST;
}

static bool body_fits(loop_check *c, MlirBlock block, bool may_update) {
  graph *g = c->g;
  values carries = block_arguments(g, block);
  for (int i = 0; i < carries.count; i++) {
    if (!is_large(g, carries.at[i])) continue;
    map_put(g->job, &c->current, value_key(carries.at[i]), &carries.at[i]);
    map_put(g->job, &c->carried, value_key(carries.at[i]), &carries.at[i]);
  }
  ops list = block_ops(g, block);
  for (int i = 0; i + 1 < list.count; i++)
    if (!op_fits(c, list.at[i], may_update)) return false;
  values next = list.at[list.count - 1]->in;
  for (int i = 0; may_update && i < next.count; i++)
    if (is_large(g, next.at[i]) && map_get(&c->current, value_key(next.at[i])) != &carries.at[i])
      return false;
  return true;
}

bool fits_in_registers(graph *g, const op *loop) {
  int64_t carried = 0;
  for (int i = 0; i < loop->in.count; i++)
    carried += is_large(g, loop->in.at[i]) ? 1 : vectors_in(count_of(g, loop->in.at[i]));
  loop_check c = {g};
  return carried <= MOST_CARRIED_REGISTERS && body_fits(&c, loop->bodies[0], false) &&
         body_fits(&c, loop->bodies[1], true) &&
         op_uses(g, loop).count + loop->out.count <= MOST_STAGE_BUFFERS;
}
