#include "import/statements.h"

#include "import/translate.h"

typedef struct {
  const declared_type *type;
  int first_slot;
} named_value;

// What `%name` stands for. `%name#1` picks from several.
typedef struct {
  const region *scope;
  int count;
  named_value at[];
} binding;

// `%name` or `%name:count`, before an op.
typedef struct {
  span name;
  int64_t count;
} result_name;

typedef LIST(result_name) result_names;

static _Noreturn void fail_here(parser *p, const char *place, const char *message) {
  fail_at(p->s.reader, place, FRIT_ERROR_INVALID, "%s", message);
}

static void grow_program(parser *p, int size) {
  p->size += size;
  if (p->size > MAX_PROGRAM_SIZE)
    fail_at(p->s.reader, p->s.at, FRIT_ERROR_UNSUPPORTED,
            "the program is past the limit of %d ops and operands", (int)MAX_PROGRAM_SIZE);
}

static span parse_value_name(scanner *s) {
  expect(s, "%");
  const char *start = s->at - 1;
  return (span){start, scan_word(s).end};
}

static const binding *find_binding(const parser *p, digest key) {
  const binding *b = map_get(&p->names, key);
  return b && !b->scope->has_ended ? b : NULL;
}

static int add_slots(parser *p, types tensors) {
  grow_program(p, tensors.count);
  for (int i = 0; i < tensors.count; i++) PUSH(p->job, p->slot_types, tensors.at[i]);
  return p->slot_types.count - tensors.count;
}

static void bind_name(parser *p, const region *scope, span name, const declared_type *const *list,
                      int count) {
  digest key = span_key(name);
  if (find_binding(p, key))
    fail_at(p->s.reader, name.at, FRIT_ERROR_INVALID, SPAN_FORMAT " is already defined",
            SPAN_ARGUMENTS(name));
  binding *b = job_allocate(p->job, 1, sizeof *b + (size_t)count * sizeof *b->at);
  b->scope = scope;
  b->count = count;
  for (int i = 0; i < count; i++) b->at[i] = (named_value){list[i], add_slots(p, list[i]->tensors)};
  map_put(p->job, &p->names, key, b);
}

// The types of the slots from `first` on.
static types slot_types_from(const parser *p, int first) {
  int count = p->slot_types.count - first;
  return (types){count, count ? p->slot_types.at + first : NULL};
}

// operand := "%" word ("#" integer)?
static void parse_operand(parser *p, statement *st) {
  span name = parse_value_name(&p->s);
  const binding *b = find_binding(p, span_key(name));
  if (!b)
    fail_at(p->s.reader, name.at, FRIT_ERROR_INVALID, SPAN_FORMAT " is not defined here",
            SPAN_ARGUMENTS(name));
  int64_t index = consume(&p->s, "#") ? scan_integer(&p->s) : 0;
  if (index < 0 || index >= b->count) fail_here(p, name.at, "there is no result of that number");
  named_value v = b->at[index];
  if (!st->first_operand) st->first_operand = v.type;
  grow_program(p, v.type->tensors.count);
  for (int i = 0; i < v.type->tensors.count; i++) PUSH(p->job, st->operands, v.first_slot + i);
}

span parse_location(scanner *s) {
  peek(s);
  return span_starts_with((span){s->at, s->end}, "loc(") ? scan_term(s) : (span){0};
}

span parse_dictionary(scanner *s) { return peek(s) == '{' ? scan_term(s) : (span){0}; }

void parse_properties(scanner *s, attributes *list) {
  if (!consume(s, "<")) return;
  parse_entries(s, list);
  expect(s, ">");
}

// types := type ("," type)*
static declared_types parse_types(scanner *s) {
  declared_types list = {0};
  do PUSH(s->reader->g->job, list, parse_type(s));
  while (consume(s, ","));
  return list;
}

declared_types parse_type_group(scanner *s) {
  declared_types list = {0};
  if (!consume(s, "("))
    PUSH(s->reader->g->job, list, parse_type(s));
  else
    for (int i = 0; has_item(s, ")", i); i++) PUSH(s->reader->g->job, list, parse_type(s));
  return list;
}

region *region_begin(parser *p) {
  if (p->depth++ > MAX_NESTING)
    fail_at(p->s.reader, p->s.at, FRIT_ERROR_UNSUPPORTED, "nesting is past the limit of %d",
            MAX_NESTING);
  region *body = NEW(p->job, region, 1);
  body->first_slot = p->slot_types.count;
  return body;
}

static void add_argument(parser *p, region *body, span name, const declared_type *type) {
  bind_name(p, body, name, &type, 1);
  body->arguments = slot_types_from(p, body->first_slot);
}

// argument := "%" word ":" type dictionary? location?
static parameter parse_argument(parser *p, span *name) {
  *name = parse_value_name(&p->s);
  expect(&p->s, ":");
  parameter argument = {parse_type(&p->s)};
  argument.attributes = parse_dictionary(&p->s);
  argument.location = parse_location(&p->s);
  return argument;
}

void parse_arguments(parser *p, region *body, function *f) {
  for (int i = 0; has_item(&p->s, ")", i); i++) {
    span name;
    parameter argument = parse_argument(p, &name);
    add_argument(p, body, name, argument.type);
    if (f) PUSH(p->job, f->arguments, argument);
  }
}

static void region_end(parser *p, region *body) {
  body->has_ended = true;
  p->depth--;
}

static void add_region(parser *p, statement *st, region *body) {
  parse_body(p, body, NULL);
  PUSH(p->job, st->regions, body);
}

static int count_tensors(declared_types list) {
  int64_t count = 0;
  for (int i = 0; i < list.count; i++) count += list.at[i]->tensors.count;
  return (int)MIN(count, INT32_MAX);
}

static void check_operand_types(parser *p, const statement *st, declared_types declared,
                                const char *place) {
  graph *g = p->s.reader->g;
  if (count_tensors(declared) != st->operands.count)
    fail_at(p->s.reader, place, FRIT_ERROR_INVALID, "there are %d operands, but types for %d",
            st->operands.count, count_tensors(declared));
  for (int i = 0, operand = 0; i < declared.count; i++)
    for (int k = 0; k < declared.at[i]->tensors.count; k++, operand++) {
      const tensor_type *actual = p->slot_types.at[st->operands.at[operand]];
      if (actual != declared.at[i]->tensors.at[k])
        fail_at(p->s.reader, place, FRIT_ERROR_INVALID, "operand %d is %s, but is declared as %s",
                operand, type_text(g, actual), type_text(g, declared.at[i]->tensors.at[k]));
    }
}

// signature := ":" (type_group | types) ("->" type_group)?
// Returns the results' types. With no arrow, they are the last in the list.
static declared_types parse_signature(parser *p, const statement *st, int64_t result_count) {
  expect(&p->s, ":");
  bool is_group = peek(&p->s) == '(';
  const char *place = p->s.at;
  declared_types list = is_group ? parse_type_group(&p->s) : parse_types(&p->s);
  if (is_group) expect(&p->s, "->");
  bool has_arrow = is_group || consume(&p->s, "->");
  if (has_arrow || count_tensors(list) == st->operands.count)
    check_operand_types(p, st, list, place);
  if (has_arrow) return parse_type_group(&p->s);
  int count = (int)MIN(result_count, list.count);
  return (declared_types){list.at + list.count - count, count};
}

static void parse_attribute_dictionary(parser *p, statement *st) {
  if (peek(&p->s) == '{') parse_entries(&p->s, &st->attributes);
}

// generic := "(" operand,* ")" properties? ("(" body,* ")")? dictionary? signature
static declared_types parse_generic(parser *p, statement *st, int64_t result_count) {
  expect(&p->s, "(");
  for (int i = 0; has_item(&p->s, ")", i); i++) parse_operand(p, st);
  parse_properties(&p->s, &st->attributes);
  if (consume(&p->s, "("))
    for (int i = 0; has_item(&p->s, ")", i); i++) add_region(p, st, region_begin(p));
  parse_attribute_dictionary(p, st);
  return parse_signature(p, st, result_count);
}

// while := "(" ("%" word "=" operand),* ")" signature? ("attributes" dictionary)?
//          "cond" body "do" body
static declared_types parse_while(parser *p, statement *st) {
  LIST(span) names = {0};
  expect(&p->s, "(");
  for (int i = 0; has_item(&p->s, ")", i); i++) {
    PUSH(p->job, names, parse_value_name(&p->s));
    expect(&p->s, "=");
    parse_operand(p, st);
  }
  declared_types carries = {0};
  if (names.count) carries = parse_signature(p, st, names.count);
  if (carries.count != names.count) fail_expecting(&p->s, "a type for each operand");
  if (consume(&p->s, "attributes")) parse_entries(&p->s, &st->attributes);
  for (int k = 0; k < 2; k++) {
    expect(&p->s, k ? "do" : "cond");
    region *body = region_begin(p);
    for (int i = 0; i < names.count; i++) add_argument(p, body, names.at[i], carries.at[i]);
    add_region(p, st, body);
  }
  return carries;
}

static const source_row *parse_op_name(parser *p) {
  span name = scan_name(&p->s);
  const source_row *row = find_row(p->s.reader, name);
  if (!row)
    fail_at(p->s.reader, name.at, FRIT_ERROR_UNSUPPORTED, "unknown op '" SPAN_FORMAT "'",
            SPAN_ARGUMENTS(name));
  if (row->refusal)
    fail_at(p->s.reader, name.at, FRIT_ERROR_UNSUPPORTED, "%s is not supported: %s", row->name,
            row->refusal);
  return row;
}

// The region that "applies" stands for: one op, on two scalars like the initial value.
static const region *applied_region(parser *p, const statement *reduce, const source_row *row) {
  const tensor_type *element = p->slot_types.at[reduce->operands.at[reduce->operands.count - 1]];
  int first = add_slots(p, TYPES(element, element, element));
  types three = slot_types_from(p, first);
  statement *pair = NEW(p->job, statement, 2);
  pair[0] = (statement){row, reduce->line, reduce->column, .first_slot = first + 2,
                        .results = {1, three.at}};
  PUSH(p->job, pair[0].operands, first);
  PUSH(p->job, pair[0].operands, first + 1);
  PUSH(p->job, pair[1].operands, first + 2);
  region *body = NEW(p->job, region, 1);
  *body = (region){first, {2, three.at}, &pair[0], &pair[1]};
  return body;
}

// reducer := "reducer" ("(" argument "," argument ")")+ body
// The pairs' first arguments all come before their second ones.
static void parse_reducer(parser *p, statement *st) {
  LIST(span) names = {0};
  declared_types seconds = {0};
  expect(&p->s, "reducer");
  region *body = region_begin(p);
  while (consume(&p->s, "(")) {
    span name;
    const declared_type *first = parse_argument(p, &name).type;
    add_argument(p, body, name, first);
    expect(&p->s, ",");
    PUSH(p->job, seconds, parse_argument(p, &name).type);
    PUSH(p->job, names, name);
    expect(&p->s, ")");
  }
  for (int i = 0; i < names.count; i++) add_argument(p, body, names.at[i], seconds.at[i]);
  add_region(p, st, body);
}

// reduce := ("(" operand "init" ":" operand ")"),+ ("applies" name)?
//           "across" "dimensions" "=" term dictionary? signature reducer?
static declared_types parse_reduce(parser *p, statement *st, int64_t result_count) {
  statement initials = {0};
  do {
    expect(&p->s, "(");
    parse_operand(p, st);
    expect(&p->s, "init");
    expect(&p->s, ":");
    parse_operand(p, &initials);
    expect(&p->s, ")");
  } while (consume(&p->s, ","));
  if (!initials.operands.count) fail_expecting(&p->s, "an initial value");
  for (int i = 0; i < initials.operands.count; i++)
    PUSH(p->job, st->operands, initials.operands.at[i]);
  if (consume(&p->s, "applies")) PUSH(p->job, st->regions, applied_region(p, st, parse_op_name(p)));
  expect(&p->s, "across");
  expect(&p->s, "dimensions");
  expect(&p->s, "=");
  PUSH(p->job, st->attributes, (attribute){span_of("dimensions"), scan_term(&p->s)});
  parse_attribute_dictionary(p, st);
  declared_types results = parse_signature(p, st, result_count);
  if (!st->regions.count) parse_reducer(p, st);
  return results;
}

// item := term ("=" term)?
static void parse_pretty_attribute(parser *p, statement *st, int *position) {
  static const char digits[] = "0123";
  span first = scan_term(&p->s);
  attribute item = {first};
  if (consume(&p->s, "=")) {
    item.text = scan_term(&p->s);
  } else {
    if (!digits[*position]) fail_here(p, first.at, "expected ':' and the op's types");
    item = (attribute){{digits + *position, digits + *position + 1}, first};
    ++*position;
  }
  item.text = resolve_alias(p->s.reader, item.text);
  PUSH(p->job, st->attributes, item);
}

// Whether a parenthesis holds a region's arguments, and not operands.
static bool starts_arguments(scanner s) {
  if (!consume(&s, "%")) return false;
  scan_word(&s);
  return peek(&s) == ':';
}

static bool starts_block(scanner s) { return consume(&s, "{") && peek(&s) == '^'; }

// pretty := (operand | item | dictionary | ("(" argument,* ")")? body | "," | "(" | ")")*
//           signature?
// This one grammar covers the pretty forms of all ops but two.
static declared_types parse_pretty(parser *p, statement *st, int64_t result_count) {
  scanner *s = &p->s;
  bool is_in_parentheses = false;
  for (int position = 0;;) {
    char c = peek(s);
    if (c == '%') {
      parse_operand(p, st);
    } else if (c == ',' || (c == ')' && is_in_parentheses)) {
      is_in_parentheses &= c == ',';
      s->at++;
      if (c == ')' && st->row->translate == translate_identity && !st->operands.count) break;
    } else if (c == '(' && !is_in_parentheses) {
      s->at++;
      is_in_parentheses = !st->row->regions || !starts_arguments(*s);
      if (is_in_parentheses) continue;
      region *body = region_begin(p);
      parse_arguments(p, body, NULL);
      add_region(p, st, body);
    } else if (c == '{' && st->row->regions && starts_block(*s)) {
      add_region(p, st, region_begin(p));
    } else if (c == '{') {
      parse_entries(s, &st->attributes);
    } else if (c == ':' || c == '}' || !c || parse_location(s).at) {
      break;
    } else {
      parse_pretty_attribute(p, st, &position);
    }
  }
  if (is_in_parentheses) fail_expecting(s, "')'");
  if (peek(s) != ':' && !result_count && !st->operands.count) return (declared_types){0};
  return parse_signature(p, st, result_count);
}

// results := ("%" word (":" integer)?),+ "="
static result_names parse_result_names(parser *p, int64_t *total) {
  result_names names = {0};
  *total = 0;
  if (peek(&p->s) != '%') return names;
  do {
    result_name r = {parse_value_name(&p->s), 1};
    if (consume(&p->s, ":")) r.count = scan_integer(&p->s);
    if (r.count < 1 || r.count > MAX_OPS) fail_here(p, r.name.at, "that is no number of results");
    *total += r.count;
    PUSH(p->job, names, r);
  } while (consume(&p->s, ","));
  expect(&p->s, "=");
  return names;
}

static void bind_results(parser *p, const region *scope, statement *st, result_names names,
                         declared_types results) {
  st->first_slot = p->slot_types.count;
  int next = 0;
  for (int i = 0; i < names.count; next += (int)names.at[i++].count)
    bind_name(p, scope, names.at[i].name, results.at + next, (int)names.at[i].count);
  for (; next < results.count; next++) add_slots(p, results.at[next]->tensors);
  st->results = slot_types_from(p, st->first_slot);
}

// statement := results? (string generic | word (while | reduce | pretty)) location?
static statement *parse_statement(parser *p, const region *scope) {
  grow_program(p, 1);
  int64_t count;
  result_names names = parse_result_names(p, &count);
  bool is_generic = peek(&p->s) == '"';
  statement *st = NEW(p->job, statement, 1);
  st->line = p->s.newlines + 1;
  st->column = (int)(p->s.at - p->s.line_start + 1);
  st->row = parse_op_name(p);
  declared_types results = is_generic                               ? parse_generic(p, st, count)
                           : st->row->translate == translate_while  ? parse_while(p, st)
                           : st->row->translate == translate_reduce ? parse_reduce(p, st, count)
                                                                    : parse_pretty(p, st, count);
  if (names.count && count != results.count)
    fail_at(p->s.reader, names.at[0].name.at, FRIT_ERROR_INVALID,
            "there are names for %lld results, but types for %d", (long long)count, results.count);
  parse_location(&p->s);
  bind_results(p, scope, st, names, results);
  return st;
}

// body := "{" ("^" word ("(" argument,* ")")? ":")? statement* terminator "}"
void parse_body(parser *p, region *body, function *f) {
  expect(&p->s, "{");
  if (consume(&p->s, "^")) {
    scan_word(&p->s);
    if (consume(&p->s, "(")) parse_arguments(p, body, f);
    expect(&p->s, ":");
  }
  for (statement *last = NULL; !body->terminator;) {
    if (peek(&p->s) == '}' || !peek(&p->s)) fail_expecting(&p->s, "an op or a return");
    statement *st = parse_statement(p, body);
    if (!st->row->translate)
      body->terminator = st;
    else if (last)
      last->next = st;
    else
      body->first = st;
    last = st;
  }
  expect(&p->s, "}");
  region_end(p, body);
}
