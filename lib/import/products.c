// Dot products and convolutions. Requests for less than full precision are ignored.
#include "import/translate.h"
#include "ops/axes.h"
#include "ops/contract.h"
#include "ops/convolution.h"

values translate_dot(const source_op *o) {
  value a = o->in.at[0], b = o->in.at[1];
  source_require(o, rank_of(o->g, a) && rank_of(o->g, b), "needs vectors or matrices");
  dot_axes a_axes = {NO_INTS, INTS(rank_of(o->g, a) - 1)}, b_axes = {NO_INTS, INTS(0)};
  return only(o, op_dot_general(o->g, a, b, a_axes, b_axes, source_result(o)->dtype));
}

// One side of "[0, 1] x [2, 3]", or else the generic form's own attribute.
static ints side_axes(const source_op *o, int side, const char *pretty, const char *generic) {
  span pair = attribute_find(o->attributes, pretty);
  if (!pair.at) return source_ints_or(o, generic, NO_INTS);
  const char *cross = memchr(pair.at, 'x', span_length(pair));
  if (!cross) fail_at(o->reader, pair.at, FRIT_ERROR_INVALID, "expected two lists, with x between");
  return decode_ints(o->reader, side ? (span){cross + 1, pair.end} : (span){pair.at, cross});
}

static dot_axes left_axes(const source_op *o) {
  return (dot_axes){side_axes(o, 0, "batching_dims", "lhs_batching_dimensions"),
                    side_axes(o, 0, "contracting_dims", "lhs_contracting_dimensions")};
}

static dot_axes right_axes(const source_op *o) {
  return (dot_axes){side_axes(o, 1, "batching_dims", "rhs_batching_dimensions"),
                    side_axes(o, 1, "contracting_dims", "rhs_contracting_dimensions")};
}

values translate_dot_general(const source_op *whole) {
  source_op opened = source_opened(whole, "dot_dimension_numbers"), *o = &opened;
  return only(o, op_dot_general(o->g, o->in.at[0], o->in.at[1], left_axes(o), right_axes(o),
                                source_result(o)->dtype));
}

// The left operand once for each group, along a new last axis, with zeros outside that group. The
// sizes may differ along the batch axes, and along those of the ragged axis's kind before it.
static value by_groups(const source_op *o, dot_axes axes, int ragged) {
  graph *g = o->g;
  value x = o->in.at[0], sizes = o->in.at[2];
  int rank = rank_of(g, x), last = rank_of(g, sizes) - 1;
  source_require(o, last >= 0 && dtype_is(dtype_of(g, sizes), KIND_INTEGER),
                 "the sizes must be integers");
  ints kind = ints_find(axes.contracted, ragged) >= 0
                  ? axes.contracted
                  : ints_others(g, ints_join(g, axes.batch, axes.contracted), rank);
  ints outer =
      last ? ints_join(g, axes.batch, ints_part(kind, 0, ints_find(kind, ragged))) : NO_INTS;
  ints shape = ints_join(g, shape_of(g, x), INTS(shape_of(g, sizes).at[last]));
  ints spread = ints_join(g, outer, INTS(rank));
  sizes = op_convert(g, sizes, FRIT_I64);
  value ends = op_cumulative(g, OP_CUMSUM, sizes, last),
        place = op_iota(g, FRIT_I64, shape, ragged);
  value is_in = op_and(g, op_le(g, op_broadcast(g, op_sub(g, ends, sizes), shape, spread), place),
                       op_lt(g, place, op_broadcast(g, ends, shape, spread)));
  return op_select(g, is_in, op_spread(g, x, shape, INTS(rank)), op_integer(g, dtype_of(g, x), 0));
}

values translate_ragged_dot(const source_op *whole) {
  source_op opened = source_opened(whole, "ragged_dot_dimension_numbers"), *o = &opened;
  graph *g = o->g;
  value x = o->in.at[0], y = o->in.at[1];
  int rank = rank_of(g, x);
  dot_axes a = left_axes(o), b = right_axes(o);
  ints ragged = source_axes(o, "lhs_ragged_dimensions", rank);
  source_require(o,
                 ragged.count == 1 && are_distinct_axes(ints_join(g, a.batch, a.contracted), rank),
                 "needs one ragged axis, and other axes that differ");
  frit_dtype dtype = source_result(o)->dtype;
  if (ints_find(a.batch, ragged.at[0]) >= 0) return only(o, op_dot_general(g, x, y, a, b, dtype));
  x = by_groups(o, a, (int)ragged.at[0]);
  if (ints_find(a.contracted, ragged.at[0]) >= 0) {
    value of_each_group = op_dot_general(g, x, y, a, b, dtype);
    return only(o, op_move_axis(g, of_each_group, rank - a.contracted.count, 0));
  }
  a.contracted = ints_join(g, a.contracted, INTS(rank));
  b.contracted = ints_join(g, b.contracted, source_ints(o, "rhs_group_dimensions"));
  return only(o, op_dot_general(g, x, y, a, b, dtype));
}

// layout := "[" (letter | integer),* "]"
// Gives the positions of the two letters, then of the numbers.
static ints parse_layout(scanner *s, const char *first, const char *second) {
  graph *g = s->reader->g;
  expect(s, "[");
  const char *place = s->at - 1;
  LIST(int64_t) roles = {0};
  for (int i = 0; i <= FRIT_MAX_RANK && has_item(s, "]", i); i++) {
    int64_t role = consume(s, first) ? -2 : consume(s, second) ? -1 : scan_integer(s);
    PUSH(g->job, roles, MIN(role, FRIT_MAX_RANK) + 2);
  }
  ints list = {roles.count, roles.at};
  if (list.count < 2 || list.count > FRIT_MAX_RANK || !are_distinct_axes(list, list.count))
    fail_at(s->reader, place, FRIT_ERROR_INVALID,
            "a layout needs %s, %s and the numbers from 0, each once", first, second);
  int64_t *positions = NEW(g->job, int64_t, list.count);
  for (int i = 0; i < list.count; i++) positions[list.at[i]] = i;
  return (ints){list.count, positions};
}

// The input of a dynamic convolution, dilated and padded to just what the result's windows cover.
static value padded_input(const source_op *o, convolution *c) {
  graph *g = o->g;
  value x = o->in.at[0], zero = op_integer(g, dtype_of(g, x), 0);
  ints kernel = shape_of(g, o->in.at[1]), result = type_shape(source_result(o));
  int rank = rank_of(g, x), spatial = rank - 2;
  source_require(o,
                 kernel.count == rank && result.count == rank && c->input_axes.count == rank &&
                     c->kernel_axes.count == rank && c->output_axes.count == rank,
                 "the layouts must fit the arrays");
  window w = window_complete(g, o->row->name, c->window, spatial);
  for (int i = 0; i < spatial; i++) {
    int64_t windows = result.at[c->output_axes.at[2 + i]],
            taps = kernel.at[c->kernel_axes.at[2 + i]];
    __int128 last =
        (__int128)(windows - 1) * w.strides.at[i] + (__int128)(taps - 1) * w.dilations.at[i];
    x = pad_dynamically(g, x, zero, (int)c->input_axes.at[2 + i],
                        source_number(o, 2, 2 * spatial, 2 * i),
                        op_integer(g, FRIT_I64, w.base_dilations.at[i] - 1),
                        windows && taps ? (int64_t)MIN(last, MAX_ELEMENTS) + 1 : 0);
  }
  c->window = (window){.strides = w.strides, .dilations = w.dilations};
  return x;
}

// layouts := "#stablehlo.conv<"? layout "x" layout "->" layout
values translate_convolution(const source_op *whole) {
  source_op opened = source_opened(whole, "window"), *o = &opened;
  scanner s = scan(o->reader, source_attribute(o, "dimension_numbers|dim_numbers"));
  consume(&s, "#stablehlo.conv<");
  convolution c = {parse_layout(&s, "b", "f")};
  expect(&s, "x");
  c.kernel_axes = parse_layout(&s, "o", "i");
  expect(&s, "->");
  c.output_axes = parse_layout(&s, "b", "f");
  c.window = source_window(o);
  c.reversed = source_ints_or(o, "window_reversal|reverse", NO_INTS);
  c.feature_groups = source_integer_or(o, "feature_group_count", 1);
  c.batch_groups = source_integer_or(o, "batch_group_count", 1);
  value input = o->in.count > 2 ? padded_input(o, &c) : o->in.at[0];
  return only(o, op_convolution(o->g, input, o->in.at[1], c, source_result(o)->dtype));
}
