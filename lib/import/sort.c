// Sorting and selection.
#include "ops/sort.h"

#include "import/translate.h"
#include "ops/special.h"

values translate_sort(const source_op *o) {
  source_require(o, o->in.count > 0, "needs an operand");
  int rank = rank_of(o->g, o->in.at[0]);
  int64_t axis = source_integer_or(o, "dimension", -1);
  source_require(o, axis >= -rank && axis < rank, "the dimension must be an axis");
  return op_sort_with(o->g, o->in, (int)(axis < 0 ? axis + rank : axis), scalar_region(o, 0));
}

static void require_room_for(const source_op *o, value x, int64_t k) {
  const tensor_type *type = type_of(o->g, x);
  source_require(o,
                 dtype_is(type->dtype, KIND_ORDERED) && type->rank && k >= 0 &&
                     k <= type->shape[type->rank - 1],
                 "needs rows of at least k real numbers");
}

// Keys whose greatest are the least of x.
static value reversed_order(graph *g, value x) { return op_not(g, op_order_key(g, x)); }

values translate_top_k(const source_op *o) {
  graph *g = o->g;
  value x = o->in.at[0];
  int64_t k = source_integer(o, "k");
  require_room_for(o, x, k);
  if (source_integer_or(o, "largest", true)) return op_top_k(g, x, k);
  value positions = op_top_positions(g, reversed_order(g, x), k);
  return values_join(g, VALUES(op_take_along(g, x, positions, rank_of(g, x) - 1)),
                     VALUES(positions));
}

// JAX's comparator is one comparison of the first two arguments.
static bool wants_greatest(const source_op *o) {
  attributes called = decode_items(o->reader, source_attribute(o, "called_computations"));
  source_require(o, called.count == 1, "needs a comparator");
  const statement *first = find_function(o->reader, called.at[0].text)->body->first;
  source_require(o, first && !first->next && first->row->translate == translate_compare,
                 "the comparator must be one comparison");
  source_op compare = *o;
  compare.attributes = first->attributes;
  return source_direction(&compare) >= DIRECTION_GT;
}

// The exact answer is as good an approximation as any. The results' extent says how many to keep.
values translate_approximate_top_k(const source_op *whole) {
  source_op opened = source_opened(whole, "mhlo.backend_config"), *o = &opened;
  graph *g = o->g;
  int count = o->in.count / 2;
  source_require(o, count && o->results.count == count, "needs a result for each array");
  int rank = rank_of(g, o->in.at[0]), axis = source_axis(o, "reduction_dim", rank);
  source_require(o, o->results.at[0]->rank == rank, "the results must have the operands' rank");
  value keys = op_move_axis(g, o->in.at[0], axis, rank - 1);
  int64_t k = o->results.at[0]->shape[axis];
  require_room_for(o, keys, k);
  if (!wants_greatest(o)) keys = reversed_order(g, keys);
  value positions = op_move_axis(g, op_top_positions(g, keys, k), rank - 1, axis);
  values out = values_create(g, count);
  for (int i = 0; i < count; i++) {
    source_require(o, ints_equal(shape_of(g, o->in.at[i]), shape_of(g, o->in.at[0])),
                   "the arrays must have one shape");
    out.at[i] = op_take_along(g, o->in.at[i], positions, axis);
  }
  return out;
}
