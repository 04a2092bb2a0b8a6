#include "transforms/loops.h"

#include "ops/basic.h"
#include "ops/view.h"

enum { MOST_INDEX_DEPTH = 6 };

static int position_in(values list, value v) {
  for (int i = 0; i < list.count; i++)
    if (same_value(list.at[i], v)) return i;
  return -1;
}

// Which carry the loop's condition bounds, or -1.
static int counter_of(graph *g, const op *loop) {
  const op *test = producer_of(g, block_results(g, loop->bodies[0]).at[0]);
  return test->code == OP_LT ? position_in(block_arguments(g, loop->bodies[0]), test->in.at[0])
                             : -1;
}

int64_t turn_count(graph *g, const op *loop, values in) {
  int counter = counter_of(g, loop);
  if (counter < 0) return -1;
  const op *test = producer_of(g, block_results(g, loop->bodies[0]).at[0]);
  const op *next = producer_of(g, block_results(g, loop->bodies[1]).at[counter]);
  int64_t start, end, step, turns;
  if (next->code != OP_ADD ||
      !same_value(next->in.at[0], mlirBlockGetArgument(loop->bodies[1], counter)) ||
      !integer_of(g, next->in.at[1], &step) || step != 1 ||
      !integer_of(g, in.at[counter], &start) || !integer_of(g, test->in.at[1], &end) ||
      MAX(start, end) == INT64_MAX || __builtin_sub_overflow(end, start, &turns))
    return -1;
  return MAX(turns, 0);
}

// An integer that changes evenly from the first turn to the last, and fits an i32 all the way.
typedef struct {
  bool is_known;
  int64_t first, last;
} ramp;

static ramp ramp_between(int64_t first, int64_t last) {
  bool fits = first == (int32_t)first && last == (int32_t)last;
  return fits ? (ramp){true, first, last} : (ramp){0};
}

static bool is_never_above(ramp a, ramp b) {
  return a.is_known && b.is_known && a.first <= b.first && a.last <= b.last;
}

static ramp ramp_of(graph *g, value v, value counter, ramp count, int depth) {
  int64_t number;
  v = without_reshapes(g, v);
  if (dtype_of(g, v) != FRIT_I32 && dtype_of(g, v) != FRIT_I64) return (ramp){0};
  if (integer_of(g, v, &number)) return ramp_between(number, number);
  if (same_value(v, counter)) return count;
  const op *o = producer_of(g, v);
  if (!depth || class_of(o) != CLASS_ELEMENTWISE) return (ramp){0};
  ramp a = ramp_of(g, o->in.at[0], counter, count, depth - 1);
  if (o->code == OP_CONVERT) return a;
  if (!a.is_known || o->in.count != 2) return (ramp){0};
  ramp b = ramp_of(g, o->in.at[1], counter, count, depth - 1);
  if (!b.is_known) return b;
  switch (o->code) {
  case OP_ADD: return ramp_between(a.first + b.first, a.last + b.last);
  case OP_SUB: return ramp_between(a.first - b.first, a.last - b.last);
  case OP_MAX: return is_never_above(b, a) ? a : (ramp){0};
  case OP_MIN: return is_never_above(a, b) ? a : (ramp){0};
  default: return (ramp){0};
  }
}

// The scatter that gives a carry its next value, if it sets one of `rows` rows and is the only use.
static const op *row_setter(graph *g, value before, value after, int64_t rows) {
  const op *set = producer_of(g, after);
  if (set->code != OP_SCATTER || set->body_count || set->in.count != 3 ||
      !same_value(set->in.at[0], before) || use_count(before, 2) > 1 || use_count(after, 2) > 1)
    return NULL;
  ints shape = shape_of(g, after);
  int axis = (int)op_number(set, 0);
  bool is_row = count_of(g, set->in.at[2]) == 1 && shape.at[axis] == rows &&
                ints_equal(scatter_window(g, set), ints_splice(g, shape, axis, 1, INTS(1)));
  return is_row ? set : NULL;
}

bool *overwritten_carries(graph *g, const op *loop) {
  bool *is_overwritten = NEW(g->job, bool, loop->in.count);
  int64_t turns = turn_count(g, loop, loop->in), start = 0;
  if (turns < 1) return is_overwritten;
  values tested = block_arguments(g, loop->bodies[0]), before = block_arguments(g, loop->bodies[1]),
         after = block_results(g, loop->bodies[1]);
  int counter = counter_of(g, loop);
  integer_of(g, loop->in.at[counter], &start);
  ramp count = ramp_between(start, start + turns - 1);
  for (int i = 0; i < before.count; i++) {
    const op *set = row_setter(g, before.at[i], after.at[i], turns);
    if (!set || use_count(tested.at[i], 1)) continue;
    ramp row = ramp_of(g, set->in.at[2], before.at[counter], count, MOST_INDEX_DEPTH);
    is_overwritten[i] =
        row.is_known && MIN(row.first, row.last) == 0 && MAX(row.first, row.last) == turns - 1;
  }
  return is_overwritten;
}
