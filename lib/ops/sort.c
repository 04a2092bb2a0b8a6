#include "ops/sort.h"

#include <inttypes.h>
#include <math.h>

#include "ops/combine.h"
#include "ops/in_turn.h"
#include "ops/special.h"

static value canonical(graph *g, value x) {
  if (!dtype_is(dtype_of(g, x), KIND_FLOAT)) return x;
  x = op_select(g, op_eq(g, x, op_like(g, x, 0)), op_like(g, x, 0), x);
  return op_select(g, op_is_nan(g, x), op_like(g, x, NAN), x);
}

values op_sort_keys(graph *g, value x, bool is_descending) {
  values keys = values_create(g, dtype_is(dtype_of(g, x), KIND_COMPLEX) ? 2 : 1);
  for (int i = 0; i < keys.count; i++) {
    value key = op_order_key(g, canonical(g, i ? op_imag(g, x) : op_real(g, x)));
    keys.at[i] = is_descending ? op_not(g, key) : key;
  }
  return keys;
}

static value least_positions(graph *g, value key, int64_t count) {
  if (dtype_of(g, key) != FRIT_U64) key = op_convert(g, key, FRIT_U32);
  return build_one(g, &(op){OP_ARGSORT, VALUES(key), {INTS(count)}});
}

// [before, along, after]
static value around_axis(graph *g, value x, int axis) {
  ints shape = shape_of(g, x);
  return op_reshape(g, x,
                    INTS(ints_product(ints_part(shape, 0, axis)), shape.at[axis],
                         ints_product(ints_part(shape, axis + 1, shape.count - axis - 1))));
}

value op_take_along(graph *g, value x, value positions, int axis) {
  const tensor_type *type = type_of(g, positions);
  ints shape = type_shape(type);
  const op *producer = producer_of(g, x);
  if (!type->count) return op_full(g, type_get(g, dtype_of(g, x), shape), 0);
  if (producer->code == OP_IOTA && op_number(producer, 0) == axis)
    return op_convert(g, positions, dtype_of(g, x));
  if (2 * type->rank > FRIT_MAX_RANK) // a gather adds the rank of its windows
    return op_reshape(
        g, op_take_along(g, around_axis(g, x, axis), around_axis(g, positions, axis), 1), shape);
  values starts = values_create(g, type->rank);
  for (int i = 0; i < type->rank; i++)
    starts.at[i] = i == axis ? positions : op_iota(g, index_dtype(shape.at[i]), shape, i);
  value windows =
      op_gather(g, x, starts, ints_range(g, 0, type->rank), ints_repeat(g, 1, type->rank));
  return op_reshape(g, windows, shape);
}

// Stable passes from the last key to the first leave the first in charge.
value op_argsort(graph *g, values keys, int axis) {
  int last = rank_of(g, keys.at[0]) - 1;
  value order = NO_VALUE;
  for (int i = keys.count - 1; i >= 0; i--) {
    value key = op_move_axis(g, keys.at[i], axis, last);
    if (order.ptr) key = op_take_along(g, key, order, last);
    value pass = least_positions(g, key, shape_of(g, key).at[last]);
    order = order.ptr ? op_take_along(g, order, pass, last) : pass;
  }
  return op_move_axis(g, order, last, axis);
}

value op_top_positions(graph *g, value x, int64_t k) {
  const tensor_type *type = type_of(g, x);
  if (!type->rank || k < 0 || k > type->shape[type->rank - 1] ||
      !dtype_is(type->dtype, KIND_ORDERED))
    graph_fail(g, FRIT_ERROR_INVALID, "top_k: cannot take the greatest %" PRId64 " of %s", k,
               type_text(g, type));
  return least_positions(g, op_not(g, op_order_key(g, x)), k);
}

values op_top_k(graph *g, value x, int64_t k) {
  values out = values_create(g, 2);
  out.at[1] = op_top_positions(g, x, k);
  out.at[0] = op_take_along(g, x, out.at[1], rank_of(g, x) - 1);
  return out;
}

// A comparator's arguments: left and right of each array in turn.
static values interleave(graph *g, values left, values right) {
  values both = values_create(g, 2 * left.count);
  for (int i = 0; i < both.count; i++) both.at[i] = (i % 2 ? right : left).at[i / 2];
  return both;
}

enum { LEFT = 1, RIGHT = 2 };

typedef struct {
  graph *g;
  map sides;         // which of the two elements each of the comparator's values depends on
  rewriter mirrored; // the comparator's values, with both elements the same
} comparison;

static uintptr_t sides_of(const comparison *c, value v) {
  return (uintptr_t)map_get(&c->sides, value_key(v));
}

static comparison examine(graph *g, MlirBlock comparator, values arrays) {
  comparison c = {g, .mirrored = {g, rewrite_elementwise}};
  rewrite_block(&c.mirrored, comparator, interleave(g, arrays, arrays));
  values arguments = block_arguments(g, comparator);
  for (int i = 0; i < arguments.count; i++)
    map_put(g->job, &c.sides, value_key(arguments.at[i]),
            (void *)(uintptr_t)(i % 2 ? RIGHT : LEFT));
  ops list = block_ops(g, comparator);
  for (int i = 0; i + 1 < list.count; i++) {
    uintptr_t sides = 0;
    for (int k = 0; k < list.at[i]->in.count; k++) sides |= sides_of(&c, list.at[i]->in.at[k]);
    map_put(g->job, &c.sides, value_key(list.at[i]->out.at[0]), (void *)sides);
  }
  return c;
}

// If `o` is `code` of one function of the left element and of the right, that function's array.
// Equal ops are built once, so the two operands then mirror to one value.
static value compared_key(const comparison *c, const op *o, opcode code) {
  if (o->code != code || sides_of(c, o->in.at[0]) * sides_of(c, o->in.at[1]) != LEFT * RIGHT)
    return NO_VALUE;
  value key = rewritten(&c->mirrored, o->in.at[0]);
  return same_value(key, rewritten(&c->mirrored, o->in.at[1])) ? key : NO_VALUE;
}

// Reads  order = less(key) | less(key) or (equal(key) and order).  None if it is anything else.
static values comparator_keys(graph *g, MlirBlock comparator, values arrays) {
  if (!is_elementwise_body(g, comparator)) return (values){0};
  comparison c = examine(g, comparator, arrays);
  values keys = {0};
  for (const op *order = producer_of(g, block_results(g, comparator).at[0]);;) {
    const op *less = order->code == OP_OR ? producer_of(g, order->in.at[0]) : order;
    value key = compared_key(&c, less, OP_LT);
    if (!key.ptr) return (values){0};
    keys = values_join(g, keys, op_sort_keys(g, key, sides_of(&c, less->in.at[0]) == RIGHT));
    if (less == order) return keys;
    const op *tie = producer_of(g, order->in.at[1]);
    if (tie->code != OP_AND ||
        !same_value(key, compared_key(&c, producer_of(g, tie->in.at[0]), OP_EQ)))
      return (values){0};
    order = producer_of(g, tie->in.at[1]);
  }
}

static values all_taken(graph *g, values arrays, value positions, int axis) {
  values out = values_create(g, arrays.count);
  for (int i = 0; i < out.count; i++) out.at[i] = op_take_along(g, arrays.at[i], positions, axis);
  return out;
}

// A bitonic network whose pairs all ascend: in each step, element i meets element i ^ mask.
// Partners past the end would be the greatest, and never move, so any length will do.
static value network_masks(graph *g, int64_t length) {
  int levels = __builtin_ctzll((uint64_t)next_power_of_two(length));
  const tensor_type *type = type_get(g, FRIT_I64, INTS(levels * (levels + 1) / 2));
  blob *bytes = blob_create(g->job, (size_t)type_bytes(type));
  int64_t *mask = (int64_t *)bytes->bytes;
  for (int level = 1; level <= levels; level++) {
    *mask++ = ((int64_t)1 << level) - 1;
    for (int bit = level - 2; bit >= 0; bit--) *mask++ = (int64_t)1 << bit;
  }
  return op_data(g, type, bytes);
}

static value network_step(graph *g, values arrays, int axis, MlirBlock comparator, value order,
                          value mask) {
  ints shape = shape_of(g, order);
  value place = op_iota(g, dtype_of(g, order), shape, axis);
  value partner = op_xor(g, place, op_convert(g, mask, dtype_of(g, order)));
  partner =
      op_select(g, op_lt(g, partner, op_integer_like(g, place, shape.at[axis])), partner, place);
  value other = op_take_along(g, order, partner, axis), is_low = op_lt(g, place, partner);
  value low = op_select(g, is_low, order, other), high = op_select(g, is_low, other, order);
  values lows = all_taken(g, arrays, low, axis), highs = all_taken(g, arrays, high, axis);
  value stays = apply_body(g, comparator, interleave(g, lows, highs)).at[0];
  value swaps = apply_body(g, comparator, interleave(g, highs, lows)).at[0];
  swaps = op_select(g, op_eq(g, stays, swaps), op_lt(g, high, low), swaps);
  return op_select(g, swaps, other, order);
}

static value network_order(graph *g, values arrays, int axis, MlirBlock comparator) {
  ints shape = shape_of(g, arrays.at[0]);
  values in = VALUES(op_iota(g, index_dtype(shape.at[axis]), shape, axis),
                     network_masks(g, shape.at[axis]));
  values step = body_begin(g, TYPES(type_of(g, in.at[0]), type_get(g, FRIT_I64, NO_INTS)), false);
  MlirBlock body =
      body_end(g, VALUES(network_step(g, arrays, axis, comparator, step.at[0], step.at[1])));
  return op_scan(g, in, 1, count_of(g, in.at[1]), false, body).at[0];
}

static void check_sort(graph *g, values arrays, int axis, MlirBlock comparator) {
  types taken = types_of(g, block_arguments(g, comparator));
  types given = types_of(g, block_results(g, comparator));
  bool fits = arrays.count && taken.count == 2 * arrays.count && given.count == 1 &&
              given.at[0] == type_get(g, FRIT_BOOL, NO_INTS);
  for (int i = 0; fits && i < taken.count; i++)
    fits = taken.at[i] == type_get(g, dtype_of(g, arrays.at[i / 2]), NO_INTS) &&
           ints_equal(shape_of(g, arrays.at[i / 2]), shape_of(g, arrays.at[0]));
  if (!fits)
    graph_fail(
        g, FRIT_ERROR_INVALID,
        "sort: needs arrays of one shape, and a comparator from two elements of each to a bool");
  if (axis < 0 || axis >= rank_of(g, arrays.at[0]))
    graph_fail(g, FRIT_ERROR_INVALID, "sort: %s has no axis %d",
               type_text(g, type_of(g, arrays.at[0])), axis);
}

values op_sort_with(graph *g, values arrays, int axis, MlirBlock comparator) {
  check_sort(g, arrays, axis, comparator);
  if (shape_of(g, arrays.at[0]).at[axis] < 2) return values_join(g, arrays, (values){0});
  values keys = comparator_keys(g, comparator, arrays);
  value order = keys.count ? op_argsort(g, keys, axis) : network_order(g, arrays, axis, comparator);
  return all_taken(g, arrays, order, axis);
}

value op_look_up(graph *g, value vector, value positions) {
  return op_reshape(g, op_gather(g, vector, VALUES(positions), INTS(0), INTS(1)),
                    shape_of(g, positions));
}

// A binary search, one bit at a time.
value op_search_sorted(graph *g, value vector, value x, bool passes_equals) {
  int64_t length = count_of(g, vector);
  value place = op_full(g, type_get(g, index_dtype(2 * length), shape_of(g, x)), 0);
  value key = op_sort_keys(g, x, false).at[0];
  for (int64_t step = next_power_of_two(length + 1) / 2; step; step /= 2) {
    value probe = op_add(g, place, op_integer_like(g, place, step - 1));
    value other = op_sort_keys(g, op_look_up(g, vector, probe), false).at[0];
    value is_before =
        op_and(g, op_elementwise(g, passes_equals ? OP_LE : OP_LT, VALUES(other, key)),
               op_lt(g, probe, op_integer_like(g, place, length)));
    place = op_select(g, is_before, op_add(g, probe, op_like(g, place, 1)), place);
  }
  return place;
}
