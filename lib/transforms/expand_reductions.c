// Long reductions take two steps.
#include "transforms/expand.h"

enum {
  // The first step of a long reduction takes pieces of about this size, which stay in L1 or L2 and
  // share out among threads. It reduces at least so many rows, or the second step would be as long.
  PIECE_ELEMENTS = 16384,
  PIECE_ROWS = 32,
  ENOUGH_RESULTS = 32,
};

// `reduction`, on other arrays and axes.
static values reduce_again(graph *g, const op *reduction, values arrays, ints axes) {
  if (!axes.count) return arrays;
  op o = *reduction;
  o.attributes[0] = axes;
  o.in = values_join(g, arrays, values_part(o.in, arrays.count, o.in.count - arrays.count));
  return rewrite_copy(&(rewriter){g, rewrite_copy}, &o, o.in);
}

typedef struct {
  int position;   // among the reduced axes; those before it are left to the second step
  int64_t length; // of a piece along that axis, or 0 for no split
} split;

static split choose_split(ints shape, ints axes) {
  int last = shape.count - 1;
  while (last > 0 && shape.at[last] == 1) last--;
  int64_t span = ints_product(ints_part(shape, (int)axes.at[0], shape.count - (int)axes.at[0]));
  bool reads_rows = ints_find(axes, last) >= 0;
  if (span < 4 * PIECE_ELEMENTS || (reads_rows && ints_product(shape) / span >= ENOUGH_RESULTS))
    return (split){0};
  int64_t rows = 1;
  for (int i = axes.count - 1; i >= 0; i--) {
    int axis = (int)axes.at[i];
    int64_t extent = shape.at[axis],
            inner = ints_product(ints_part(shape, axis + 1, shape.count - axis - 1));
    int64_t wanted = MAX(ceil_div(PIECE_ELEMENTS, inner), ceil_div(PIECE_ROWS, rows));
    if (extent >= 2 * wanted) {
      int64_t divisor = divisor_near(extent, wanted);
      return (split){i, divisor && divisor < extent ? divisor : ceil_div(extent, extent / wanted)};
    }
    if (extent >= wanted && i > 0) return (split){i, extent};
    rows *= extent;
  }
  return (split){0};
}

// The array with its axis cut into pieces. The last is filled up with the reduction's identity.
static value in_pieces(graph *g, const op *o, value array, int result, int axis, int64_t length) {
  ints shape = shape_of(g, array), none = ints_repeat(g, 0, shape.count);
  int64_t pieces = ceil_div(shape.at[axis], length), high[FRIT_MAX_RANK] = {0};
  high[axis] = pieces * length - shape.at[axis];
  if (high[axis]) {
    frit_dtype dtype = dtype_of(g, array);
    value identity = o->code == OP_REDUCE
                         ? o->in.at[o->in.count / 2 + result]
                         : op_constant(g, dtype, identity_of(primitive_combiner(o->code), dtype));
    array = op_pad(g, array, identity, none, (ints){shape.count, high}, none);
  }
  return split_axis(g, array, axis, pieces);
}

values expand_reduction(graph *g, const op *o, values arrays, ints axes) {
  ints shape = shape_of(g, arrays.at[0]);
  split at = axes.count && shape.count < FRIT_MAX_RANK ? choose_split(shape, axes) : (split){0};
  if (!at.length) return reduce_again(g, o, arrays, axes);
  values parts = values_create(g, arrays.count);
  for (int i = 0; i < parts.count; i++)
    parts.at[i] = in_pieces(g, o, arrays.at[i], i, (int)axes.at[at.position], at.length);
  ints inner_axes = ints_part(axes, at.position, axes.count - at.position);
  values partial = reduce_again(g, o, parts, ints_shifted(g, inner_axes, 1));
  return expand_reduction(g, o, partial, ints_part(axes, 0, at.position + 1));
}
