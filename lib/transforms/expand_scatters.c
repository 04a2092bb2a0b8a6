// A scatter's windows go in one after the other. Where many of them add up in a small array, as in
// a histogram, each part of them gets an array of its own, so that threads can share the work.
#include "ops/combine.h"
#include "ops/stage.h"
#include "ops/view.h"
#include "transforms/expand.h"

// Filling and joining the arrays must cost little beside the updates. An element of a long window
// costs far less than a window of one element does.
enum { MOST_PARTS = 8, WINDOW_COST = 24, LEAST_COST = 1 << 18, COST_PER_PRIVATE_ELEMENT = 4 };

static int64_t part_count(graph *g, const op *o, ints windows) {
  int64_t cost = count_of(g, update_of(o)) + WINDOW_COST * ints_product(windows),
          parts = MOST_PARTS;
  while (parts > 1 &&
         (cost / parts < LEAST_COST / 2 || parts > windows.at[0] ||
          cost / parts / parts < COST_PER_PRIVATE_ELEMENT * o->results.at[0]->count / 2))
    parts /= 2;
  return parts;
}

static values rows_of_each(graph *g, values arrays, int64_t start, int64_t count) {
  values rows = values_create(g, arrays.count);
  for (int i = 0; i < rows.count; i++) rows.at[i] = op_slice_axis(g, arrays.at[i], 0, start, count);
  return rows;
}

// `given` are the updates and the starts, with windows for a whole number of parts.
static value scatter_apart(graph *g, const op *o, values given, int64_t parts, opcode combiner) {
  const tensor_type *type = o->results.at[0];
  for (int i = 0; i < given.count; i++) given.at[i] = split_axis(g, given.at[i], 0, parts);
  ints windows = shape_of(g, given.at[1]);
  value updates = op_reshape(g, given.at[0],
                             ints_splice(g, shape_of(g, given.at[0]), windows.count, 0, INTS(1)));
  given.at[0] = op_iota(g, FRIT_I32, windows, 0);
  scalar neutral = combiner == OP_ADD ? scalar_from_double(type->dtype, -0.0)
                                      : identity_of(combiner, type->dtype);
  value arrays = op_broadcast(g, op_constant(g, type->dtype, neutral),
                              ints_join(g, INTS(parts), type_shape(type)), NO_INTS);
  return op_scatter(g, arrays, updates, given,
                    ints_join(g, INTS(0), ints_shifted(g, o->attributes[0], 1)), combiner);
}

value expand_scatter(graph *g, const op *o) {
  const tensor_type *type = o->results.at[0];
  if (o->out.count > 1 || !o->body_count || !o->attributes[0].count || dtype_is_half(type->dtype))
    return NO_VALUE;
  ints windows = shape_of(g, o->in.at[2]);
  opcode reduction = body_reduction(g, o->bodies[0]);
  if (reduction == OP_REDUCE || reduction == OP_REDUCE_PROD || !windows.count ||
      windows.count + type->rank + 2 > FRIT_MAX_RANK || ints_product(batch_shape_of(g, o)) > 1)
    return NO_VALUE;
  int64_t parts = part_count(g, o, windows), even = windows.at[0] / parts * parts;
  if (parts == 1) return NO_VALUE;
  opcode combiner = primitive_combiner(reduction);
  values given = values_from(o->in, 1);
  value apart = scatter_apart(g, o, rows_of_each(g, given, 0, even), parts, combiner),
        whole = o->in.at[0];
  for (int64_t i = 0; i < parts; i++)
    whole = op_elementwise(
        g, combiner,
        VALUES(whole, op_reshape(g, op_slice_axis(g, apart, 0, i, 1), type_shape(type))));
  if (even == windows.at[0]) return whole;
  values rest = rows_of_each(g, given, even, windows.at[0] - even);
  return op_scatter(g, whole, rest.at[0], values_from(rest, 1), o->attributes[0], combiner);
}
