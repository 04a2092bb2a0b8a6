// Simplifying views.
#include "ops/stage.h"
#include "ops/view.h"
#include "transforms/simplify.h"

value simplify_reshape(graph *g, value x, ints shape) {
  const tensor_type *type = type_get(g, dtype_of(g, x), shape);
  return simplify_view(g, &(op){OP_RESHAPE, VALUES(x), .results = TYPES(type)});
}

value simplify_transpose(graph *g, value x, ints order) {
  const tensor_type *type = type_get(g, dtype_of(g, x), ints_picked(g, shape_of(g, x), order));
  return simplify_view(g, &(op){OP_TRANSPOSE, VALUES(x), {order}, TYPES(type)});
}

// Whether every element stays where it lies in memory.
static bool keeps_order(graph *g, const op *view) {
  if (view->results.at[0]->count != count_of(g, view->in.at[0])) return false;
  axis_map m = view_axis_map(g, view);
  for (int i = 0, last = -1; i < view->results.at[0]->rank; i++) {
    if (m.sources[i] < 0 && view->results.at[0]->shape[i] == 1) continue;
    if (m.sources[i] <= last || m.steps[i] != 1) return false;
    last = m.sources[i];
  }
  return view->code != OP_WINDOWS;
}

static bool all_within(ints list, int start, int count) {
  for (int i = 0; i < list.count; i++)
    if (list.at[i] < start || list.at[i] >= start + count) return false;
  return true;
}

// (a b)' is b' a', and a dot reads transposed operands for free.
static value swap_dot(graph *g, const op *dot, ints order) {
  value a = dot->in.at[0], b = dot->in.at[1];
  int batch = (int)op_number(dot, 0), k = (int)op_number(dot, 1);
  int m = rank_of(g, a) - batch - k, n = rank_of(g, b) - batch - k;
  ints batch_order = ints_part(order, 0, batch), n_order = ints_part(order, batch, n),
       m_order = ints_part(order, batch + n, m);
  if (!all_within(batch_order, 0, batch) || !all_within(m_order, batch, m)) return NO_VALUE;
  ints b_order = ints_join(g, ints_shifted(g, n_order, k - m), ints_range(g, batch, k));
  ints a_order = ints_join(g, ints_range(g, batch + m, k), m_order);
  value left = simplify_transpose(g, b, ints_join(g, batch_order, b_order));
  return op_dot(g, left, simplify_transpose(g, a, ints_join(g, batch_order, a_order)), batch, k);
}

static value slice_of_concatenate(graph *g, const op *slice, const op *whole) {
  int axis = (int)op_number(whole, 0);
  ints starts = slice->attributes[0], steps = slice->attributes[1];
  const tensor_type *type = slice->results.at[0];
  int64_t *moved = job_copy(g->job, starts.at, (size_t)starts.count, sizeof *moved);
  // Only a bounded search, or slicing each of many parts would take quadratic time.
  for (int i = 0; i < MIN(whole->in.count, 64); i++) {
    int64_t extent = shape_of(g, whole->in.at[i]).at[axis];
    int64_t last = moved[axis] + (type->shape[axis] - 1) * steps.at[axis];
    if (MIN(moved[axis], last) >= 0 && MAX(moved[axis], last) < extent) {
      value part = whole->in.at[i], element = splat_of(g, part);
      if (element.ptr) return op_broadcast(g, element, type_shape(type), NO_INTS);
      return op_slice(g, part, (ints){starts.count, moved}, steps, type_shape(type));
    }
    moved[axis] -= extent;
  }
  return NO_VALUE;
}

// Vectors that are stacked and then turned, as by jnp.cross, can be stacked the other way.
static value transpose_of_stack(graph *g, const op *stack, ints order) {
  values parts = values_create(g, stack->in.count);
  for (int i = 0; i < parts.count; i++) {
    value part = stack->in.at[i];
    op turned = {OP_TRANSPOSE,
                 VALUES(part),
                 {order},
                 TYPES(type_get(g, dtype_of(g, part), ints_picked(g, shape_of(g, part), order)))};
    if (parts.count > TINY_ELEMENTS || !keeps_order(g, &turned)) return NO_VALUE;
    parts.at[i] = simplify_view(g, &turned);
  }
  return op_concatenate(g, parts, ints_find(order, op_number(stack, 0)));
}

// A view that is all one element of constant data.
static value known_element(graph *g, value v) {
  if (count_of(g, v) > 1) return v;
  strided_view view = strided_view_of(g, v);
  const op *data = producer_of(g, view.base);
  if (data->code != OP_DATA) return v;
  return op_broadcast(g, op_data_element(g, data, view.offset), shape_of(g, v), NO_INTS);
}

// Transposes that undo each other may have reshapes between them.
static value without_round_trip(graph *g, value v) {
  strided_view view = strided_view_of(g, v);
  ints shape = shape_of(g, v);
  int64_t stride = 1;
  for (int i = shape.count - 1; i >= 0; stride *= shape.at[i--])
    if (shape.at[i] > 1 && view.strides[i] != stride) return v;
  return stride == count_of(g, view.base) ? op_reshape(g, view.base, shape) : v;
}

static value compose_views(graph *g, const op *view, const op *inner) {
  ints shape = type_shape(view->results.at[0]);
  if (view->code == OP_BROADCAST && inner->code == OP_BROADCAST)
    return op_broadcast(g, inner->in.at[0], shape,
                        ints_picked(g, view->attributes[0], inner->attributes[0]));
  if (view->code == OP_TRANSPOSE && inner->code == OP_TRANSPOSE)
    return simplify_transpose(g, inner->in.at[0],
                              ints_picked(g, inner->attributes[0], view->attributes[0]));
  if (view->code == OP_SLICE && inner->code == OP_CONCATENATE)
    return slice_of_concatenate(g, view, inner);
  // The rest must have no other use, which only the graph that is being replaced can tell.
  if (view->code != OP_TRANSPOSE || !view->handle.ptr) return NO_VALUE;
  value old = op_of(g, view->handle)->in.at[0];
  if (producer_of(g, old)->code != inner->code || use_count(old, 2) != 1) return NO_VALUE;
  if (inner->code == OP_DOT) return swap_dot(g, inner, view->attributes[0]);
  return inner->code == OP_CONCATENATE ? transpose_of_stack(g, inner, view->attributes[0])
                                       : NO_VALUE;
}

value simplify_view(graph *g, const op *view) {
  value x = view->in.at[0], element = splat_of(g, x);
  ints shape = type_shape(view->results.at[0]);
  if (element.ptr) return op_broadcast(g, element, shape, NO_INTS);
  if (view->code == OP_RESHAPE || keeps_order(g, view))
    return op_reshape(g, without_reshapes(g, x), shape);
  value composed = compose_views(g, view, producer_of(g, x));
  value v = known_element(g, composed.ptr ? composed : build_one(g, view));
  return view->code == OP_TRANSPOSE ? without_round_trip(g, v) : v;
}
