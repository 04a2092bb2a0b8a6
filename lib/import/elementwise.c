// Constants, and ops that work element by element.
#include "import/translate.h"
#include "ops/formulas.h"
#include "ops/special.h"

values translate_constant(const source_op *o) {
  return only(o, decode_constant(o->reader, source_attribute(o, "value|0"), source_result(o)));
}

values translate_constant_like(const source_op *o) {
  frit_dtype dtype = source_result(o)->dtype;
  value element =
      op_constant(o->g, dtype, decode_scalar(o->reader, source_attribute(o, "value"), dtype));
  return only(o, op_broadcast_to(o->g, element, shape_of(o->g, o->in.at[0])));
}

values translate_zero(const source_op *o) { return only(o, op_full(o->g, source_result(o), 0)); }

values translate_elementwise(const source_op *o) { return build(o->g, &(op){o->row->code, o->in}); }

static void require_kinds(const source_op *o) {
  const tensor_type *type = type_of(o->g, o->in.at[0]);
  if (!dtype_is(type->dtype, o->row->kinds))
    source_fail(o, FRIT_ERROR_INVALID, "does not take %s", type_text(o->g, type));
}

static void require_one_type(const source_op *o) {
  source_require(o, type_of(o->g, o->in.at[0]) == type_of(o->g, o->in.at[1]),
                 "operands must have one type");
}

values translate_unary(const source_op *o) {
  require_kinds(o);
  return only(o, o->row->unary(o->g, o->in.at[0]));
}

values translate_binary(const source_op *o) {
  require_kinds(o);
  require_one_type(o);
  return only(o, o->row->binary(o->g, o->in.at[0], o->in.at[1]));
}

// "chlo.broadcast_add" is "stablehlo.add" of operands that have been broadcast, and so on.
values translate_broadcasting(const source_op *o) {
  graph *g = o->g;
  const char *name = strchr(o->row->name, '_') + 1;
  const source_row *row = find_row(o->reader, span_of(job_format(g->job, "stablehlo.%s", name)));
  if (!row) row = find_row(o->reader, span_of(job_format(g->job, "chlo.%s", name)));
  ints shape = type_shape(source_result(o)),
       given = source_ints_or(o, "broadcast_dimensions", NO_INTS);
  source_op spread = *o;
  spread.in = values_create(g, o->in.count);
  for (int i = 0; i < o->in.count; i++) {
    value x = o->in.at[i];
    spread.in.at[i] = given.count && rank_of(g, x) < shape.count ? op_broadcast(g, x, shape, given)
                                                                 : op_broadcast_to(g, x, shape);
  }
  return translate_as(spread, row);
}

values translate_select(const source_op *o) {
  source_require(o, type_of(o->g, o->in.at[1]) == type_of(o->g, o->in.at[2]),
                 "the choices must have one type");
  return only(o, op_select(o->g, o->in.at[0], o->in.at[1], o->in.at[2]));
}

values translate_clamp(const source_op *o) {
  return only(o, op_clamp(o->g, o->in.at[1], o->in.at[0], o->in.at[2]));
}

values translate_convert(const source_op *o) {
  return only(o, op_convert(o->g, o->in.at[0], source_result(o)->dtype));
}

direction source_direction(const source_op *o) {
  return source_choice(o, "comparison_direction|0", CASES("EQ", "NE", "LT", "LE", "GT", "GE"));
}

values translate_compare(const source_op *o) {
  graph *g = o->g;
  require_one_type(o);
  value x = o->in.at[0], y = o->in.at[1];
  if (dtype_is(dtype_of(g, x), KIND_FLOAT) &&
      !strcmp(source_word_or(o, "compare_type|1", ""), "TOTALORDER")) {
    x = op_order_key(g, x);
    y = op_order_key(g, y);
  }
  direction way = source_direction(o);
  static const opcode codes[] = {OP_EQ, OP_NE, OP_LT, OP_LE, OP_LT, OP_LE};
  return build(g, &(op){codes[way], way >= DIRECTION_GT ? VALUES(y, x) : VALUES(x, y)});
}

// format := "e" integer "m" integer
static ints precision_format(const source_op *o) {
  span format = attribute_find(o->attributes, "format");
  if (!format.at)
    return ints_join(o->g, INTS(source_integer(o, "exponent_bits")),
                     INTS(source_integer(o, "mantissa_bits")));
  scanner s = scan(o->reader, format);
  int64_t *bits = NEW(o->g->job, int64_t, 2);
  for (int i = 0; i < 2; i++) {
    if (peek(&s) != "em"[i]) fail_expecting(&s, "a format such as e5m10");
    s.at++;
    bits[i] = scan_integer(&s);
  }
  return (ints){2, bits};
}

values translate_reduce_precision(const source_op *o) {
  ints bits = precision_format(o);
  require_kinds(o);
  source_require(o, bits.at[0] >= 1 && bits.at[1] >= 0, "the format needs an exponent bit");
  return only(o, op_reduce_precision(o->g, o->in.at[0], bits.at[0], bits.at[1]));
}
