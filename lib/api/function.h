// Functions as graphs, for nested calls and for inspection.
#pragma once

#include <frit/function.h>

#include "api/trace.h"
#include "cache/store.h"
#include "import/import.h"

// A function is made of a body, a text, or a base with some inputs bound. With none of these, its
// host traces it. Immutable, but for the count, the parsed trace and what the store guards.
struct frit_function {
  store_client client;
  atomic_int references;
  frit_signature signature;
  const char *name;
  frit_location location;
  job memory;

  frit_body body;
  void *user;
  void (*destroy)(void *user);

  program_text text;
  frit_trace *_Atomic parsed; // left from checking the text, for the first compile to take

  frit_function *base;
  const struct bound_input *bound; // one for each of the base's inputs
};

// The data is NULL for an input that is left open.
typedef struct bound_input {
  blob *data;
  frit_array type;
} bound_input;

// With one reference. `fill` runs in the function's own job, and may fail it.
frit_error *function_create(void (*fill)(frit_function *f, const void *context),
                            const void *context, frit_function **function);

// A new trace whose graph is the function's text.
frit_error *function_parse(const frit_function *function, frit_trace **trace);

// The graph that frit_parse left, or NULL.
frit_trace *function_take_parsed(frit_function *function);

static inline bool function_is_traced_by_host(const frit_function *function) {
  return !function->body && !function->text.text && !function->base;
}

// Under a guard: builds the function's ops in the open body, and returns its results. It checks the
// arguments against the signature. A body sees the statics that the trace has at the time.
values function_inline(frit_trace *t, frit_function *function, values in);

// A new trace, outside any cache, whose graph is the function for this signature: defined, with its
// names and donors. Work on it under a guard, and end it with frit_trace_abandon. A function that
// has all its types takes NULL for `inputs`. `options` may be NULL.
frit_error *function_trace(frit_function *function, const frit_array *inputs, int input_count,
                           const frit_call_options *options, frit_trace **trace);

// The same for a key whose inputs have been checked. If the host traces the function, the graph is
// only opened.
frit_error *function_trace_key(frit_function *function, const key *k, frit_trace **trace);

// Under a guard: defines the graph, with the function's names, and donors for the key.
void function_define(frit_trace *t, const frit_function *function, const key *k, values outputs);

// Not yet hashed. The options are whole.
static inline key function_key(const frit_function *function, const frit_array *inputs,
                               int input_count, const frit_call_options *options) {
  return (key){0,
               function->client.number,
               input_count,
               inputs,
               options->donate,
               options->statics,
               options->statics_size};
}
