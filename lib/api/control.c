// Branches, loops and calls inside a trace.
#include <frit/control.h>

#include "api/bodies.h"
#include "api/function.h"
#include "api/ops/request.h"
#include "api/options.h"
#include "ops/indexing.h"

// A loop or branch whose body is open.
typedef struct construct {
  struct construct *outer;
  const struct open_body *body;
  const char *name;
  opcode code;
  values in;
  int carries;   // of `in`, with the counter
  bool counts;   // the first carry is fori's counter, which the user's lists leave out
  value counter; // inside the body
  int64_t length;
  bool is_reversed;
  LIST(MlirBlock) bodies; // that have ended
} construct;

static construct *construct_begin(frit_trace *t, const char *name, opcode code, values in) {
  construct *c = NEW(&t->job, construct, 1);
  *c = (construct){t->construct, .name = name, code, in, in.count};
  return t->construct = c;
}

static construct *innermost(frit_trace *t, const char *step, opcode code) {
  construct *c = t->construct;
  if (!c || c->body != t->g->open || (code != OP_YIELD && c->code != code))
    graph_fail(t->g, FRIT_ERROR_INVALID, "%s: there is no matching begin", step);
  return c;
}

static values without_counter(const construct *c, values list) {
  return values_part(list, c->counts, list.count - c->counts);
}

// Gives the user's arguments: the carries, and then a row of each array.
static values open_body(graph *g, construct *c) {
  types taken = types_of(g, c->in);
  if (c->code == OP_CASE) taken.count = 0;
  for (int i = c->carries; i < taken.count; i++) {
    const tensor_type *xs = taken.at[i];
    if (xs->shape[0] != c->length)
      graph_fail(g, FRIT_ERROR_INVALID, "scan: %s does not have a row for each of %s steps",
                 type_text(g, xs), ints_text(g, INTS(c->length)));
    taken.at[i] = type_get(g, xs->dtype, ints_part(type_shape(xs), 1, xs->rank - 1));
  }
  values arguments = body_begin(g, taken, false);
  c->body = g->open;
  if (c->counts) c->counter = arguments.at[0];
  return without_counter(c, arguments);
}

static void close_body(graph *g, construct *c, values results) {
  PUSH(g->job, c->bodies, body_end(g, results));
}

// Against the carries, or against what the first branch gave.
static void check_results(graph *g, const construct *c, values results) {
  if (c->code == OP_CASE && !c->bodies.count) return;
  values wanted = c->code == OP_CASE ? block_results(g, c->bodies.at[0])
                                     : without_counter(c, values_part(c->in, 0, c->carries));
  bool has_rows = c->code == OP_SCAN && !c->counts;
  bool fits = has_rows ? results.count >= wanted.count : results.count == wanted.count;
  for (int i = 0; fits && i < wanted.count; i++)
    fits = type_of(g, results.at[i]) == type_of(g, wanted.at[i]);
  if (!fits)
    graph_fail(g, FRIT_ERROR_INVALID, "%s: the body gives %s, but %s %s", c->name,
               types_text(g, types_of(g, results)),
               c->code == OP_CASE ? "the first branch gave" : "the carries are",
               types_text(g, types_of(g, wanted)));
}

static value branch_number(graph *g, value choice, int branches) {
  if (dtype_of(g, choice) == FRIT_BOOL) {
    if (branches != 2)
      graph_fail(g, FRIT_ERROR_INVALID, "cond: a bool needs two branches, not %d", branches);
    return op_convert(g, op_not(g, choice), FRIT_I32);
  }
  if (dtypes[dtype_of(g, choice)].size < 4) choice = op_convert(g, choice, FRIT_I32);
  return op_convert(g, op_clamp_start(g, choice, branches - 1), FRIT_I32);
}

static values construct_end(frit_trace *t, values results) {
  graph *g = t->g;
  construct *c = innermost(t, "end", OP_YIELD);
  if (c->code == OP_WHILE && !c->bodies.count)
    graph_fail(g, FRIT_ERROR_INVALID, "while: the loop ended before its test");
  check_results(g, c, results);
  if (c->counts)
    results = values_join(g, VALUES(op_add(g, c->counter, op_like(g, c->counter, 1))), results);
  close_body(g, c, results);
  t->construct = c->outer;
  if (c->code == OP_CASE) c->in.at[0] = branch_number(g, c->in.at[0], c->bodies.count);
  op whole = {c->code,
              c->in,
              {INTS(c->carries), INTS(c->length), INTS(c->is_reversed)},
              .body_count = c->bodies.count,
              .bodies = c->bodies.at};
  return without_counter(c, build(g, &whole));
}

void frit_end_at(frit_location location, frit_trace *t, frit_value *results, int count) {
  TRACE_GUARD(t, location, );
  hand_over(t, construct_end(t, trace_unwrap_outputs(t, results, count)), results);
}

// Known bounds make a scan, which can be differentiated in reverse.
static construct *fori_begin(frit_trace *t, frit_argument start, frit_argument stop,
                             values carries) {
  graph *g = t->g;
  start.keyword = "the start";
  stop.keyword = "the stop";
  request r = {t, g, &(operation){"fori"}, 2, {start, stop}};
  const value *bounds = promoted(&r, leading(&r, 2)).at;
  for (int i = 0; i < 2; i++)
    if (rank_of(g, require_kind(&r, bounds[i], KIND_INTEGER)))
      refuse(&r, "a bound must be a scalar, not %s", describe(&r, bounds[i]));
  bool is_known = is_number(start) && is_number(stop);
  construct *c = construct_begin(t, "fori", is_known ? OP_SCAN : OP_WHILE,
                                 values_join(g, VALUES(bounds[0]), carries));
  c->counts = true;
  if (is_known) {
    c->length = MAX(integer_in(&r, stop) - integer_in(&r, start), 0);
  } else {
    open_body(g, c);
    close_body(g, c, VALUES(op_lt(g, c->counter, bounds[1])));
  }
  return c;
}

frit_value frit_fori_begin_at(frit_location location, frit_trace *t, frit_argument start,
                              frit_argument stop, frit_value *carries, int count) {
  TRACE_GUARD(t, location, trace_no_value(t));
  construct *c = fori_begin(t, start, stop, trace_unwrap_all(t, carries, count));
  hand_over(t, open_body(t->g, c), carries);
  return trace_wrap(t, c->counter);
}

void frit_while_begin_at(frit_location location, frit_trace *t, frit_value *carries, int count) {
  TRACE_GUARD(t, location, );
  construct *c = construct_begin(t, "while", OP_WHILE, trace_unwrap_all(t, carries, count));
  hand_over(t, open_body(t->g, c), carries);
}

void frit_while_test_at(frit_location location, frit_trace *t, frit_value goes_on,
                        frit_value *carries, int count) {
  TRACE_GUARD(t, location, );
  graph *g = t->g;
  construct *c = innermost(t, "while_test", OP_WHILE);
  value test = trace_unwrap_outputs(t, &goes_on, 1).at[0];
  if (c->bodies.count || count != c->carries)
    graph_fail(g, FRIT_ERROR_INVALID, "while: needs one test, with room for %d carries",
               c->carries);
  if (type_of(g, test) != type_get(g, FRIT_BOOL, NO_INTS))
    graph_fail(g, FRIT_ERROR_INVALID, "while: the test must be a scalar bool, not %s",
               type_text(g, type_of(g, test)));
  close_body(g, c, VALUES(test));
  hand_over(t, open_body(g, c), carries);
}

void frit_scan_begin_at(frit_location location, frit_trace *t, frit_value *handles, int count,
                        const frit_scan_options *options) {
  TRACE_GUARD(t, location, );
  graph *g = t->g;
  frit_scan_options scan = OPTIONS(frit_scan_options, options);
  construct *c = construct_begin(t, "scan", OP_SCAN, trace_unwrap_all(t, handles, count));
  if (scan.carries < 0 || scan.carries > count)
    graph_fail(g, FRIT_ERROR_INVALID, "scan: %d values cannot hold %d carries", count,
               scan.carries);
  if (scan.length < 0) graph_fail(g, FRIT_ERROR_INVALID, "scan: the length is negative");
  for (int i = scan.carries; i < count; i++)
    if (!rank_of(g, c->in.at[i]))
      graph_fail(g, FRIT_ERROR_INVALID, "scan: %s has no rows",
                 type_text(g, type_of(g, c->in.at[i])));
  c->carries = scan.carries;
  c->length = scan.length;
  c->is_reversed = scan.reverse;
  if (!c->length && c->carries < count) c->length = type_of(g, c->in.at[c->carries])->shape[0];
  hand_over(t, open_body(g, c), handles);
}

void frit_cond_begin_at(frit_location location, frit_trace *t, frit_value choice) {
  TRACE_GUARD(t, location, );
  values in = trace_unwrap_all(t, &choice, 1);
  const tensor_type *type = type_of(t->g, in.at[0]);
  if (type->rank || !dtype_is(type->dtype, KIND_BITS))
    graph_fail(t->g, FRIT_ERROR_INVALID,
               "cond: needs a scalar bool or integer, not %s; for arrays use where",
               type_text(t->g, type));
  open_body(t->g, construct_begin(t, "cond", OP_CASE, in));
}

void frit_else_at(frit_location location, frit_trace *t, const frit_value *results, int count) {
  TRACE_GUARD(t, location, );
  construct *c = innermost(t, "else", OP_CASE);
  values given = trace_unwrap_outputs(t, results, count);
  check_results(t->g, c, given);
  close_body(t->g, c, given);
  open_body(t->g, c);
}

// The rest is those steps with callbacks between them.

void frit_fori_at(frit_location location, frit_trace *t, frit_argument start, frit_argument stop,
                  frit_body body, frit_value *carries, int count, void *user) {
  TRACE_GUARD(t, location, );
  frit_value *in = copy_handles(t, carries, count, 1);
  in[0] = frit_fori_begin_at(location, t, start, stop, in + 1, count);
  run_body(t, body, in, carries, count, user);
  frit_end_at(location, t, carries, count);
}

void frit_while_at(frit_location location, frit_trace *t, frit_body test, frit_body step,
                   frit_value *carries, int count, void *user) {
  TRACE_GUARD(t, location, );
  frit_value goes_on;
  frit_while_begin_at(location, t, carries, count);
  run_body(t, test, carries, &goes_on, 1, user);
  frit_while_test_at(location, t, goes_on, carries, count);
  run_body(t, step, carries, carries, count, user);
  frit_end_at(location, t, carries, count);
}

void frit_scan_at(frit_location location, frit_trace *t, frit_body body, const frit_value *in,
                  int in_count, frit_value *out, int out_count, const frit_scan_options *options) {
  TRACE_GUARD(t, location, clear_handles(t, out, out_count));
  frit_value *rows = copy_handles(t, in, in_count, 0);
  frit_scan_begin_at(location, t, rows, in_count, options);
  run_body(t, body, rows, out, out_count, OPTIONS(frit_scan_options, options).user);
  frit_end_at(location, t, out, out_count);
}

void frit_cond_at(frit_location location, frit_trace *t, frit_value choice, frit_body if_true,
                  frit_body if_false, const frit_value *in, frit_value *out, int out_count,
                  void *user) {
  TRACE_GUARD(t, location, clear_handles(t, out, out_count));
  frit_value *first = NEW(&t->job, frit_value, MAX(out_count, 0));
  frit_cond_begin_at(location, t, choice);
  run_body(t, if_true, in, first, out_count, user);
  frit_else_at(location, t, first, out_count);
  run_body(t, if_false, in, out, out_count, user);
  frit_end_at(location, t, out, out_count);
}

void frit_invoke_at(frit_location location, frit_trace *t, frit_function *function,
                    const frit_value *in, int in_count, frit_value *out, int out_count) {
  TRACE_GUARD(t, location, clear_handles(t, out, out_count));
  if (!function) graph_fail(t->g, FRIT_ERROR_INVALID, "invoke: the function is NULL");
  values results = function_inline(t, function, trace_unwrap_all(t, in, in_count));
  if (results.count != out_count)
    graph_fail(t->g, FRIT_ERROR_INVALID, "invoke: the function gives %d outputs, not %d",
               results.count, out_count);
  hand_over(t, results, out);
}
