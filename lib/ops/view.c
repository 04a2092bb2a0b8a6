#include "ops/view.h"

axis_map view_axis_map(graph *g, const op *view) {
  const tensor_type *from = type_of(g, view->in.at[0]), *to = view->results.at[0];
  const ints *attributes = view->attributes;
  axis_map m = {0};
  for (int i = 0; i < to->rank; i++) {
    m.sources[i] = i;
    m.steps[i] = 1;
    if (view->code == OP_TRANSPOSE) m.sources[i] = (int)attributes[0].at[i];
    if (view->code == OP_SLICE) {
      m.starts[i] = attributes[0].at[i];
      m.steps[i] = attributes[1].at[i];
    }
    if (view->code == OP_BROADCAST) {
      int source = ints_find(attributes[0], i);
      m.sources[i] = source >= 0 && from->shape[source] > 1 ? source : -1;
    }
  }
  for (int i = 0; view->code == OP_WINDOWS && i < attributes[0].count; i++) {
    m.steps[attributes[0].at[i]] = attributes[2].at[i];
    m.sources[from->rank + i] = (int)attributes[0].at[i];
    m.steps[from->rank + i] = attributes[3].at[i];
  }
  for (int i = 0; i < to->rank; i++)
    if (to->shape[i] == 1) m.sources[i] = -1;
  return m;
}

static strided_view dense_view(value base, const tensor_type *type) {
  strided_view view = {base};
  int64_t stride = 1;
  for (int i = type->rank - 1; i >= 0; stride *= type->shape[i--])
    view.strides[i] = type->shape[i] > 1 ? stride : 0;
  return view;
}

// From the last axis back, each new axis takes its extent from a run of old axes that is evenly
// strided.
static bool reshape_strides(strided_view *view, const tensor_type *from, const tensor_type *to) {
  strided_view old = *view;
  int64_t left = 1, stride = 0;
  int next = from->rank - 1;
  for (int i = to->rank - 1; i >= 0; i--) {
    for (; left % to->shape[i]; next--) {
      if (left == 1)
        stride = old.strides[next];
      else if (from->shape[next] > 1 && old.strides[next] != stride * left)
        return false;
      left *= from->shape[next];
    }
    view->strides[i] = to->shape[i] > 1 ? stride : 0;
    stride *= to->shape[i];
    left /= to->shape[i];
  }
  return true;
}

static strided_view look_through(graph *g, value v, int depth) {
  const op *o = producer_of(g, v);
  const tensor_type *to = type_of(g, v);
  if (class_of(o) != CLASS_VIEW || !depth || !to->count) return dense_view(v, to);
  const tensor_type *from = type_of(g, o->in.at[0]);
  strided_view inner = look_through(g, o->in.at[0], depth - 1);
  if (o->code == OP_RESHAPE)
    return reshape_strides(&inner, from, to) ? inner : dense_view(o->in.at[0], to);
  axis_map m = view_axis_map(g, o);
  strided_view view = {inner.base, inner.offset};
  for (int i = 0; i < from->rank; i++) view.offset += m.starts[i] * inner.strides[i];
  for (int i = 0; i < to->rank; i++)
    view.strides[i] = m.sources[i] < 0 ? 0 : m.steps[i] * inner.strides[m.sources[i]];
  return view;
}

strided_view strided_view_of(graph *g, value v) { return look_through(g, v, MAX_VIEW_CHAIN); }

value without_reshapes(graph *g, value v) {
  for (const op *o; (o = producer_of(g, v))->code == OP_RESHAPE;) v = o->in.at[0];
  return v;
}

value splat_of(graph *g, value v) {
  if (!rank_of(g, v)) return v;
  const op *o = producer_of(g, v);
  bool is_spread = o->code == OP_BROADCAST || o->code == OP_RESHAPE;
  return is_spread && !rank_of(g, o->in.at[0]) ? o->in.at[0] : NO_VALUE;
}

bool constant_of(graph *g, value v, scalar *constant) {
  value element = splat_of(g, v);
  if (!element.ptr) return false;
  const op *o = producer_of(g, element);
  *constant = o->constant;
  return o->code == OP_CONSTANT;
}

bool integer_of(graph *g, value v, int64_t *number) {
  scalar constant;
  if (!dtype_is(dtype_of(g, v), KIND_BITS) || !constant_of(g, v, &constant)) return false;
  *number = scalar_to_integer(dtype_of(g, v), constant);
  if (dtype_of(g, v) == FRIT_U64 && *number < 0) *number = INT64_MAX;
  return true;
}

bool is_iota(graph *g, value v, int axis) {
  strided_view view = strided_view_of(g, v);
  const op *iota = producer_of(g, view.base);
  if (iota->code != OP_IOTA || view.offset) return false;
  const tensor_type *type = type_of(g, v), *base = iota->results.at[0];
  int64_t extent = base->shape[op_number(iota, 0)];
  int64_t stride = dense_view(view.base, base).strides[op_number(iota, 0)];
  if (!dtype_is(type->dtype, KIND_INTEGER) || type->shape[axis] != extent ||
      view.strides[axis] != stride ||
      extent - 1 > (int64_t)(scalar_from_double(type->dtype, (double)extent).bits[0]))
    return false;
  // The other axes must stay inside one step of the iota, or take whole turns of it.
  int64_t inside = 0;
  for (int i = 0; i < type->rank && stride; i++) {
    if (i == axis || view.strides[i] % (stride * extent) == 0) continue;
    if (view.strides[i] < 0) return false;
    inside += view.strides[i] * (type->shape[i] - 1);
  }
  return inside < MAX(stride, 1);
}

ints batch_shape_of(graph *g, const op *o) {
  ints array = shape_of(g, o->in.at[0]), axes = o->attributes[0];
  ints windows = shape_of(g, o->code == OP_GATHER ? o->out.at[0] : o->in.at[o->out.count]);
  values starts = values_from(o->in, o->in.count - axes.count);
  int rank = windows.count - array.count, rows = 0;
  while (rows < MIN(array.count, rank) && array.at[rows] == windows.at[rows] &&
         windows.at[rank + rows] == 1 && ints_find(axes, rows) >= 0 &&
         is_iota(g, starts.at[ints_find(axes, rows)], rows))
    rows++;
  return ints_part(array, 0, rows);
}
