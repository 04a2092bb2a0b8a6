// From a function to ops.
#include "api/function.h"
#include "api/options.h"
#include "cache/signature.h"
#include "ops/basic.h"

static void free_error(void *error) { frit_error_free(error); }

static void check_arguments(frit_trace *t, const frit_function *f, values in) {
  frit_array *inputs = NEW(&t->job, frit_array, in.count);
  for (int i = 0; i < in.count; i++) {
    const tensor_type *type = type_of(t->g, in.at[i]);
    inputs[i] = (frit_array){NULL, type->dtype, type->rank, type->shape};
  }
  frit_error *error = signature_check_inputs(&f->signature, f->name, inputs, in.count);
  if (!error) return;
  job_defer(&t->job, free_error, error);
  graph_fail(t->g, frit_error_get_kind(error), "%s", frit_error_message(error));
}

// The body may release its own function.
static values run_body(frit_trace *t, const frit_function *f, values in) {
  if (t->depth >= MAX_NESTING)
    graph_fail(t->g, FRIT_ERROR_UNSUPPORTED, "calls are nested past the limit of %d", MAX_NESTING);
  int count = f->signature.output_count;
  frit_value *inputs = trace_wrap_all(t, in), *outputs = NEW(&t->job, frit_value, count);
  t->depth++;
  f->body(t, inputs, outputs, f->user);
  t->depth--;
  trace_check(t);
  return trace_unwrap_outputs(t, outputs, count);
}

static values with_bound_inputs(graph *g, const frit_function *f, values in) {
  values all = values_create(g, f->base->signature.input_count);
  for (int i = 0, next = 0; i < all.count; i++) {
    const bound_input *b = &f->bound[i];
    all.at[i] =
        b->data
            ? op_data(g, type_get(g, b->type.dtype, (ints){b->type.rank, b->type.shape}), b->data)
            : in.at[next++];
  }
  return all;
}

static values inline_checked(frit_trace *t, const frit_function *f, values in) {
  for (; f->base; f = f->base) in = with_bound_inputs(t->g, f, in);
  if (f->text.text) return import_inline(t->g, &f->text, in);
  if (f->body) return run_body(t, f, in);
  graph_fail(t->g, FRIT_ERROR_INVALID, "%s has no body: only its host can trace it", f->name);
}

values function_inline(frit_trace *t, frit_function *f, values in) {
  check_arguments(t, f, in);
  return inline_checked(t, f, in);
}

static void name_ports(graph *g, port *ports, const frit_port *known, int count) {
  for (int i = 0; i < count; i++)
    ports[i] = (port){job_string(g->job, known[i].name), known[i].donor};
}

void function_define(frit_trace *t, const frit_function *f, const key *k, values outputs) {
  trace_define(t, outputs);
  name_ports(t->g, t->g->arguments, f->signature.inputs, f->signature.input_count);
  name_ports(t->g, t->g->results, f->signature.outputs, f->signature.output_count);
  signature_choose_donors(t->g, k->donate);
}

static void build_function(frit_trace *t, frit_function *f, const key *k) {
  TRACE_GUARD(t, f->location, );
  if (f->text.text) return signature_choose_donors(t->g, k->donate);
  t->statics = job_copy(&t->job, k->statics, k->statics_size, 1);
  t->statics_size = k->statics_size;
  values in = trace_open(t, k->inputs, k->input_count);
  if (!function_is_traced_by_host(f)) function_define(t, f, k, inline_checked(t, f, in));
}

frit_error *function_trace_key(frit_function *f, const key *k, frit_trace **trace) {
  frit_error *error = NULL;
  *trace = function_take_parsed(f);
  if (!*trace) error = f->text.text ? function_parse(f, trace) : trace_create(trace);
  if (error) return error;
  build_function(*trace, f, k);
  return trace_end_if_failed(trace);
}

typedef struct {
  job job;
  frit_function *function;
  key key;
  frit_trace **trace;
} request;

static void use_own_types(request *r) {
  const frit_signature *s = &r->function->signature;
  frit_array *inputs = NEW(&r->job, frit_array, MAX(s->input_count, 0));
  for (int i = 0; i < s->input_count; i++)
    inputs[i] = (frit_array){NULL, s->inputs[i].dtype, s->inputs[i].rank, s->inputs[i].shape};
  r->key.inputs = inputs;
  r->key.input_count = MAX(s->input_count, 0);
}

static void serve(void *context) {
  request *r = context;
  frit_function *f = r->function;
  if (!r->key.inputs) use_own_types(r);
  job_check(&r->job,
            signature_check_inputs(&f->signature, f->name, r->key.inputs, r->key.input_count));
  job_check(&r->job, function_trace_key(f, &r->key, r->trace));
}

frit_error *function_trace(frit_function *f, const frit_array *inputs, int input_count,
                           const frit_call_options *options, frit_trace **trace) {
  *trace = NULL;
  if (!f) return error_format(FRIT_ERROR_INVALID, "the function is NULL");
  frit_call_options o = OPTIONS(frit_call_options, options);
  request r = {{0}, f, function_key(f, inputs, input_count, &o), trace};
  frit_function_retain(f);
  frit_error *error = job_try(&r.job, serve, &r);
  job_finish(&r.job);
  frit_function_release(f);
  return error;
}
