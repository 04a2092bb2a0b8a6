// Ops whose attributes come as operands. The result's declared shape is static, so the operands
// only say where its elements come from, and need not be constants.
#include "import/translate.h"
#include "ops/axes.h"
#include "ops/notation.h"
#include "ops/sort.h"

value source_number(const source_op *o, int operand, int64_t count, int64_t index) {
  graph *g = o->g;
  value list = o->in.at[operand];
  source_require(o, dtype_is(dtype_of(g, list), KIND_INTEGER) && count_of(g, list) == count,
                 "needs integers for each axis");
  value number = op_slice_axis(g, op_flatten(g, list), 0, index, 1);
  return op_convert(g, op_reshape(g, number, NO_INTS), FRIT_I64);
}

// The index along `axis`, in the shape that x has with that extent there.
static value places_along(graph *g, value x, int axis, int64_t extent) {
  return op_iota(g, FRIT_I64, ints_splice(g, shape_of(g, x), axis, 1, INTS(extent)), axis);
}

value pad_dynamically(graph *g, value x, value fill, int axis, value low, value interior,
                      int64_t extent) {
  value offset = sub(places_along(g, x, axis, extent), low), step = add(interior, 1);
  if (!count_of(g, x)) return op_broadcast_to(g, fill, shape_of(g, offset));
  value source = divide(offset, step);
  value is_inside = both(greater(offset, -1), less(source, (double)shape_of(g, x).at[axis]));
  return op_select(g, both(is_inside, equal(mul(source, step), offset)),
                   op_take_along(g, x, source, axis), fill);
}

static ints result_extents(const source_op *o) {
  source_require(o, source_result(o)->rank == rank_of(o->g, o->in.at[0]),
                 "the result must have the operand's rank");
  return type_shape(source_result(o));
}

values translate_dynamic_pad(const source_op *o) {
  graph *g = o->g;
  value x = o->in.at[0], fill = source_padding(o);
  ints shape = result_extents(o);
  for (int i = 0; i < shape.count; i++)
    x = pad_dynamically(g, x, fill, i, source_number(o, 2, shape.count, i),
                        source_number(o, 4, shape.count, i), shape.at[i]);
  return only(o, x);
}

values translate_real_dynamic_slice(const source_op *o) {
  graph *g = o->g;
  value x = o->in.at[0];
  ints shape = result_extents(o);
  for (int i = 0; i < shape.count; i++) {
    source_require(o, shape.at[i] <= shape_of(g, x).at[i], "the slice must fit in the operand");
    value offsets = mul(places_along(g, x, i, shape.at[i]), source_number(o, 3, shape.count, i));
    x = op_take_along(g, x, add(offsets, source_number(o, 1, shape.count, i)), i);
  }
  return only(o, x);
}

// Any size but the one that the axis has would make the result's shape dynamic.
values translate_set_dimension_size(const source_op *o) { return values_part(o->in, 0, 1); }
