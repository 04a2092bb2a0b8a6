// The sums of cotangents. Parts from slices and gathers wait until the sum is wanted.
#include <stdlib.h>

#include "ops/indexing.h"
#include "transforms/derive/transpose.h"

// A part no larger than this share of the whole is added in place. Larger ones are padded, which
// fuses with their sum into one pass.
enum { SMALL_PART_DIVISOR = 8 };

typedef struct {
  value part;
  int64_t starts[FRIT_MAX_RANK], steps[FRIT_MAX_RANK]; // the steps are positive
} placed;

typedef struct {
  const op *gather;
  value part;
} gathered;

typedef struct {
  value whole;
  LIST(placed) slices;
  LIST(gathered) gathers;
} sum;

static sum *sum_for(transposer *t, value old) {
  if (!set_has(&t->linear, old) || !count_of(t->g, old)) return NULL;
  sum *s = map_get(&t->cotangents, value_key(old));
  if (!s) {
    s = NEW(t->g->job, sum, 1);
    map_put(t->g->job, &t->cotangents, value_key(old), s);
  }
  return s;
}

void cotangent_add(transposer *t, value old, value cotangent) {
  sum *s = sum_for(t, old);
  if (s) s->whole = tangent_add(t->g, s->whole, cotangent);
}

static placed place(graph *g, const op *slice, value part) {
  placed p = {part};
  ints shape = shape_of(g, part);
  int64_t reversed[FRIT_MAX_RANK];
  int count = 0;
  for (int i = 0; i < shape.count; i++) {
    int64_t step = shape.at[i] > 1 ? slice->attributes[1].at[i] : 1;
    p.starts[i] = slice->attributes[0].at[i] + MIN(step, 0) * (shape.at[i] - 1);
    p.steps[i] = llabs(step);
    if (step < 0) reversed[count++] = i;
  }
  p.part = op_reverse(g, part, (ints){count, reversed});
  return p;
}

void cotangent_add_part(transposer *t, const op *reader, value part) {
  graph *g = t->g;
  sum *s = sum_for(t, reader->in.at[0]);
  if (!s) return;
  if (reader->code == OP_GATHER)
    PUSH(g->job, s->gathers, (gathered){reader, part});
  else if (type_of(g, part) == type_of(g, reader->in.at[0]))
    s->whole = tangent_add(g, s->whole, place(g, reader, part).part);
  else
    PUSH(g->job, s->slices, place(g, reader, part));
}

static int by_start(const void *a, const void *b) {
  const int64_t *x = ((const placed *)a)->starts, *y = ((const placed *)b)->starts;
  for (int i = 0; i < FRIT_MAX_RANK; i++)
    if (x[i] != y[i]) return x[i] < y[i] ? -1 : 1;
  return 0;
}

// The axis along which the sorted slices, end to end, make up the whole, or -1.
static int tiled_axis(graph *g, const sum *s, const tensor_type *whole) {
  int axis = 0;
  while (shape_of(g, s->slices.at[0].part).at[axis] == whole->shape[axis]) axis++;
  int64_t end = 0, across = whole->count / whole->shape[axis];
  for (int i = 0; i < s->slices.count; i++) {
    const placed *p = &s->slices.at[i];
    int64_t extent = shape_of(g, p->part).at[axis];
    if (p->starts[axis] != end || p->steps[axis] != 1 || count_of(g, p->part) != extent * across)
      return -1;
    end += extent;
  }
  return end == whole->shape[axis] ? axis : -1;
}

static bool is_small(graph *g, const placed *p, const tensor_type *whole) {
  return count_of(g, p->part) * SMALL_PART_DIVISOR <= whole->count;
}

static value add_placed(graph *g, value total, const placed *p, const tensor_type *whole) {
  ints starts = {whole->rank, p->starts}, steps = {whole->rank, p->steps};
  if (is_zero(total) || !is_small(g, p, whole))
    return tangent_add(g, total, op_insert(g, op_full(g, whole, 0), p->part, starts, steps));
  value present = op_slice(g, total, starts, steps, shape_of(g, p->part));
  return op_insert(g, total, op_add(g, present, p->part), starts, steps);
}

static value with_slices(graph *g, sum *s, const tensor_type *whole) {
  if (!s->slices.count) return s->whole;
  qsort(s->slices.at, (size_t)s->slices.count, sizeof(placed), by_start);
  int axis = tiled_axis(g, s, whole);
  if (axis >= 0) {
    values parts = values_create(g, s->slices.count);
    for (int i = 0; i < parts.count; i++) parts.at[i] = s->slices.at[i].part;
    return tangent_add(g, s->whole, op_concatenate(g, parts, axis));
  }
  value total = s->whole;
  for (int small = 0; small < 2; small++)
    for (int i = 0; i < s->slices.count; i++)
      if (is_small(g, &s->slices.at[i], whole) == small)
        total = add_placed(g, total, &s->slices.at[i], whole);
  return total;
}

// A gather clamps its windows, where a scatter would skip them.
static value add_gathered(transposer *t, value total, gathered read) {
  graph *g = t->g;
  ints axes = read.gather->attributes[0], sizes = read.gather->attributes[1];
  values starts = values_create(g, axes.count);
  for (int i = 0; i < axes.count; i++) {
    int64_t last = shape_of(g, total).at[axes.at[i]] - sizes.at[axes.at[i]];
    starts.at[i] = op_clamp_start(g, constant_operand(t, read.gather, 1 + i), last);
  }
  return op_scatter(g, total, read.part, starts, axes, OP_ADD);
}

value cotangent_take(transposer *t, value old) {
  sum *s = map_get(&t->cotangents, value_key(old));
  if (!s) return NO_VALUE;
  value total = with_slices(t->g, s, type_of(t->g, old));
  if (is_zero(total) && s->gathers.count) total = op_like(t->g, old, 0);
  for (int i = 0; i < s->gathers.count; i++) total = add_gathered(t, total, s->gathers.at[i]);
  *s = (sum){0};
  return total;
}
