// Ops that move elements to places that are known ahead.
#include "import/translate.h"

static ints result_shape(const source_op *o) { return type_shape(source_result(o)); }

values translate_iota(const source_op *o) {
  const tensor_type *type = source_result(o);
  int axis = source_axis(o, "iota_dimension|dim", type->rank);
  return only(o, op_iota(o->g, type->dtype, type_shape(type), axis));
}

values translate_dimension_size(const source_op *o) {
  ints shape = shape_of(o->g, o->in.at[0]);
  int axis = source_axis(o, "dimension|dim", shape.count);
  return only(o, op_integer(o->g, FRIT_I32, shape.at[axis]));
}

values translate_reshape(const source_op *o) {
  return only(o, op_reshape(o->g, o->in.at[0], result_shape(o)));
}

values translate_broadcast(const source_op *o) {
  ints shape =
      ints_join(o->g, source_ints(o, "broadcast_sizes|sizes"), shape_of(o->g, o->in.at[0]));
  return only(o, op_broadcast_to(o->g, o->in.at[0], shape));
}

values translate_broadcast_in_dim(const source_op *o) {
  ints axes = source_ints(o, "broadcast_dimensions|dims");
  return only(o, op_broadcast(o->g, o->in.at[0], result_shape(o), axes));
}

values translate_transpose(const source_op *o) {
  return only(o, op_transpose(o->g, o->in.at[0], source_ints(o, "permutation|dims")));
}

values translate_reverse(const source_op *o) {
  value x = o->in.at[0];
  return only(o, op_reverse(o->g, x, source_axes(o, "dimensions|dims", rank_of(o->g, x))));
}

values translate_concatenate(const source_op *o) {
  source_require(o, o->in.count > 0, "needs an operand");
  int axis = source_axis(o, "dimension|dim", rank_of(o->g, o->in.at[0]));
  return only(o, op_concatenate(o->g, o->in, axis));
}

value source_padding(const source_op *o) {
  value x = o->in.at[0], fill = o->in.at[1];
  source_require(o, type_of(o->g, fill) == type_get(o->g, dtype_of(o->g, x), NO_INTS),
                 "the padding must be a scalar of the operand's dtype");
  return fill;
}

values translate_pad(const source_op *o) {
  return only(o,
              op_pad(o->g, o->in.at[0], source_padding(o), source_ints(o, "edge_padding_low|low"),
                     source_ints(o, "edge_padding_high|high"),
                     source_ints(o, "interior_padding|interior")));
}

typedef struct {
  ints starts, limits, steps;
} ranges;

// ranges := "[" (integer ":" integer (":" integer)?),* "]"
static ranges parse_ranges(const source_op *o, span text) {
  job *j = o->g->job;
  scanner s = scan(o->reader, text);
  LIST(int64_t) starts = {0}, limits = {0}, steps = {0};
  expect(&s, "[");
  for (int i = 0; has_item(&s, "]", i); i++) {
    PUSH(j, starts, scan_integer(&s));
    expect(&s, ":");
    PUSH(j, limits, scan_integer(&s));
    PUSH(j, steps, consume(&s, ":") ? scan_integer(&s) : 1);
  }
  return (ranges){{starts.count, starts.at}, {limits.count, limits.at}, {steps.count, steps.at}};
}

values translate_slice(const source_op *o) {
  span pretty = attribute_find(o->attributes, "0");
  ranges r = pretty.at ? parse_ranges(o, pretty)
                       : (ranges){source_ints(o, "start_indices"), source_ints(o, "limit_indices"),
                                  source_ints(o, "strides")};
  ints whole = shape_of(o->g, o->in.at[0]);
  int rank = whole.count;
  source_require(o, r.starts.count == rank && r.limits.count == rank && r.steps.count == rank,
                 "needs a range for each axis");
  int64_t shape[FRIT_MAX_RANK], steps[FRIT_MAX_RANK];
  for (int i = 0; i < rank; i++) {
    source_require(o,
                   r.starts.at[i] >= 0 && r.starts.at[i] <= r.limits.at[i] &&
                       r.limits.at[i] <= whole.at[i] && r.steps.at[i] > 0,
                   "each range must lie inside its axis, with a positive stride");
    steps[i] = MIN(r.steps.at[i], MAX(whole.at[i], 1));
    shape[i] = ceil_div(r.limits.at[i] - r.starts.at[i], steps[i]);
  }
  return only(o, op_slice(o->g, o->in.at[0], r.starts, (ints){rank, steps}, (ints){rank, shape}));
}
