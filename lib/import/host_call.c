// Custom calls of the host's routines, with their attributes and layouts.
#include "ops/host_call.h"

#include "import/translate.h"

enum { MAX_ATTRIBUTE_NUMBERS = 65536 };

static scalar element_of(graph *g, value constant, int64_t index) {
  const op *source = producer_of(g, constant);
  if (source->code == OP_BROADCAST) source = producer_of(g, source->in.at[0]);
  if (source->code == OP_DATA) source = producer_of(g, op_data_element(g, source, index));
  return source->constant;
}

static frit_attribute read_dense(const source_op *o, span text, const tensor_type *type) {
  source_require(o, type->count <= MAX_ATTRIBUTE_NUMBERS && dtype_is(type->dtype, KIND_ORDERED),
                 "an attribute holds at most 65536 numbers, none of them complex");
  value constant = decode_constant(o->reader, text, type);
  int count = (int)type->count;
  if (dtype_is(type->dtype, KIND_FLOAT)) {
    double *floats = NEW(o->g->job, double, count + 1);
    for (int i = 0; i < count; i++)
      floats[i] = scalar_to_double(type->dtype, element_of(o->g, constant, i));
    return (frit_attribute){.count = count, .floats = floats};
  }
  int64_t *integers = NEW(o->g->job, int64_t, count + 1);
  for (int i = 0; i < count; i++)
    integers[i] = scalar_to_integer(type->dtype, element_of(o->g, constant, i));
  return (frit_attribute){.count = count, .integers = integers};
}

// What is neither a string nor numbers is passed as it is written.
static frit_attribute read_value(const source_op *o, span text) {
  job *j = o->g->job;
  scanner s = scan(o->reader, text);
  span term = scan_term(&s);
  bool has_type = consume(&s, ":");
  if (*term.at == '"') return (frit_attribute){.text = decode_word(o->reader, term)};
  if (span_starts_with(term, "dense") && has_type) {
    types declared = parse_type(&s)->tensors;
    source_require(o, declared.count == 1, "a dense attribute is one tensor");
    return read_dense(o, text, declared.at[0]);
  }
  bool is_number = strchr("-0123456789", *term.at);
  if (is_number && (has_type ? strchr("fb", peek(&s)) : memchr(term.at, '.', span_length(term))))
    return (frit_attribute){
        .count = 1,
        .floats = job_copy(j, &(double){decode_float(o->reader, text)}, 1, sizeof(double))};
  if (is_number || span_is(term, "true") || span_is(term, "false") ||
      span_starts_with(term, "array<i")) {
    ints numbers = decode_ints(o->reader, term);
    return (frit_attribute){.count = numbers.count, .integers = numbers.at};
  }
  return (frit_attribute){.text = job_format(j, "%.*s", (int)span_length(text), text.at)};
}

// A layout lists the axes from the innermost.
static void read_orders(const source_op *o, const char *name, types arrays, ints *orders) {
  attributes layouts = decode_items(o->reader, attribute_find(o->attributes, name));
  source_require(o, !layouts.count || layouts.count == arrays.count, "each array has one layout");
  for (int i = 0; i < arrays.count; i++) {
    orders[i] = ints_range(o->g, 0, arrays.at[i]->rank);
    if (!layouts.count || arrays.at[i]->rank < 2) continue;
    ints layout = decode_ints(o->reader, layouts.at[i].text);
    int64_t *order = NEW(o->g->job, int64_t, layout.count);
    for (int axis = 0; axis < layout.count; axis++)
      order[axis] = layout.at[layout.count - 1 - axis];
    orders[i] = (ints){layout.count, order};
  }
}

values translate_host_call(const source_op *o, const char *target, attributes given) {
  job *j = o->g->job;
  host_routine_find(o->g, target);
  ints *orders = NEW(j, ints, o->in.count + o->results.count);
  read_orders(o, "operand_layouts", types_of(o->g, o->in), orders);
  read_orders(o, "result_layouts", o->results, orders + o->in.count);
  frit_attribute *list = NEW(j, frit_attribute, given.count);
  for (int i = 0; i < given.count; i++) {
    attribute a = given.at[i];
    list[i] = span_length(a.text) ? read_value(o, a.text) : (frit_attribute){0};
    list[i].name = job_format(j, "%.*s", (int)span_length(a.name), a.name.at);
  }
  bool has_effect = source_integer_or(o, "has_side_effect", false);
  return op_host_call(o->g, o->in,
                      &(host_call){target, o->results, orders, list, given.count, has_effect});
}
