// Finds an op by its name, and matches arguments to its parameters.
#include <stdlib.h>

#include "api/ops/request.h"
#include "api/options.h"

static const operation *const topics[] = {
    elementwise_operations, shape_operations,    reduction_operations, indexing_operations,
    product_operations,     creation_operations, nn_operations,        sorting_operations,
    linalg_operations,      fft_operations,      random_operations,    statistics_operations};

static const operation *operation_at(int index) {
  static const operation none;
  for (int i = 0; i < COUNT_OF(topics); i++)
    for (const operation *row = topics[i]; row->name; row++)
      if (index-- == 0) return row;
  return &none;
}

const char *frit_op_name(int index) { return operation_at(index)->name; }

const char *frit_op_parameters(int index) { return operation_at(index)->parameters; }

static const operation *operation_named(graph *g, const char *name) {
  for (int i = 0; name && i < COUNT_OF(topics); i++)
    for (const operation *row = topics[i]; row->name; row++)
      if (*row->name == *name && !strcmp(row->name, name)) return row;
  graph_fail(g, FRIT_ERROR_INVALID, "there is no op named %s", name ? name : "NULL");
}

void refuse(const request *r, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = job_vformat(r->g->job, format, arguments);
  va_end(arguments);
  graph_fail(r->g, FRIT_ERROR_INVALID, "%s: %s", r->row->name, message);
}

// Names each argument for its parameter, and returns how many must be given.
static int name_parameters(request *r) {
  int required = MAX_PARAMETERS;
  char *rest = job_string(r->g->job, r->row->parameters);
  for (char *word; (word = strsep(&rest, " "));)
    if (*word == '|')
      required = r->count;
    else
      r->arguments[r->count++].keyword = word;
  return MIN(required, r->count);
}

static void set_argument(request *r, int position, frit_argument a) {
  a.keyword = r->arguments[position].keyword;
  if (r->arguments[position].kind) refuse(r, "%s is given twice", a.keyword);
  r->arguments[position] = a;
}

static void set_keyword(request *r, const char *keyword, frit_argument a) {
  if (!a.kind) return;
  int position = 0;
  while (position < r->count && strcmp(r->arguments[position].keyword, keyword) != 0) position++;
  if (position == r->count) refuse(r, "does not take %s", keyword);
  set_argument(r, position, a);
}

static void set_options(request *r, frit_op_options o) {
#define OPTION(field, is_set)                                                                      \
  if (is_set) set_keyword(r, #field, FRIT_ARG(o.field))
#define SCALAR(field) OPTION(field, o.field)
#define INTEGERS(field) OPTION(field, o.field.count)
  SCALAR(approximate);
  SCALAR(channels_first);
  SCALAR(ddof);
  SCALAR(descending);
  INTEGERS(dilation);
  SCALAR(dtype);
  SCALAR(groups);
  INTEGERS(input_dilation);
  SCALAR(keepdims);
  SCALAR(mode);
  SCALAR(n);
  SCALAR(norm);
  INTEGERS(padding);
  INTEGERS(s);
  INTEGERS(stride);
  SCALAR(transposed);
  SCALAR(unit_diagonal);
  SCALAR(upper);
}

static void match(request *r, frit_arguments given, const frit_op_options *options) {
  int required = name_parameters(r), position = 0;
  for (int i = 0; i < given.count; i++)
    if (given.at[i].keyword)
      set_keyword(r, given.at[i].keyword, given.at[i]);
    else if (position < r->count)
      set_argument(r, position++, given.at[i]);
    else if (given.at[i].kind)
      refuse(r, "takes at most %d arguments", r->count);
  set_options(r, OPTIONS(frit_op_options, options));
  for (int i = position; i < required; i++)
    if (!r->arguments[i].kind) refuse(r, "%s is missing", r->arguments[i].keyword);
}

static frit_trace *inner_trace(frit_trace *a, frit_trace *b) {
  return !a || (b && b->began > a->began) ? b : a;
}

static frit_trace *trace_of(frit_arguments list, int depth) {
  frit_trace *t = NULL;
  for (int i = 0; list.at && i < list.count && depth <= FRIT_MAX_RANK; i++) {
    const frit_argument *a = &list.at[i];
    if (a->kind == FRIT_ARGUMENT_VALUE || a->kind == FRIT_ARGUMENT_WEAK)
      t = inner_trace(t, frit_value_trace(a->as.value));
    if (a->kind == FRIT_ARGUMENT_VALUES && a->as.values.at)
      t = inner_trace(t, trace_among(a->as.values.at, a->as.values.count));
    if (a->kind == FRIT_ARGUMENT_LIST) t = inner_trace(t, trace_of(a->as.list, depth + 1));
  }
  return t;
}

static frit_values apply(frit_trace *t, const char *name, frit_arguments given,
                         const frit_op_options *options) {
  request r = {t, t->g, operation_named(t->g, name)};
  match(&r, given, options);
  values results = r.row->build ? VALUES(r.row->build(&r)) : r.row->build_many(&r);
  return (frit_values){results.count, trace_wrap_all(t, results)};
}

static frit_values no_results(frit_location location) {
  static _Thread_local frit_value orphans[4];
  for (int i = 0; i < COUNT_OF(orphans); i++) orphans[i] = trace_orphan(location);
  return (frit_values){0, orphans};
}

frit_values frit_apply_at(frit_location location, frit_trace *trace, const char *name,
                          const frit_argument *arguments, int count,
                          const frit_op_options *options) {
  frit_arguments given = {arguments ? count : 0, arguments};
  frit_trace *t = trace ? trace : trace_of(given, 0);
  TRACE_GUARD(t, location, no_results(location));
  return apply(t, name, given, options);
}
