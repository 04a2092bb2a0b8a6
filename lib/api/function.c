// Making functions, and their lives.
#include "api/function.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "api/options.h"
#include "cache/signature.h"

// A parsed graph holds a context until its function is first called, so only a few are kept.
enum { MOST_PARSED = 16 };
static atomic_int parsed_count;

typedef struct {
  frit_function *function;
  void (*fill)(frit_function *f, const void *context);
  const void *context;
} creation;

static void run_creation(void *context) {
  const creation *c = context;
  c->fill(c->function, c->context);
}

frit_error *function_create(void (*fill)(frit_function *f, const void *context),
                            const void *context, frit_function **function) {
  frit_function *f = *function = malloc(sizeof *f);
  if (!f) return error_out_of_memory();
  *f = (frit_function){.references = 1};
  store_client_init(&f->client);
  frit_error *error = job_try(&f->memory, run_creation, &(creation){f, fill, context});
  if (!error) return NULL;
  frit_function_release(f);
  *function = NULL;
  return error;
}

void frit_function_retain(frit_function *f) { f->references++; }

void frit_function_release(frit_function *f) {
  for (frit_function *base; f && atomic_fetch_sub(&f->references, 1) == 1; f = base) {
    base = f->base;
    store_evict(&f->client);
    frit_trace_abandon(function_take_parsed(f));
    if (f->destroy) f->destroy(f->user);
    job_finish(&f->memory);
    free(f);
  }
}

static frit_port *named_ports(frit_function *f, const char *const *names, int count) {
  if (count == FRIT_ANY_COUNT) return NULL;
  frit_port *ports = NEW(&f->memory, frit_port, count);
  for (int i = 0; names && i < count; i++) ports[i].name = job_string(&f->memory, names[i]);
  return ports;
}

typedef struct {
  frit_location location;
  frit_body body;
  frit_jit_options options;
} body_source;

static const char *default_name(frit_function *f) {
  if (!f->location.file) return "the function";
  return job_format(&f->memory, "%s:%d: the function", f->location.file, f->location.line);
}

static void fill_from_body(frit_function *f, const void *context) {
  const body_source *source = context;
  const frit_jit_options *o = &source->options;
  f->location =
      (frit_location){job_string(&f->memory, source->location.file), source->location.line};
  f->name = job_string(&f->memory, o->name) ?: default_name(f);
  int inputs = source->body ? o->inputs : FRIT_ANY_COUNT;
  int outputs = source->body ? o->outputs ?: 1 : FRIT_ANY_COUNT;
  if (source->body && (inputs < FRIT_ANY_COUNT || outputs < 0))
    job_fail(&f->memory, error_format(FRIT_ERROR_INVALID, "%s cannot have %d inputs and %d outputs",
                                      f->name, inputs, outputs));
  f->signature = (frit_signature){inputs, outputs, named_ports(f, o->input_names, inputs),
                                  named_ports(f, o->output_names, outputs)};
  f->body = source->body;
  f->user = o->user;
  f->destroy = o->destroy;
}

frit_error *frit_jit_at(frit_location location, frit_body body, frit_function **function,
                        const frit_jit_options *options) {
  body_source source = {location, body, OPTIONS(frit_jit_options, options)};
  return function_create(fill_from_body, &source, function);
}

frit_trace *function_take_parsed(frit_function *f) {
  frit_trace *t = atomic_exchange(&f->parsed, NULL);
  if (t) parsed_count--;
  return t;
}

static void import_text(frit_trace *t, const program_text *source) {
  TRACE_GUARD(t, (frit_location){0}, );
  import_program(t->g, source);
}

frit_error *function_parse(const frit_function *f, frit_trace **trace) {
  frit_error *error = trace_create(trace);
  if (error) return error;
  import_text(*trace, &f->text);
  return trace_end_if_failed(trace);
}

static void check_text(frit_function *f) {
  frit_trace *t;
  job_check(&f->memory, function_parse(f, &t));
  f->parsed = t;
  bool is_kept = ++parsed_count <= MOST_PARSED;
  t->job.parent = &f->memory;
  f->signature = signature_of_graph(&f->memory, t->g);
  t->job.parent = NULL;
  if (!is_kept) frit_trace_abandon(function_take_parsed(f));
}

static void fill_from_text(frit_function *f, const void *context) {
  const program_text *source = context;
  f->name = job_string(&f->memory, source->name ?: "<text>");
  f->text = (program_text){job_copy(&f->memory, source->text, source->length, 1), source->length,
                           f->name};
  check_text(f);
}

frit_error *frit_parse(const char *source, size_t size, const char *name,
                       frit_function **function) {
  return function_create(fill_from_text, &(program_text){source, source ? size : 0, name},
                         function);
}

// Up to the end, or a NUL, which the reader then refuses. The file may be a pipe.
static void read_text(job *j, program_text *source) {
  FILE *file = fopen(source->name, "re");
  char *bytes = NULL;
  ssize_t length = file ? getdelim(&bytes, &(size_t){0}, 0, file) : -1;
  int cause = length < 0 && !(file && feof(file)) ? errno : 0;
  if (file) fclose(file);
  job_defer(j, free, bytes);
  if (cause) job_fail(j, error_format(FRIT_ERROR_IO, "%s: %s", source->name, strerror(cause)));
  source->text = length > 0 ? bytes : "";
  source->length = (size_t)MAX(length, 0);
}

static void fill_from_file(frit_function *f, const void *path) {
  f->name = f->text.name = job_string(&f->memory, path);
  read_text(&f->memory, &f->text);
  check_text(f);
}

frit_error *frit_load(const char *path, frit_function **function) {
  return function_create(fill_from_file, path, function);
}

const frit_signature *frit_function_signature(const frit_function *f) { return &f->signature; }
