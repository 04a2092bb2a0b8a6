// Calls, control flow, and the ops that only pass values on.
#include "import/translate.h"

values translate_call(const source_op *o) {
  return inline_function(o->reader, find_function(o->reader, source_attribute(o, "callee|0")),
                         o->in);
}

// A composite that stands for a CHLO op is better served by that op than by its decomposition.
values translate_composite(const source_op *o) {
  span name = span_of(source_word(o, "name|0"));
  const source_row *row = span_starts_with(name, "chlo.") ? find_row(o->reader, name) : NULL;
  if (row && row->translate) return translate_as(source_opened(o, "composite_attributes"), row);
  return inline_function(o->reader, find_function(o->reader, source_attribute(o, "decomposition")),
                         o->in);
}

values translate_inlined(const source_op *o) { return inline_region(o, 0, o->in); }

values translate_identity(const source_op *o) { return o->in; }

values translate_nothing(const source_op *o) { return values_part(o->in, 0, 0); }

values translate_token(const source_op *o) {
  return only(o, op_full(o->g, type_get(o->g, FRIT_BOOL, INTS(0)), 0));
}

values translate_tuple_element(const source_op *o) {
  const declared_type *tuple = o->statement->first_operand;
  ints index = source_ints_or(o, "0", NO_INTS);
  int64_t chosen = index.count == 1 ? index.at[0] : source_integer(o, "index");
  source_require(o, tuple && chosen >= 0 && chosen < tuple->elements.count,
                 "needs a tuple with an element of that index");
  int start = 0;
  for (int i = 0; i < chosen; i++) start += tuple->elements.at[i]->tensors.count;
  return values_part(o->in, start, tuple->elements.at[chosen]->tensors.count);
}

static values build_with_regions(const source_op *o, opcode code, values in) {
  int count = o->statement->regions.count;
  MlirBlock *bodies = NEW(o->g->job, MlirBlock, count);
  for (int i = 0; i < count; i++) bodies[i] = build_region(o, i, false);
  return build(o->g, &(op){code, in, .body_count = count, .bodies = bodies});
}

// The region, on all but the last of the arguments, which counts the loop's turns.
static values inline_turn(const source_op *o, int index, values arguments) {
  reader *r = o->reader;
  value outer = r->rng.stream;
  r->rng.stream = stream_of_turn(r, arguments.at[arguments.count - 1]);
  values results = inline_region(o, index, values_part(arguments, 0, arguments.count - 1));
  r->rng.stream = outer;
  return results;
}

static values while_that_counts(const source_op *o) {
  graph *g = o->g;
  values in = values_join(g, o->in, VALUES(op_integer(g, FRIT_U32, 0)));
  MlirBlock bodies[2];
  bodies[0] = body_end(g, inline_turn(o, 0, body_begin(g, types_of(g, in), false)));
  values carries = body_begin(g, types_of(g, in), false);
  value next = op_add(g, carries.at[o->in.count], op_integer(g, FRIT_U32, 1));
  bodies[1] = body_end(g, values_join(g, inline_turn(o, 1, carries), VALUES(next)));
  return values_part(build(g, &(op){OP_WHILE, in, .body_count = 2, bodies}), 0, o->in.count);
}

values translate_while(const source_op *o) {
  return o->reader->rng.is_used ? while_that_counts(o) : build_with_regions(o, OP_WHILE, o->in);
}

static values with_axis_moved(const source_op *o, values arrays, int64_t axis, bool is_to_front) {
  values moved = values_create(o->g, arrays.count);
  for (int i = 0; i < arrays.count; i++) {
    source_require(o, axis >= 0 && axis < rank_of(o->g, arrays.at[i]),
                   "the dimension must be an axis");
    moved.at[i] =
        op_move_axis(o->g, arrays.at[i], is_to_front ? (int)axis : 0, is_to_front ? 0 : (int)axis);
  }
  return moved;
}

static values rotated(graph *g, values list, int first) {
  return values_join(g, values_from(list, first), values_part(list, 0, first));
}

// CHLO puts the carries last. They are the operands that the region takes whole.
values translate_scan(const source_op *o) {
  graph *g = o->g;
  types taken = o->statement->regions.at[0]->arguments;
  source_require(o, taken.count == o->in.count, "the region must take a value for each operand");
  int inputs = 0;
  while (inputs < taken.count && taken.at[inputs] != type_of(g, o->in.at[inputs])) inputs++;
  source_require(o, inputs, "needs an array to scan");
  int carries = taken.count - inputs;
  int64_t axis = source_integer(o, "dimension");
  values xs = with_axis_moved(o, values_part(o->in, 0, inputs), axis, true);
  values in = values_join(g, values_from(o->in, inputs), xs),
         arguments = values_create(g, in.count);
  body_begin(g, (types){0}, false);
  for (int i = 0; i < in.count; i++)
    arguments.at[i] = body_add_argument(g, taken.at[(inputs + i) % in.count]);
  values results = inline_region(o, 0, rotated(g, arguments, carries));
  source_require(o, results.count >= carries, "the region must give each carry");
  MlirBlock body = body_end(g, rotated(g, results, results.count - carries));
  values out = op_scan(g, in, carries, shape_of(g, xs.at[0]).at[0],
                       source_integer_or(o, "is_reverse", false), body);
  return values_join(g, with_axis_moved(o, values_from(out, carries), axis, false),
                     values_part(out, 0, carries));
}

values translate_case(const source_op *o) { return build_with_regions(o, OP_CASE, o->in); }

values translate_if(const source_op *o) {
  source_require(o, type_of(o->g, o->in.at[0]) == type_get(o->g, FRIT_BOOL, NO_INTS),
                 "the condition must be a scalar bool");
  value index = op_convert(o->g, op_not(o->g, o->in.at[0]), FRIT_I32);
  return build_with_regions(o, OP_CASE, VALUES(index));
}
