#include "ops/basic.h"

#include <math.h>
#include <string.h>

value op_constant(graph *g, frit_dtype dtype, scalar s) {
  return build_one(
      g, &(op){OP_CONSTANT, .results = TYPES(type_get(g, dtype, NO_INTS)), .constant = s});
}

value op_data(graph *g, const tensor_type *type, blob *bytes) {
  intptr_t number = (intptr_t)map_get(&g->blob_numbers, address_key(bytes));
  if (!number) {
    blob_hold(g->owner, bytes);
    PUSH(g->owner, g->blobs, bytes);
    number = g->blobs.count;
    map_put(g->owner, &g->blob_numbers, address_key(bytes), (void *)number);
  }
  return build_one(g, &(op){OP_DATA, .attributes = {INTS(number - 1)}, .results = TYPES(type)});
}

value op_data_element(graph *g, const op *data, int64_t position) {
  frit_dtype dtype = data->results.at[0]->dtype;
  size_t size = frit_dtype_size(dtype);
  scalar s = {0};
  memcpy(&s, g->blobs.at[op_number(data, 0)]->bytes + (size_t)position * size, size);
  if (dtype == FRIT_BOOL) s.bits[0] = s.bits[0] != 0;
  return op_constant(g, dtype, s);
}

value op_empty(graph *g, const tensor_type *type) {
  return build_one(g, &(op){OP_EMPTY, .results = TYPES(type)});
}

value op_iota(graph *g, frit_dtype dtype, ints shape, int axis) {
  return build_one(
      g, &(op){OP_IOTA, .attributes = {INTS(axis)}, .results = TYPES(type_get(g, dtype, shape))});
}

value op_full(graph *g, const tensor_type *type, double number) {
  value s = op_constant(g, type->dtype, scalar_from_double(type->dtype, number));
  return op_broadcast_to(g, s, type_shape(type));
}

value op_like(graph *g, value x, double number) { return op_full(g, type_of(g, x), number); }

value op_integer(graph *g, frit_dtype dtype, int64_t number) {
  return op_constant(g, dtype, scalar_from_integer(dtype, number));
}

value op_integer_like(graph *g, value x, int64_t number) {
  return op_broadcast_to(g, op_integer(g, dtype_of(g, x), number), shape_of(g, x));
}

scalar identity_of(opcode combiner, frit_dtype dtype) {
  double least = dtype == FRIT_BOOL ? 0 : -INFINITY;
  return scalar_from_double(dtype, combiner == OP_MAX   ? least
                                   : combiner == OP_MIN ? INFINITY
                                                        : combiner == OP_MUL);
}

value op_elementwise(graph *g, opcode code, values in) {
  ints shape = NO_INTS;
  for (int i = 0; i < in.count && !shape.count; i++) shape = shape_of(g, in.at[i]);
  values spread = values_create(g, in.count);
  for (int i = 0; i < in.count; i++)
    spread.at[i] = rank_of(g, in.at[i]) ? in.at[i] : op_broadcast_to(g, in.at[i], shape);
  return build_one(g, &(op){code, spread});
}

value op_abs(graph *g, value x) { return op_elementwise(g, OP_ABS, VALUES(x)); }

value op_real(graph *g, value x) {
  return dtype_is(dtype_of(g, x), KIND_COMPLEX) ? op_elementwise(g, OP_REAL, VALUES(x)) : x;
}

value op_imag(graph *g, value x) {
  return dtype_is(dtype_of(g, x), KIND_COMPLEX) ? op_elementwise(g, OP_IMAG, VALUES(x))
                                                : op_like(g, x, 0);
}

value op_select(graph *g, value condition, value yes, value no) {
  return op_elementwise(g, OP_SELECT, VALUES(condition, yes, no));
}

static value retype(graph *g, opcode code, value x, frit_dtype dtype, ints shape) {
  const tensor_type *type = type_get(g, dtype, shape);
  return type == type_of(g, x) ? x : build_one(g, &(op){code, VALUES(x), .results = TYPES(type)});
}

value op_convert(graph *g, value x, frit_dtype dtype) {
  return retype(g, OP_CONVERT, x, dtype, shape_of(g, x));
}

value op_bitcast(graph *g, value x, frit_dtype dtype) {
  return retype(g, OP_BITCAST, x, dtype, shape_of(g, x));
}

value op_reshape(graph *g, value x, ints shape) {
  return retype(g, OP_RESHAPE, x, dtype_of(g, x), shape);
}

value op_broadcast(graph *g, value x, ints shape, ints axes) {
  const tensor_type *type = type_get(g, dtype_of(g, x), shape);
  int64_t order[FRIT_MAX_RANK], ascending[FRIT_MAX_RANK];
  int count = 0;
  for (int axis = 0; axis < shape.count; axis++) {
    order[count] = ints_find(axes, axis);
    if (order[count] >= 0) ascending[count++] = axis;
  }
  if (count == axes.count && count == rank_of(g, x)) {
    x = op_transpose(g, x, (ints){count, order});
    if (type == type_of(g, x)) return x;
    axes = (ints){count, ascending};
  }
  return build_one(g, &(op){OP_BROADCAST, VALUES(x), {axes}, TYPES(type)});
}

value op_broadcast_to(graph *g, value x, ints shape) {
  return op_broadcast(g, x, shape, ints_range(g, shape.count - rank_of(g, x), rank_of(g, x)));
}

value op_transpose(graph *g, value x, ints order) {
  if (ints_equal(order, ints_range(g, 0, rank_of(g, x)))) return x;
  return build_one(g, &(op){OP_TRANSPOSE, VALUES(x), {order}});
}

value op_move_axis(graph *g, value x, int from, int to) {
  int64_t order[FRIT_MAX_RANK];
  int rank = rank_of(g, x);
  for (int i = 0, next = 0; i < rank; i++) {
    next += next == from;
    order[i] = i == to ? from : next++;
  }
  return op_transpose(g, x, (ints){rank, order});
}

value op_slice(graph *g, value x, ints starts, ints steps, ints shape) {
  const tensor_type *type = type_get(g, dtype_of(g, x), shape);
  if (type == type_of(g, x) && ints_equal(starts, ints_repeat(g, 0, type->rank)) &&
      ints_equal(steps, ints_repeat(g, 1, type->rank)))
    return x;
  return build_one(g, &(op){OP_SLICE, VALUES(x), {starts, steps}, TYPES(type)});
}

value op_slice_axis(graph *g, value x, int axis, int64_t start, int64_t count) {
  tensor_type part = *type_of(g, x);
  int64_t starts[FRIT_MAX_RANK] = {0};
  starts[axis] = start;
  part.shape[axis] = count;
  return op_slice(g, x, (ints){part.rank, starts}, ints_repeat(g, 1, part.rank), type_shape(&part));
}

value op_reverse(graph *g, value x, ints axes) {
  ints shape = shape_of(g, x);
  int64_t starts[FRIT_MAX_RANK], steps[FRIT_MAX_RANK];
  for (int i = 0; i < shape.count; i++) {
    bool is_reversed = shape.at[i] > 1 && ints_find(axes, i) >= 0;
    starts[i] = is_reversed ? shape.at[i] - 1 : 0;
    steps[i] = is_reversed ? -1 : 1;
  }
  return op_slice(g, x, (ints){shape.count, starts}, (ints){shape.count, steps}, shape);
}

value op_windows(graph *g, value x, ints axes, ints sizes, ints strides, ints dilations) {
  if (!axes.count) return x;
  return build_one(g, &(op){OP_WINDOWS, VALUES(x), {axes, sizes, strides, dilations}});
}

value op_insert(graph *g, value base, value update, ints starts, ints steps) {
  return build_one(g, &(op){OP_INSERT, VALUES(base, update), {starts, steps}});
}

value op_concatenate(graph *g, values parts, int axis) {
  return build_one(g, &(op){OP_CONCATENATE, parts, {INTS(axis)}});
}

static void check_padding(graph *g, value x, ints low, ints high, ints interior) {
  ints shape = shape_of(g, x);
  bool is_valid =
      low.count == shape.count && high.count == shape.count && interior.count == shape.count;
  for (int i = 0; is_valid && i < shape.count; i++)
    is_valid = MIN(low.at[i], high.at[i]) >= -MAX_ELEMENTS &&
               MAX(low.at[i], high.at[i]) <= MAX_ELEMENTS && interior.at[i] >= 0 &&
               interior.at[i] < MAX_ELEMENTS / MAX(shape.at[i], 1);
  if (!is_valid)
    graph_fail(g, FRIT_ERROR_INVALID, "pad: cannot pad %s by low %s, high %s, interior %s",
               type_text(g, type_of(g, x)), ints_text(g, low), ints_text(g, high),
               ints_text(g, interior));
}

value op_pad(graph *g, value x, value fill, ints low, ints high, ints interior) {
  check_padding(g, x, low, high, interior);
  ints shape = shape_of(g, x);
  int rank = shape.count;
  int64_t whole[FRIT_MAX_RANK], skipped[FRIT_MAX_RANK], kept[FRIT_MAX_RANK], starts[FRIT_MAX_RANK],
      steps[FRIT_MAX_RANK];
  for (int i = 0; i < rank; i++) {
    steps[i] = interior.at[i] + 1;
    whole[i] = low.at[i] + MAX((shape.at[i] - 1) * steps[i] + 1, 0) + high.at[i];
    skipped[i] = ceil_div(MAX(-low.at[i], 0), steps[i]);
    kept[i] = MAX(shape.at[i] - skipped[i] - ceil_div(MAX(-high.at[i], 0), steps[i]), 0);
    starts[i] = low.at[i] + skipped[i] * steps[i];
  }
  value base = op_broadcast(g, fill, (ints){rank, whole}, NO_INTS);
  if (!ints_product((ints){rank, kept})) return base;
  x = op_slice(g, x, (ints){rank, skipped}, ints_repeat(g, 1, rank), (ints){rank, kept});
  if (type_of(g, x) == type_of(g, base)) return x;
  return op_insert(g, base, x, (ints){rank, starts}, (ints){rank, steps});
}

value op_reduce(graph *g, opcode code, value x, ints axes) {
  return axes.count ? build_one(g, &(op){code, VALUES(x), {axes}}) : x;
}

value op_cumulative(graph *g, opcode code, value x, int axis) {
  return build_one(g, &(op){code, VALUES(x), {INTS(axis)}});
}

value op_dot(graph *g, value a, value b, int batch, int contracted) {
  return build_one(g, &(op){OP_DOT, VALUES(a, b), {INTS(batch), INTS(contracted)}});
}

dot_extents dot_extents_of(graph *g, value a, value b, int batch, int contracted) {
  ints left = shape_of(g, a), right = shape_of(g, b);
  return (dot_extents){
      ints_product(ints_part(left, 0, batch)),
      ints_product(ints_part(left, batch, left.count - batch - contracted)),
      ints_product(ints_part(right, batch + contracted, right.count - batch - contracted)),
      ints_product(ints_part(right, batch, contracted))};
}

value op_gather(graph *g, value x, values starts, ints axes, ints sizes) {
  return build_one(g, &(op){OP_GATHER, values_join(g, VALUES(x), starts), {axes, sizes}});
}

MlirBlock binary_body(graph *g, opcode code, frit_dtype dtype) {
  const tensor_type *element = type_get(g, dtype, NO_INTS);
  values pair = body_begin(g, TYPES(element, element), true);
  return body_end(g, VALUES(code == OP_YIELD ? pair.at[1] : op_elementwise(g, code, pair)));
}

value op_scatter(graph *g, value x, value updates, values starts, ints axes, opcode combiner) {
  op scatter = {OP_SCATTER, values_join(g, VALUES(x, updates), starts), {axes}};
  if (combiner == OP_YIELD) return build_one(g, &scatter);
  MlirBlock body = binary_body(g, combiner, dtype_of(g, x));
  scatter.body_count = 1;
  scatter.bodies = &body;
  return build_one(g, &scatter);
}

ints scatter_window(graph *g, const op *scatter) {
  ints update = shape_of(g, scatter->in.at[scatter->out.count]);
  int rank = rank_of(g, scatter->in.at[0]);
  return ints_part(update, update.count - rank, rank);
}

values op_scan(graph *g, values in, int carries, int64_t length, bool is_reversed, MlirBlock body) {
  return build(g, &(op){OP_SCAN,
                        in,
                        {INTS(carries), INTS(length), INTS(is_reversed)},
                        .body_count = 1,
                        .bodies = &body});
}

static ints row_shape(graph *g, value x) { return ints_part(shape_of(g, x), 1, rank_of(g, x) - 1); }

value op_row(graph *g, value x, value index) {
  value window = op_gather(g, x, VALUES(index), INTS(0), ints_join(g, INTS(1), row_shape(g, x)));
  return op_reshape(g, window, row_shape(g, x));
}

value op_set_row(graph *g, value x, value index, value row) {
  value window = op_reshape(g, row, ints_join(g, INTS(1), row_shape(g, x)));
  return op_scatter(g, x, window, VALUES(index), INTS(0), OP_YIELD);
}
