// Walking a function's statements, and what the translators share.
#include "import/translate.h"

#include "ops/axes.h"

void source_fail(const source_op *o, frit_error_kind kind, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = job_vformat(o->g->job, format, arguments);
  va_end(arguments);
  graph_fail(o->g, kind, "%s: %s", o->row->name, message);
}

void source_reject(const source_op *o, const char *rule) {
  source_fail(o, FRIT_ERROR_INVALID, "%s, but got %s", rule,
              types_text(o->g, types_of(o->g, o->in)));
}

span source_attribute(const source_op *o, const char *names) {
  span text = attribute_find(o->attributes, names);
  if (!text.at)
    source_fail(o, FRIT_ERROR_INVALID, "the attribute '%.*s' is missing", (int)strcspn(names, "|"),
                names);
  return text;
}

int64_t source_integer(const source_op *o, const char *names) {
  return decode_integer(o->reader, source_attribute(o, names));
}

int64_t source_integer_or(const source_op *o, const char *names, int64_t fallback) {
  span text = attribute_find(o->attributes, names);
  return text.at ? decode_integer(o->reader, text) : fallback;
}

ints source_ints(const source_op *o, const char *names) {
  return decode_ints(o->reader, source_attribute(o, names));
}

ints source_ints_or(const source_op *o, const char *names, ints fallback) {
  span text = attribute_find(o->attributes, names);
  return text.at ? decode_ints(o->reader, text) : fallback;
}

const char *source_word(const source_op *o, const char *names) {
  return decode_word(o->reader, source_attribute(o, names));
}

const char *source_word_or(const source_op *o, const char *names, const char *fallback) {
  span text = attribute_find(o->attributes, names);
  return text.at ? decode_word(o->reader, text) : fallback;
}

int source_choice(const source_op *o, const char *names, const char *const *cases) {
  const char *word = source_word(o, names), *listed = "";
  for (int i = 0; cases[i]; i++)
    if (!strcmp(word, cases[i])) return i;
  for (int i = 0; cases[i]; i++)
    listed = job_format(o->g->job, "%s%s%s", listed,
                        !i             ? ""
                        : cases[i + 1] ? ", "
                                       : " or ",
                        cases[i]);
  source_fail(o, FRIT_ERROR_INVALID, "%.*s must be %s", (int)strcspn(names, "|"), names, listed);
}

static ints checked_axes(const source_op *o, const char *names, ints axes, int rank) {
  if (!are_distinct_axes(axes, rank))
    source_fail(o, FRIT_ERROR_INVALID, "%.*s %s must be different axes of rank %d",
                (int)strcspn(names, "|"), names, ints_text(o->g, axes), rank);
  return axes;
}

int source_axis(const source_op *o, const char *names, int rank) {
  return (int)checked_axes(o, names, INTS(source_integer(o, names)), rank).at[0];
}

ints source_axes(const source_op *o, const char *names, int rank) {
  return checked_axes(o, names, source_ints_or(o, names, NO_INTS), rank);
}

source_op source_opened(const source_op *o, const char *names) {
  source_op opened = *o;
  opened.attributes = decode_entries(o->reader, attribute_find(o->attributes, names));
  for (int i = 0; i < o->attributes.count; i++)
    PUSH(o->g->job, opened.attributes, o->attributes.at[i]);
  return opened;
}

const tensor_type *source_result(const source_op *o) {
  if (o->results.count != 1) source_fail(o, FRIT_ERROR_INVALID, "must have one result");
  return o->results.at[0];
}

values only(const source_op *o, value v) { return values_of(o->g, v); }

bool have_types(values list, types expected) {
  for (int i = 0; i < list.count && i < expected.count; i++)
    if (mlirValueGetType(list.at[i]).ptr != expected.at[i]->handle.ptr) return false;
  return list.count == expected.count;
}

static values read_slots(graph *g, const value *frame, slots list) {
  values read = values_create(g, list.count);
  for (int i = 0; i < list.count; i++) read.at[i] = frame[list.at[i]];
  return read;
}

static void write_slots(value *frame, int first, values list) {
  for (int i = 0; i < list.count; i++) frame[first + i] = list.at[i];
}

values translate_as(source_op o, const source_row *row) {
  o.row = row;
  if (row->operands != VARIADIC && row->operands != o.in.count)
    source_fail(&o, FRIT_ERROR_INVALID, "takes %d operands, but got %d", row->operands, o.in.count);
  if (row->regions != VARIADIC && row->regions != o.statement->regions.count)
    source_fail(&o, FRIT_ERROR_INVALID, "takes %d regions, but got %d", row->regions,
                o.statement->regions.count);
  if (!row->translate) source_fail(&o, FRIT_ERROR_INVALID, "cannot be used here");
  values out = row->translate(&o);
  if (!have_types(out, o.results))
    source_fail(&o, FRIT_ERROR_INVALID, "gives %s, but is declared to give %s",
                types_text(o.g, types_of(o.g, out)), types_text(o.g, o.results));
  return out;
}

static values translate_region(reader *r, const region *body, value *frame, values arguments) {
  graph *g = r->g;
  MlirLocation outer = g->location;
  write_slots(frame, body->first_slot, arguments);
  for (const statement *st = body->first; st; st = st->next) {
    graph_locate(g, r->program->name, st->line, st->column);
    source_op o = {
        g, r, st->row, st, read_slots(g, frame, st->operands), st->results, st->attributes, frame};
    write_slots(frame, st->first_slot, translate_as(o, st->row));
  }
  g->location = outer;
  return read_slots(g, frame, body->terminator->operands);
}

values inline_region(const source_op *o, int index, values arguments) {
  const region *body = o->statement->regions.at[index];
  if (!have_types(arguments, body->arguments))
    source_fail(o, FRIT_ERROR_INVALID, "a region must take %s, but takes %s",
                types_text(o->g, types_of(o->g, arguments)), types_text(o->g, body->arguments));
  return translate_region(o->reader, body, o->frame, arguments);
}

MlirBlock build_region(const source_op *o, int index, bool is_closed) {
  values arguments = body_begin(o->g, o->statement->regions.at[index]->arguments, is_closed);
  value stream = o->reader->rng.stream;
  if (is_closed) o->reader->rng.stream = NO_VALUE;
  MlirBlock body = body_end(o->g, inline_region(o, index, arguments));
  o->reader->rng.stream = stream;
  return body;
}

static bool uses_variable(const source_op *o, slots operands, int first_inside) {
  for (int i = 0; i < operands.count; i++)
    if (operands.at[i] < first_inside &&
        producer_of(o->g, o->frame[operands.at[i]])->code != OP_CONSTANT)
      return true;
  return false;
}

// Whether the region uses anything but constants from the slots before `first_inside`.
static bool captures(const source_op *o, const region *body, int first_inside) {
  for (const statement *st = body->first; st; st = st->next) {
    if (uses_variable(o, st->operands, first_inside)) return true;
    for (int i = 0; i < st->regions.count; i++)
      if (captures(o, st->regions.at[i], first_inside)) return true;
  }
  return uses_variable(o, body->terminator->operands, first_inside);
}

MlirBlock scalar_region(const source_op *o, int index) {
  const region *body = o->statement->regions.at[index];
  return build_region(o, index, !captures(o, body, body->first_slot));
}

values inline_function(reader *r, const function *f, values arguments) {
  graph *g = r->g;
  if (!have_types(arguments, f->body->arguments))
    graph_fail(g, FRIT_ERROR_INVALID, "@" SPAN_FORMAT " takes %s, but got %s",
               SPAN_ARGUMENTS(f->name), types_text(g, f->body->arguments),
               types_text(g, types_of(g, arguments)));
  return translate_region(r, f->body, NEW(g->job, value, f->slot_count), arguments);
}
