// Over all pairs of two sets of points, the vector goes best along one set. That set's coordinates
// lie side by side, so they are first copied into a row each.
#include "ops/stage.h"
#include "transforms/expand.h"

enum { MOST_COORDINATES = 32, LEAST_POINTS = 16, LEAST_REPEATS = 16, MOST_VISITS = 16 };

static bool is_reduced_last(graph *g, value v, int *visits) {
  for (MlirOpOperand use = mlirValueGetFirstUse(v); use.ptr && ++*visits <= MOST_VISITS;
       use = mlirOpOperandGetNextUse(use)) {
    const op *user = op_of(g, mlirOpOperandGetOwner(use));
    if (class_of(user) == CLASS_REDUCTION &&
        ints_equal(user->attributes[0], INTS(rank_of(g, v) - 1)))
      return true;
    if (class_of(user) == CLASS_ELEMENTWISE && is_reduced_last(g, user->out.at[0], visits))
      return true;
  }
  return false;
}

value expand_broadcast(graph *g, const op *old, value points) {
  ints from = shape_of(g, points), to = shape_of(g, old->out.at[0]), axes = old->attributes[0];
  int last = from.count - 1;
  if (last < 1 || !ints_equal(ints_part(axes, last - 1, 2), ints_range(g, to.count - 2, 2)) ||
      from.at[last] == 1 || from.at[last] > MOST_COORDINATES || from.at[last - 1] < LEAST_POINTS ||
      ints_product(to) / LEAST_REPEATS < ints_product(from) ||
      !is_reduced_last(g, old->out.at[0], &(int){0}))
    return NO_VALUE;
  value rows = op_in_memory(g, op_move_axis(g, points, last, last - 1));
  return op_broadcast(g, op_move_axis(g, rows, last, last - 1), to, axes);
}
