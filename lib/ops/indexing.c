#include "ops/indexing.h"

#include "ops/axes.h"
#include "ops/combine.h"

value op_clamp_start(graph *g, value start, int64_t most) {
  frit_dtype dtype = dtype_of(g, start);
  value limit = op_constant(g, dtype, scalar_from_double(dtype, (double)most));
  if (dtype_is(dtype, KIND_SIGNED)) start = op_max(g, start, op_integer(g, dtype, 0));
  return op_min(g, start, limit);
}

static ints starts_shape(graph *g, placed_windows w) {
  return w.starts.count ? shape_of(g, w.starts.at[0]) : NO_INTS;
}

static placed_windows in_a_row(graph *g, placed_windows w) {
  w.starts = all_reshaped(g, w.starts, INTS(ints_product(starts_shape(g, w))));
  return w;
}

// Each element of each window as a window of its own, in the flattened array. One that does not fit
// is clamped, or else lies wholly before the array.
static placed_windows one_by_one(graph *g, const tensor_type *type, placed_windows w, bool clamps) {
  w = in_a_row(g, w);
  ints pairs = INTS(ints_product(starts_shape(g, w)), ints_product(w.sizes));
  value first = op_full(g, type_get(g, FRIT_I64, INTS(pairs.at[0])), 0);
  value fits = op_integer(g, FRIT_BOOL, true), offsets = op_integer(g, FRIT_I64, 0);
  for (int axis = 0; axis < type->rank; axis++) {
    value stride = op_integer(
        g, FRIT_I64, ints_product(ints_part(type_shape(type), axis + 1, type->rank - axis - 1)));
    offsets = op_add(g, offsets, op_mul(g, op_iota(g, FRIT_I64, w.sizes, axis), stride));
    int i = ints_find(w.axes, axis);
    if (i < 0) continue;
    value start = op_clamp_start(g, w.starts.at[i], type->shape[axis] - w.sizes.at[axis]);
    fits = op_and(g, fits, op_eq(g, start, w.starts.at[i]));
    first = op_add(g, first, op_mul(g, op_convert(g, start, FRIT_I64), stride));
  }
  if (!clamps) first = op_select(g, fits, first, op_integer(g, FRIT_I64, -type->count));
  value positions = op_add(g, op_broadcast(g, first, pairs, INTS(0)),
                           op_broadcast_to(g, op_flatten(g, offsets), pairs));
  return (placed_windows){values_of(g, positions), ints_range(g, 0, 1), ints_repeat(g, 1, 1)};
}

// The same windows, with few enough axes. They may then be those of the flattened array.
static placed_windows within_limit(graph *g, const tensor_type *type, placed_windows w,
                                   bool clamps) {
  if (starts_shape(g, w).count + type->rank <= FRIT_MAX_RANK) return w;
  return type->rank < FRIT_MAX_RANK ? in_a_row(g, w) : one_by_one(g, type, w, clamps);
}

static ints viewed_shape(graph *g, const tensor_type *type, placed_windows w) {
  return w.sizes.count == type->rank ? type_shape(type) : ints_repeat(g, type->count, 1);
}

static void check_sizes(graph *g, const char *user, const tensor_type *type, ints sizes) {
  bool fit = sizes.count == type->rank;
  for (int i = 0; fit && i < sizes.count; i++)
    fit = sizes.at[i] >= 0 && sizes.at[i] <= type->shape[i];
  if (!fit)
    graph_fail(g, FRIT_ERROR_INVALID, "%s: a window of %s does not fit in %s", user,
               ints_text(g, sizes), type_text(g, type));
}

value op_gather_windows(graph *g, value x, placed_windows w, ints shape) {
  const tensor_type *type = type_of(g, x);
  check_sizes(g, "gather", type, w.sizes);
  w = within_limit(g, type, w, true);
  x = op_reshape(g, x, viewed_shape(g, type, w));
  return op_reshape(g, op_gather(g, x, w.starts, w.axes, w.sizes), shape);
}

values op_scatter_windows(graph *g, values arrays, values updates, placed_windows w,
                          MlirBlock body) {
  arrays = body_operands(g, "scatter", body, arrays);
  const tensor_type *type = type_of(g, arrays.at[0]);
  check_sizes(g, "scatter", type, w.sizes);
  w = within_limit(g, type, w, false);
  arrays = all_reshaped(g, arrays, viewed_shape(g, type, w));
  updates = all_reshaped(g, updates, ints_join(g, starts_shape(g, w), w.sizes));
  return all_reshaped(g, op_scatter_with(g, arrays, updates, w.starts, w.axes, body),
                      type_shape(type));
}
